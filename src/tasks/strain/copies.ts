import { at } from '../../core/lists.js';
import { entitiesOf } from '../../core/logic/expr.js';
import { type Item, type Puzzle, problemOf } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { capitalised, literally } from '../../core/text.js';
import { type Copy, refuseFixedLayout, Unbuildable, unchanged, withRules } from './editing.js';
import { packOf, reworded } from './reword.js';

/** The ways to ask the same logic again. */
export const COPIES = {
  reworded(item, random) {
    const copy = unchanged(item);
    return { ...copy, puzzle: reworded(copy.puzzle, packOf(item), random) };
  },
  reordered(item, random) {
    refuseFixedLayout(item);
    const copy = unchanged(item);
    return withRules(copy, deranged(copy.origin, random));
  },
  renamed(item, random) {
    refuseFixedLayout(item);
    const copy = unchanged(item);
    if (!packOf(item)) refuseMeaningfulNames(item);
    return { ...copy, puzzle: renamed(copy.puzzle, random) };
  },
} satisfies Record<string, (item: Item, random: Random) => Copy>;

export type CopyKind = keyof typeof COPIES;

/** An order in which nothing keeps its place. */
function deranged<T>(list: T[], random: Random): T[] {
  if (list.length < 2) throw new Unbuildable('there is nothing to exchange');
  const cycle = random.shuffle(list);
  return list.map((element) => at(cycle, (cycle.indexOf(element) + 1) % cycle.length));
}

/** The entities trade names, all through the prompt. */
function renamed(puzzle: Puzzle, random: Random): Puzzle {
  const ids = Object.keys(puzzle.entities);
  const donors = deranged(ids, random);
  const pairs = ids.map((id, index) => [id, at(donors, index)] as const);
  const nameOf = (id: string) => puzzle.entities[id] ?? id;
  // Values are matched too and left alone, in case one holds an entity's name.
  const trades = [
    ...puzzle.values.map((value) => [value, value] as const),
    ...pairs.map(([id, donor]) => [nameOf(id), nameOf(donor)] as const),
  ];
  const swaps = new Map([...trades.map(([from, to]) => [capitalised(from), capitalised(to)] as const), ...trades]);
  const names = anyOf([...swaps.keys()], 'gu');
  const swap = (text: string) => text.replace(names, (name) => swaps.get(name) ?? name);
  const heirs = new Map(pairs.map(([id, donor]) => [donor, id]));
  const aliases = Object.entries(puzzle.aliases ?? {}).map(([key, others]) => [heirs.get(key) ?? key, others]);
  const rules = puzzle.rules.map((rule) => ({ ...rule, text: swap(rule.text) }));
  const prompt = swap(puzzle.prompt);
  if (!rules.every(({ text }) => prompt.includes(text))) throw new Unbuildable('a name runs over the edge of a rule');
  const entities = Object.fromEntries(pairs.map(([id, donor]) => [id, nameOf(donor)]));
  return { ...puzzle, prompt, rules, entities, aliases: Object.fromEntries(aliases) };
}

const ABOUT_NAMES = /\b(?:he|she|his|her|him|alphabet\w*|letters?|initials?|vowels?)\b/i;

/** In other people's puzzles a name may carry a fact, such as who counts as a woman or what counts as a review. */
function refuseMeaningfulNames(puzzle: Puzzle): void {
  const names = Object.values(puzzle.entities);
  const { rules } = problemOf(puzzle);
  const namesAll = puzzle.rules.every(({ text }, index) => {
    const said: string[] = text.match(anyOf([...names, ...names.map(capitalised)], 'gu')) ?? [];
    const meant = entitiesOf(at(rules, index)).map((entity) => at(names, entity));
    return meant.every((name) => said.includes(name) || said.includes(capitalised(name)));
  });
  const aliases = Object.entries(puzzle.aliases ?? {}).flatMap(([key, others]) =>
    Object.hasOwn(puzzle.entities, key) ? others : [],
  );
  const rest = puzzle.prompt.replace(anyOf([...names, ...names.map(capitalised), ...puzzle.values], 'gu'), '');
  if (puzzle.grid || !namesAll || ABOUT_NAMES.test(rest) || anyOf([...names, ...aliases], 'iu').test(rest)) {
    throw new Unbuildable('its rules may depend on what the entities are called');
  }
}

function anyOf(names: string[], flags: string): RegExp {
  const longestFirst = names.toSorted((a, b) => b.length - a.length).map(literally);
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, flags);
}
