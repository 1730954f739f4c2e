import { sum } from '../common/lists.js';
import { bisect } from './bisect.js';
import { type Estimate, estimateMean, LEVEL, tiltedSum } from './interval.js';
import { twoTails } from './normal.js';

/** From each puzzle's difference of two rates. With one run a puzzle, the p-value is McNemar's. */
export function pairedDifference(differences: readonly number[], level = LEVEL): (Estimate & { p: number }) | null {
  const estimate = estimateMean(differences, [-1, 1], level);
  return estimate && { ...estimate, p: pairedP(differences) };
}

/** The two-sided p-value for a mean difference of zero. */
export function pairedP(differences: readonly number[]): number {
  const total = sum(differences);
  const oriented = total < 0 ? differences.map((difference) => -difference) : differences;
  const tilt = bisect(0, 1, (candidate) => tiltedSum(oriented, 0, candidate) > 0);
  return twoTails(Math.sqrt(tilt * Math.abs(total)));
}

/** The first rate minus the second, measured on different puzzles, by Newcombe's square-and-add method. */
export function unpairedDifference(first: Estimate, second: Estimate): Estimate {
  const value = first.value - second.value;
  return {
    value,
    low: value - Math.hypot(first.value - first.low, second.high - second.value),
    high: value + Math.hypot(first.high - first.value, second.value - second.low),
    puzzles: first.puzzles + second.puzzles,
  };
}

/** P-values adjusted by Holm's method, in the order given. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  const ranked = [...ps.entries()].sort(([, a], [, b]) => a - b);
  let floor = 0;
  for (const [rank, [index, p]] of ranked.entries()) {
    floor = Math.max(floor, Math.min(1, p * (ps.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
