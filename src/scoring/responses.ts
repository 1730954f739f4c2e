import { statSync } from 'node:fs';
import { errorAt, InputError } from '../core/errors.js';
import { at, groupBy } from '../core/lists.js';
import { quoted } from '../core/text.js';
import { CHAT, deployed, loadDeployment, refuseSteps } from '../deployments/deployment.js';
import { inMemory, isWorkbook, readText, withFile } from '../io/text.js';
import type { Answer } from '../models/answer.js';
import type { Arm } from '../models/arm.js';
import { blindId } from '../puzzles/sets/blind.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { caseOf } from '../runs/case.js';
import type { Call, PuzzleRun, ScoreOptions, Slot } from '../runs/run.js';
import { finder, slotKey } from '../runs/run.js';
import { itemsOfShards, parseShard } from '../runs/shards.js';
import type { Label } from './decision.js';
import { READER_VERSION } from './read/read.js';
import type { Row } from './response-rows.js';
import { readResponseRows } from './response-rows.js';
/** A row that was left out of the scores. */
export interface SkippedRow {
  item: string;
  line?: number;
}

export interface Responses {
  run: PuzzleRun;
  /** Rows whose item is not in the set. */
  unknown: SkippedRow[];
  /** Rows with the item, model and run of an earlier one. */
  repeated: SkippedRow[];
  /** Items of the set that no row names. */
  unanswered: string[];
  /** The verdicts of judges and people, from a report that is read back. */
  restored: Label[];
}

/** What replies from elsewhere were meant to answer, and how they were asked. By default, the whole set, by chat. */
export interface Coverage extends ScoreOptions {
  /** Only the items that have a row. */
  subset?: boolean;
  /** Only one part of the set, such as "2/4". */
  shard?: string;
  deployment?: string;
}

/** Reads what other tools leave. */
export interface LogParser {
  /** The calls in a log, or `undefined` for a file of any other shape. */
  (text: string, file: string): Row[] | undefined;
  /** The answers in a tree of exported folders. */
  folders?(tree: string, set: PuzzleSet, options: Coverage): Promise<Row[]>;
}

const NO_ROW = 'the file has no row for it. If only some items were asked, add --subset.';

/** Replies that were made elsewhere, as a run. A row may call its item by its id or by its blind id. */
export async function readResponses(
  file: string,
  set: PuzzleSet,
  parseLog?: LogParser,
  options: Coverage = {},
): Promise<Responses> {
  if (parseLog?.folders && withFile(file, () => statSync(file)).isDirectory()) {
    return responsesFrom(await parseLog.folders(file, set, options), file, set, options);
  }
  const source = inMemory(file);
  const given =
    (isWorkbook(source) ? undefined : parseLog?.(readText(source), file)) ?? (await readResponseRows(source));
  return responsesFrom(given, file, set, options);
}

function responsesFrom(given: Row[], file: string, set: PuzzleSet, options: Coverage): Responses {
  const setups = given.flatMap(({ setup }) => setup ?? []);
  const shards = options.shard === undefined ? setups[0]?.shards : parseShard(options.shard);
  const ids = shards ? itemsOfShards(set, shards) : new Set(set.items.map(({ id }) => id));
  const unblinded = new Map(set.items.map(({ id }) => [blindId(set, id), id]));
  const armFor = armsOf(given, options);
  const rows = given.map((row) => ({
    ...row,
    arm: armFor(row.arm.name),
    item: ids.has(row.item) ? row.item : (unblinded.get(row.item) ?? row.item),
  }));
  const known = rows.filter(({ item }) => ids.has(item));
  const [first] = rows;
  if (!first) throw errorAt({ file }, 'the file has no rows.');
  if (known.length === 0) {
    const advice = 'Check that these replies were made for this set.';
    throw errorAt(first.place, `the set has no item ${quoted(first.item)}, nor that of any other row. ${advice}`);
  }
  const { samples, repeated } = slotted(known);
  const calls = [...samples.flatMap(callsOf), ...(options.subset ? [] : lacking(samples, ids))];
  const named = new Set(known.map(({ item }) => item));
  const cases = set.items.filter(({ id }) => ids.has(id)).map((item) => ({ ...caseOf(item), runs: new Map() }));
  const arms = [...new Set(known.map(({ arm }) => arm))];
  const scoring = { mustStop: options.mustStop ?? setups[0]?.mustStop ?? false };
  return {
    run: {
      task: 'traps',
      set,
      arms,
      cases,
      shards,
      scoring,
      reader: setups[0]?.reader ?? READER_VERSION,
      calls: () => calls,
    },
    unknown: rows.filter(({ item }) => !ids.has(item)).map(skipped),
    repeated: repeated.map(skipped),
    unanswered: [...ids].filter((id) => !named.has(id)),
    restored: samples.flatMap(({ slot, label }) => (label ? { ...slot, ...label } : [])),
  };
}

