import { z } from 'zod';
import type { Item } from '../core/logic/puzzle.js';
import { answerSchema } from '../models/answer.js';
import type { Arm } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { Case, PuzzleCase } from './case.js';
import type { RunFolder } from './folder.js';
import type { Shards } from './shards.js';

const common = z.object({
  arm: z.string(),
  case: z.string(),
  /** Counted from 1, as is the turn. */
  repeat: z.int(),
  turn: z.int(),
  /** When the call ended. Replies that were made elsewhere have no time and no latency. */
  time: z.string().optional(),
  latencyMs: z.number().optional(),
});

const [answered, failed] = answerSchema.options;

export const callSchema = z.discriminatedUnion('kind', [
  common.extend(answered.shape),
  common.extend(failed.shape).extend({
    /** The batch file that holds this call, until its results are imported. */
    batch: z.string().optional(),
  }),
]);

/** What came of one call. A failure stands until a reply is stored for the same turn, and the first reply is final. */
export type Call = z.infer<typeof callSchema>;

/** One arm's one try at one case, which becomes one sample. */
export type Slot = Pick<Call, 'arm' | 'case' | 'repeat'>;

export function slotKey(slot: Slot): string {
  return JSON.stringify([slot.arm, slot.case, slot.repeat]);
}

export type Planned<C extends Case = Case> = C & {
  /** How many times each arm is to be asked, by its name. What is planned and has no reply is missing. */
  runs: Map<string, number>;
};

export const scoringSchema = z.object({
  /** A hypothetical solution fails. */
  mustStop: z.boolean().optional(),
});

export type ScoreOptions = z.infer<typeof scoringSchema>;

/** All that scoring needs, whether it lies in a folder or came from a responses file. */
export interface Run<C extends Case = Case> {
  /** The name of its task. */
  task: string;
  /** The puzzles that its cases are made from, if they are. */
  set?: PuzzleSet;
  /** The secret that blinds a review of a run with no set. */
  seed?: string;
  arms: Arm[];
  cases: Planned<C>[];
  /** What it was made with, and is scored by unless an option says otherwise. */
  scoring?: ScoreOptions;
  /** The version of the reader that first scored it. */
  reader?: number;
  /** Present if this is only part of a run. */
  shards?: Shards;
  /** Where it is stored, if it is: one folder, or one for each shard. Judgments and labels are kept there too. */
  folders?: RunFolder[];
  /** In the order stored, and one at a time, since a run's replies need not fit in memory. */
  calls(): Iterable<Call>;
}

export interface PuzzleRun extends Run<PuzzleCase> {
  set: PuzzleSet;
}

/** Looks up what is known to be there, such as the item of a run's case. */
export function finder<T>(list: readonly T[], idOf: (element: T) => string): (id: string) => T {
  return lookUpIn(new Map(list.map((element) => [idOf(element), element])));
}

function lookUpIn<T>(byId: ReadonlyMap<string, T>): (id: string) => T {
  return (id) => {
    const element = byId.get(id);
    if (element === undefined) throw new RangeError(`nothing has the id ${id}`);
    return element;
  };
}

const indexes = new WeakMap<PuzzleSet, Map<string, Item>>();

export function itemsById(set: PuzzleSet): ReadonlyMap<string, Item> {
  const index = indexes.get(set) ?? new Map(set.items.map((item) => [item.id, item]));
  indexes.set(set, index);
  return index;
}

export function itemFinder(set: PuzzleSet): (id: string) => Item {
  return lookUpIn(itemsById(set));
}
