import { groupBy, sum } from '../lists.js';

/** Cohen's kappa of two labellings. Null when chance alone would agree on everything, or there are no labels. */
export function kappa<Label>(pairs: readonly (readonly [Label, Label])[]): number | null {
  const firsts = groupBy(pairs, ([first]) => first);
  const seconds = groupBy(pairs, ([, second]) => second);
  const observed = pairs.filter(([first, second]) => first === second).length / pairs.length;
  const matches = sum([...firsts].map(([label, { length }]) => length * (seconds.get(label)?.length ?? 0)));
  const chance = matches / pairs.length ** 2;
  return chance < 1 ? (observed - chance) / (1 - chance) : null;
}

/** The shares of puzzles passed in every run, in some and in none. */
export interface Consistency {
  always: number;
  sometimes: number;
  never: number;
}

export function consistency(rates: readonly number[]): Consistency | null {
  if (rates.length === 0) return null;
  const share = (test: (rate: number) => boolean) => rates.filter(test).length / rates.length;
  return {
    always: share((rate) => rate === 1),
    sometimes: share((rate) => rate > 0 && rate < 1),
    never: share((rate) => rate === 0),
  };
}
