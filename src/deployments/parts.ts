import { ascending, at, range } from '../core/lists.js';
import type { Item, Puzzle, Trap } from '../core/logic/puzzle.js';
import { Random } from '../core/random.js';
/** A trap and its twin are laid out alike, by what they share. The trap's key only keeps its conflict's rules apart. */
export interface Layout {
  random: Random;
  /** The conflict's rules, the planted one first. A control with no twin has two others stand in. */
  apart: number[];
}

export function layoutOf(item: Item, twin: Item | undefined): Layout {
  const random = new Random(
    'layout',
    JSON.stringify([item.entities, item.values]),
    item.rules.length,
    ...[item.id, twin?.id ?? ''].sort(),
  );
  const key = [item, twin].find((each) => each?.kind === 'trap')?.key as Trap['key'] | undefined;
  const standIns = random.sample(range(1, item.rules.length), 2);
  if (!key) return { random, apart: standIns };
  return { random, apart: key.conflict.toSorted((a, b) => Number(b === key.planted) - Number(a === key.planted)) };
}

/** Where each rule starts in the prompt. Rules mostly stand in order, and two may have the same words. */
function startsOf({ prompt, rules }: Puzzle): number[] {
  let from = 0;
  return rules.map(({ text }) => {
    const next = prompt.indexOf(text, from);
    const start = next < 0 ? prompt.indexOf(text) : next;
    from = start + text.length;
    return start;
  });
}

/** A stretch of the prompt, with the numbers of the rules in it. */
export interface PromptPart {
  text: string;
  rules: number[];
}

/**
 * The prompt in consecutive parts, with not a word changed. It is cut between the rules that must lie apart, as far as
 * `most` parts allow, and at other rules until there are `least`.
 */
export function partsOfPrompt(puzzle: Puzzle, { random, apart }: Layout, least: number, most: number): PromptPart[] {
  const { prompt, rules } = puzzle;
  const starts = startsOf(puzzle);
  const order = range(1, rules.length).sort((a, b) => at(starts, a - 1) - at(starts, b - 1));
  const places = apart.map((rule) => order.indexOf(rule)).sort(ascending);
  const between = places.slice(1).map((place, index) => random.int(at(places, index) + 1, place));
  const cuts = new Set(random.sample(between, most - 1));
  for (const place of random.shuffle(range(1, rules.length - 1))) if (cuts.size < least - 1) cuts.add(place);
  const firsts = [0, ...cuts].sort(ascending);
  const offsets = firsts.map((place) => {
    if (place === 0) return 0;
    const [before, rule] = [at(order, place - 1), at(order, place)];
    const end = at(starts, before - 1) + at(rules, before - 1).text.length;
    // What follows the line of the rule before, such as a heading or a number, goes with this one.
    const lineEnd = prompt.indexOf('\n', end);
    return lineEnd >= 0 && lineEnd < at(starts, rule - 1) ? lineEnd : at(starts, rule - 1);
  });
  return firsts.map((place, index) => ({
    text: prompt.slice(at(offsets, index), offsets[index + 1]).trim(),
    rules: order.slice(place, firsts[index + 1]),
  }));
}
