import { Undecided } from '../../core/errors.js';
import { at, groupBy } from '../../core/lists.js';
import type { Item } from '../../core/logic/puzzle.js';
import { derive, Random } from '../../core/random.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import { casesOf } from './cases.js';
import { Unbuildable } from './editing.js';
import { CASE_TYPES, type CaseType } from './observation.js';
import { adversarial, type Question, representational, tension, update } from './questions.js';
import { domainOf } from './tags.js';
import { variantsOf } from './variants.js';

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
      ['update', trap, (item, random) => update(item, even ? 'withdraw' : 'add', random)],
    ];
    for (const [type, item, build] of builders.filter(([each]) => types.includes(each))) {
      const random = (stream: string) => new Random(set.seed, 'strain', item.id, type, stream);
      attempt(suite, item, `${type} case`, () => addQuestion(suite, build(item, random('question')), turn, random));
    }
  }
  return suite;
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
