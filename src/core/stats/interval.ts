import { bisect } from './bisect.js';
import { criticalValue } from './normal.js';
import { Tally } from './tally.js';

export const LEVEL = 0.95;

/** A figure with its interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** The puzzles that it rests on. */
  puzzles: number;
}

/** The mean of the puzzles' own rates, or null with no puzzles. With one run a puzzle, this is Wilson's interval. */
export function estimateRate(rates: readonly number[], level = LEVEL): Estimate | null {
  return rates.length === 0 ? null : estimateMean(Tally.of(rates), [0, 1], criticalValue(level));
}

/** A score interval for the mean of values that lie within known bounds. See docs/statistics.md. */
export function estimateMean(values: Tally, [least, most]: [number, number], z = criticalValue(LEVEL)): Estimate {
  return {
    value: values.total / values.size,
    low: lowerEnd(values, least, z),
    high: 0 - lowerEnd(values.mirrored(), -most, z),
    puzzles: values.size,
  };
}

function lowerEnd(values: Tally, least: number, z: number): number {
  const mean = values.total / values.size;
  if (mean <= least) return least;
  return bisect(least, mean, (candidate) => {
    const tilt = (z * z) / (values.size * (mean - candidate));
    return tilt * (candidate - least) < 1 && values.tiltedSum(candidate, tilt) > 0;
  });
}
