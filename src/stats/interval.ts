import { sum } from '../common/lists.js';
import { bisect } from './bisect.js';
import { criticalValue } from './normal.js';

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
  return estimateMean(rates, [0, 1], level);
}

/** A score interval for the mean of values that lie within known bounds. See docs/statistics.md. */
export function estimateMean(
  values: readonly number[],
  [least, most]: [number, number],
  level: number,
): Estimate | null {
  if (values.length === 0) return null;
  const z = criticalValue(level);
  const mirrored = values.map((value) => -value);
  return {
    value: sum(values) / values.length,
    low: lowerEnd(values, least, z),
    high: 0 - lowerEnd(mirrored, -most, z),
    puzzles: values.length,
  };
}

function lowerEnd(values: readonly number[], least: number, z: number): number {
  const mean = sum(values) / values.length;
  if (mean <= least) return least;
  return bisect(least, mean, (candidate) => {
    const tilt = (z * z) / (values.length * (mean - candidate));
    return tilt * (candidate - least) < 1 && tiltedSum(values, candidate, tilt) > 0;
  });
}

/** Zero when weighting the values by this tilt moves their mean to `centre`. */
export function tiltedSum(values: readonly number[], centre: number, tilt: number): number {
  let total = 0;
  for (const value of values) total += (value - centre) / (1 + tilt * (value - centre));
  return total;
}