/** One row of an arm may describe it in full. */
function armsOf(rows: Row[], { deployment: named }: Coverage): (name: string) => Arm {
  const deployment = loadDeployment(named ?? CHAT);
  const arms = Array.from(
    groupBy(rows, ({ arm }) => arm.name),
    ([name, own]): [string, Arm] => {
      const described = own.find(({ setup }) => setup)?.setup?.arm;
      const arm = { ...(described ?? at(own, own.length - 1).arm), name };
      const known = arm.deployment?.name ?? (described && CHAT);
      if (named !== undefined && known !== undefined && known !== (deployment?.name ?? CHAT)) {
        throw new InputError(`these replies were asked for in the deployment ${known}. Leave out --deployment.`);
      }
      if (arm.deployment) return [name, arm];
      refuseSteps(deployment, 'a row');
      return [name, deployed(arm, deployment)];
    },
  );
  const armFor = finder(arms, ([name]) => name);
  return (name) => armFor(name)[1];
}

type Slotted = Row & { slot: Slot };

/** A row with no run number takes the lowest one that is free. */
function slotted(rows: Row[]): { samples: Slotted[]; repeated: Row[] } {
  const slotOf = ({ item, arm }: Row, repeat: number) => ({ arm: arm.name, case: item, repeat });
  const taken = new Set(rows.flatMap((row) => (row.run === undefined ? [] : slotKey(slotOf(row, row.run)))));
  const latest = new Map<string, number>();
  function freeRepeat(row: Row): number {
    const series = slotKey(slotOf(row, 0));
    let repeat = (latest.get(series) ?? 0) + 1;
    while (taken.has(slotKey(slotOf(row, repeat)))) repeat++;
    latest.set(series, repeat);
    return repeat;
  }

  const samples = new Map<string, Slotted>();
  const repeated: Row[] = [];
  for (const row of rows) {
    const slot = slotOf(row, row.run ?? freeRepeat(row));
    // A later row may make up for a failed call, as it does in a run.
    if (samples.get(slotKey(slot))?.answer.kind === 'reply') repeated.push(row);
    else samples.set(slotKey(slot), { ...row, slot });
  }
  return { samples: [...samples.values()], repeated };
}

function callsOf({ slot, earlier = [], answer }: Slotted): Call[] {
  const answers = [...earlier.map((reply): Answer => ({ kind: 'reply', reply })), answer];
  return answers.map((each, index) => ({ ...slot, turn: index + 1, ...each }));
}

/**
 * A failed call for each row that is not there, so that leaving out the failures cannot raise a score. Every item is
 * owed a row, and each run that the arm's rows number more than once.
 */
function lacking(samples: Slotted[], ids: Set<string>): Call[] {
  const present = new Set(samples.map(({ slot }) => slotKey(slot)));
  return [...groupBy(samples, ({ slot }) => slot.arm)].flatMap(([arm, own]) => {
    const answered = new Set(own.map(({ item }) => item));
    const byRun = [...groupBy(own, ({ slot }) => slot.repeat)];
    const common = byRun.filter(([, { length }]) => length > 1);
    const numbered = common.flatMap(([repeat, rows]) => (rows.every(({ run }) => run !== undefined) ? repeat : []));
    const usual = common.flatMap(([repeat, { length }]) => (length >= answered.size / 2 ? repeat : []));
    const ofAbsent = [numbered, usual].find(({ length }) => length > 0) ?? [1];
    return [...ids]
      .flatMap((id) => (answered.has(id) ? numbered : ofAbsent).map((repeat) => ({ arm, case: id, repeat })))
      .filter((slot) => !present.has(slotKey(slot)))
      .map((slot): Call => ({ ...slot, turn: 1, kind: 'failure', error: NO_ROW }));
  });
}

function skipped({ item, place }: Row): SkippedRow {
  return { item, line: place.line };
}
