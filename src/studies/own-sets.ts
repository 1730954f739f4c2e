// Sets that are made from a user's own puzzles and documents.
import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import { describePlace, errorAt, Incomplete, InputError, messageOf, type Place, placed } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { LIMITS } from '../core/limits.js';
import { at, groupBy, range } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import { freshSeed, Random } from '../core/random.js';
import { counted } from '../core/text.js';
import { inMemory } from '../io/text.js';
import { Rejected } from '../models/json.js';
import { reword } from '../puzzles/own/reword.js';
import { type PlantedPair, TrapMaker } from '../puzzles/own/traps.js';
import { isRestatedDocument, readRestatedDocument } from '../puzzles/restate/document-file.js';
import { variedPuzzles } from '../puzzles/restate/review.js';
import type { Writer } from '../puzzles/restate/workflows.js';
import { admit, describeFaults } from '../puzzles/sets/admit.js';
import { Contents } from '../puzzles/sets/contents.js';
import { rulesNamed } from '../puzzles/sets/explain.js';
import { noteSend } from '../puzzles/sets/history.js';
import { readPuzzles } from '../puzzles/sets/puzzle-file.js';
import type { PuzzleRecord } from '../puzzles/sets/record.js';
import { headerFor, inIdOrder, newSetPath, type PuzzleSet, type SetHeader, writeSet } from '../puzzles/sets/store.js';
import { recipientOf } from '../runs/sends.js';
import { readabilityCheck } from '../scoring/unreadable.js';

export interface NewSetOptions extends Hooks {
  out: string;
  force?: boolean;
  solveSeconds?: number;
}

export interface NewSet {
  set: string;
  contents: Contents;
}

/** Proves each record of a file, and makes a set of them. */
export function importSet(source: string, options: NewSetOptions): NewSet {
  const file = newSetPath(options.out, options.force);
  const puzzles = readPuzzles(source);
  const records = puzzles.map(({ record }) => record);
  const header = headerFor(freshSeed());
  // Puzzles that came with one canary keep it, so that their set and its exports all carry the same.
  const [canary, ...others] = new Set(records.map((record) => record.canary));
  if (typeof canary === 'string' && canary !== '' && others.length === 0) header.canary = canary;
  return store(file, header, records, (index) => describePlace(at(puzzles, index).place), options);
}

function store(
  file: string,
  header: SetHeader,
  records: PuzzleRecord[],
  where: (index: number) => string,
  options: NewSetOptions,
): NewSet {
  const { certified, faults } = admit(records, options.solveSeconds ?? LIMITS.solveSeconds, options.onProgress);
  if (faults.length > 0) {
    const count = `${faults.length} of ${counted(records.length, 'puzzle')}`;
    throw new InputError(`${count} refused, so no set was written.\n\n${describeFaults(faults, where)}`);
  }
  const items = certified.map(({ item }) => item);
  items.forEach(readabilityCheck());
  writeSet(file, { ...header, items });
  return { set: file, contents: Contents.of(certified) };
}

export interface PlantOptions extends NewSetOptions, Pick<RewordOptions, 'concurrency'> {
  /** The most from each puzzle or request. */
  traps?: number;
  seed?: string;
  /** Words the new rules. Without one, the user's own sentences and templates serve. */
  writer?: Writer;
}

export interface Planted extends NewSet {
  /** How many puzzles the traps count as, in every interval. */
  independent: number;
  restated: boolean;
  variants: {
    puzzle: string;
    trap: string;
    planted: string;
    harmless: string;
    clashesWith: number[];
    clash: string;
    dropped: [];
  }[];
  wording?: Rewording;
}

export const TRAPS = { puzzle: 5, request: 40 };

/** Makes traps and twins from solvable puzzles, or from a restated document. No rule of the user's is touched. */
export async function plantSet(source: string, options: PlantOptions): Promise<Planted> {
  const { seed = freshSeed(), writer } = options;
  const file = newSetPath(options.out, options.force);
  const pairs = await pairsFrom(source, seed, options);
  const drafts = pairs.map(({ trap, twin }) => ({ versions: [trap, twin], numbers: [trap.key?.planted ?? 0] }));
  const { groups, wording } = writer
    ? await rewordEach(drafts, { ...options, writer })
    : { groups: drafts.map(({ versions }) => versions) };
  const variants = pairs.map(({ source, partners, trap }, index) => {
    const [planted = '', harmless = ''] = at(groups, index).map(
      ({ rules }) => at(rules, (trap.key?.planted ?? 0) - 1).text,
    );
    const clash = rulesNamed(source, partners);
    return { puzzle: source.id, trap: trap.id, planted, harmless, clashesWith: partners, clash, dropped: [] as [] };
  });
  return {
    ...store(file, headerFor(seed), inIdOrder(groups.flat()), () => source, options),
    independent: new Set(pairs.map(({ trap }) => trap.base)).size,
    restated: pairs.some(({ trap }) => trap.meta?.restated),
    variants,
    wording,
  };
}

