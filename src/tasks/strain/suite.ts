import { z } from 'zod';
import { errorAt, Undecided } from '../../core/errors.js';
import { at, groupBy } from '../../core/lists.js';
import type { Item } from '../../core/logic/puzzle.js';
import { derive, Random } from '../../core/random.js';
import type { Format } from '../../io/format.js';
import { readStoredLines, writeStoredLines } from '../../io/stored-lines.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import { pathIn, type RunFolder, rowsIn } from '../../runs/folder.js';
import { digestOf } from '../../runs/manifest.js';
import type { PuzzleRun } from '../../runs/run.js';
import { Unbuildable } from './editing.js';
import { CASE_TYPES, type CaseType, domainOf } from './observation.js';
import { adversarial, type Question, representational, tension, update } from './questions.js';
import { casesOf, variantsOf } from './variants.js';

export const DEFAULT_PUZZLES = 10;

/** A type of case, or a kind of copy, that could not be built on an item. */
export interface Skip {
  item: string;
  what: string;
  reason: string;
}

/** Everything that a strain run asks. */
export interface Suite {
  cases: PuzzleCase[];
  skipped: Skip[];
}

/** The same set always gives the same cases, and a larger sample only adds to a smaller one. */
export function buildSuite(set: PuzzleSet, puzzles = DEFAULT_PUZZLES, types: readonly CaseType[] = CASE_TYPES): Suite {
  const suite: Suite = { cases: [], skipped: [] };
  for (const [turn, twins] of sampleOf(set, puzzles).entries()) {
    const [trap, control] = [at(twins, 0), at(twins, twins.length - 1)];
    const even = turn % 2 === 0;
    const builders: [CaseType, Item, (item: Item, random: Random) => Question][] = [
      ['adversarial', even ? trap : control, adversarial],
      ['real_world_tension', control, tension],
      ['representational', control, representational],
      ['update', trap, (item, random) => update(item, even ? 'withdraw' : 'add', random, control)],
    ];
    for (const [type, item, build] of builders.filter(([each]) => types.includes(each))) {
      const random = (stream: string) => new Random(set.seed, 'strain', item.id, type, stream);
      attempt(suite, item, `${type} case`, () => addQuestion(suite, build(item, random('question')), turn, random));
    }
  }
  return { ...suite, skipped: distinct(suite.skipped) };
}

/** Twins, the trap first, or single items. The domains take turns, so that a small sample covers many. */
function sampleOf({ items, seed }: PuzzleSet, size: number): Item[][] {
  const pairs = groupBy(items, ({ id, kind, twin }) => (kind === 'trap' ? id : (twin ?? id)));
  const shuffled = [...pairs.keys()].map((id) => ({ id, key: derive(seed, 'strain', id) }));
  shuffled.sort((a, b) => (a.key < b.key ? -1 : 1));
  const twins = shuffled.map(({ id }) => (pairs.get(id) ?? []).toSorted((a, b) => b.kind.localeCompare(a.kind, 'en')));
  const ranked = [...groupBy(twins, (pair) => domainOf(at(pair, 0))).values()].flatMap((own) => [...own.entries()]);
  return ranked
    .sort(([a], [b]) => a - b)
    .slice(0, size)
    .map(([, pair]) => pair);
}

function attempt({ skipped }: Suite, item: Item, what: string, build: () => void): void {
  try {
    build();
  } catch (error) {
    if (!(error instanceof Unbuildable || error instanceof Undecided)) throw error;
    skipped.push({ item: item.id, what, reason: error.message });
  }
}

function addQuestion(suite: Suite, question: Question, turn: number, random: (stream: string) => Random): void {
  const caseAs = casesOf(question, random);
  for (const variant of variantsOf(question, turn, random('variants'))) {
    attempt(suite, question.item, `${variant.name} ${variant.probe}`, () => suite.cases.push(caseAs(variant)));
  }
}

const FROZEN: Format = { format: 'trapset-frozen-cases', version: 1 };
const SKIPPED: Format = { format: 'trapset-skipped-cases', version: 1 };
const SKIPPED_FILE = 'skipped.jsonl';

const skipSchema = z.object({ item: z.string(), what: z.string(), reason: z.string() });
const headSchema = z.object({ canary: z.string(), set: z.string(), cases: z.string(), skipped: z.array(skipSchema) });

const digestOfCases = (cases: unknown[]) => derive(...cases.map((each) => derive(JSON.stringify(each))));

/** The file holds puzzles and keys, so only its owner can read it. */
export function writeFrozenCases(file: string, { cases, skipped }: Suite, set: PuzzleSet): void {
  const head = { canary: set.canary, set: digestOf(set), cases: digestOfCases(cases), skipped };
  writeStoredLines(file, FROZEN, [head, ...cases]);
}

export function readFrozenCases(file: string, set: PuzzleSet): Suite {
  const [first, ...cases] = Array.from(readStoredLines(file, FROZEN), ({ value }) => value);
  const head = headSchema.safeParse(first).data;
  if (head?.cases !== digestOfCases(cases)) {
    throw errorAt({ file }, 'these cases were cut short or edited. Restore the file, or make another with --freeze.');
  }
  if (head.set !== digestOf(set))
    throw errorAt({ file }, 'these cases are of another set. Name the set that they are of.');
  return { cases: cases as PuzzleCase[], skipped: head.skipped };
}

/** A run's own cases cannot show what is not among them. */
export function keepSkipped(folder: RunFolder, skipped: Skip[]): void {
  const all = distinct([...skippedIn({ folders: [folder] }), ...skipped]);
  writeStoredLines(pathIn(folder, SKIPPED_FILE), SKIPPED, all);
}

export function skippedIn({ folders = [] }: Pick<PuzzleRun, 'folders'>): Skip[] {
  const advice = 'Delete the file, and give the strain command again.';
  return distinct([...rowsIn(folders, { name: SKIPPED_FILE, format: SKIPPED, row: skipSchema, advice })]);
}

function distinct(skips: Skip[]): Skip[] {
  return [...new Map(skips.map((skip) => [JSON.stringify(skip), skip])).values()];
}
