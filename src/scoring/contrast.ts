import { type Difference, pairedDifference, unpairedTest } from '../core/stats/difference.js';
import { type Figure, ratesOf } from './figures.js';
import type { Sample } from './sample.js';

/** Each puzzle's rate, by its unit. */
export type Rates = Map<string, number>;

/** How unsettled replies are counted: as scored, or so as to make B's figure as high or as low as can be against A's. */
export type Lean = 'scored' | 'high' | 'low';

const COUNTED = { scored: [], high: ['misses', 'hits'], low: ['hits', 'misses'] } as const;

export function leaning(a: readonly Sample[], b: readonly Sample[], figure: Figure, lean: Lean): [Rates, Rates] {
  return [ratesOf(a, figure, COUNTED[lean][0]), ratesOf(b, figure, COUNTED[lean][1])];
}

/** B minus A, on each puzzle that both have. */
export function differencesOf([a, b]: [Rates, Rates]): number[] {
  return [...b].flatMap(([unit, rate]) => {
    const before = a.get(unit);
    return before === undefined ? [] : rate - before;
  });
}

/** B minus A, or null with nothing to measure. */
export function contrast([a, b]: [Rates, Rates], unpaired = false): Difference | null {
  return unpaired ? unpairedTest([...b.values()], [...a.values()]) : pairedDifference(differencesOf([a, b]));
}