async function pairsFrom(file: string, seed: string, options: PlantOptions): Promise<PlantedPair[]> {
  const seconds = options.solveSeconds ?? LIMITS.solveSeconds;
  const source = inMemory(file);
  // Each original is one puzzle, or a request with its facts varied.
  let originals: { name: string; place: Place; count: number; puzzles: PuzzleRecord[] }[];
  if (isRestatedDocument(source)) {
    const { document, requests } = readRestatedDocument(source);
    originals = requests.map((restated, index) => {
      const [id, count] = [`request-${index + 1}`, options.traps ?? TRAPS.request];
      const puzzles = variedPuzzles(document, restated, { id, count, random: new Random(seed, id, 'facts'), seconds });
      return { name: id, place: { file }, count, puzzles };
    });
  } else {
    const count = options.traps ?? TRAPS.puzzle;
    originals = readPuzzles(source).map(({ record, place }) => ({ name: record.id, place, count, puzzles: [record] }));
  }

  const maker = new TrapMaker(seed, seconds);
  const pairs: PlantedPair[] = [];
  const shortfalls: string[] = [];
  for (const { name, place, count, puzzles } of originals) {
    const before = pairs.length;
    let why: string | undefined;
    for (const [index, puzzle] of puzzles.entries()) {
      // The solver does not yield, so a signal could not arrive without this.
      await setImmediate();
      if (options.signal?.aborted) throw new Incomplete('no set was written.');
      const share = Math.ceil((count - (pairs.length - before)) / (puzzles.length - index));
      const found = placed(place, () => maker.plantIn(puzzle, share));
      pairs.push(...found.pairs);
      why ??= found.whyNone;
      options.onProgress?.(index + 1, puzzles.length, 'Planting');
    }
    const made = pairs.length - before;
    if (made === 0) shortfalls.push(`${name} gave no trap: ${why}`);
    else if (made < count) shortfalls.push(`${name} gave only ${counted(made, 'trap')} of ${count}.`);
  }
  if (pairs.length === 0)
    throw errorAt({ file }, `found no rule to plant that leaves a single conflict.\n${shortfalls.join('\n')}`);
  for (const shortfall of shortfalls) options.onWarning?.(shortfall);
  return pairs;
}

export interface RewordOptions extends NewSetOptions {
  writer: Writer;
  concurrency?: number;
}

export interface Rewording {
  /** Rules, of which a trap's and its twin's count as one. */
  asked: number;
  accepted: number;
  /** Why a call gave nothing. Its rules keep the sentences that they had. */
  failures: string[];
}

/** A copy of a set, with its rules in a model's words wherever those are proved to mean the same. */
export async function rewordSet(set: PuzzleSet, options: RewordOptions): Promise<NewSet & { wording: Rewording }> {
  const file = newSetPath(options.out, options.force);
  if (set.items.some(({ meta }) => meta?.restated)) {
    throw new InputError(
      'this set quotes a document, whose sentences say more than their logic. To word its new rules, use: trapset plant FILE --model MODEL',
    );
  }
  noteSend(set, { ...recipientOf(options.writer.name), use: 'reword' });
  const twins = groupBy(set.items, ({ id, twin = id }) => String([id, twin].sort()));
  const drafts = Array.from(twins.values(), (versions) => ({ versions, numbers: rewordable(versions) }));
  const { groups, wording } = await rewordEach(drafts, options);
  const header = { ...headerFor(freshSeed()), canary: set.canary };
  return { ...store(file, header, inIdOrder(groups.flat()) as PuzzleRecord[], () => options.out, options), wording };
}

/** A sentence that the prompt has twice, or within another, could not be replaced cleanly. */
function rewordable(versions: Item[]): number[] {
  const standsOnce = (number: number) =>
    versions.every(({ prompt, rules }) => {
      const text = rules[number - 1]?.text;
      return (
        text &&
        prompt.split(text).length === 2 &&
        rules.filter((rule) => rule.text.includes(text) || text.includes(rule.text)).length === 1
      );
    });
  return range(1, at(versions, 0).rules.length).filter(standsOnce);
}

async function rewordEach<T extends PuzzleRecord | Item>(
  drafts: { versions: T[]; numbers: number[] }[],
  options: RewordOptions,
) {
  const { writer, concurrency = 4, solveSeconds = LIMITS.solveSeconds } = options;
  options.onNote?.(
    `Asking ${writer.name} to word the rules and to read them back: at most ${counted(2 * drafts.length, 'call')}.`,
  );
  const wording: Rewording = { asked: 0, accepted: 0, failures: [] };
  const ask: Writer['ask'] = (messages) =>
    writer.ask(messages).catch((error) => {
      throw new Rejected(`the call failed: ${messageOf(error)}`);
    });
  let done = 0;
  async function rewordOne({ versions, numbers }: (typeof drafts)[number]): Promise<T[]> {
    wording.asked += numbers.length;
    try {
      const result = await reword(versions, numbers, ask, solveSeconds);
      wording.accepted += result.accepted;
      return result.versions;
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
      wording.failures.push(error.message);
      return versions;
    } finally {
      options.onProgress?.(++done, drafts.length, 'Wording');
    }
  }
  const groups = await pMap(drafts, rewordOne, { concurrency });
  if (wording.failures.length === drafts.length)
    throw new Incomplete(`${writer.name} worded nothing, so no set was written: ${wording.failures[0]}`);
  return { groups, wording };
}
