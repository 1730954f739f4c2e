import { bisect } from './bisect.js';
import { type Estimate, estimateMean } from './interval.js';
import { twoTails } from './normal.js';
import { Tally } from './tally.js';

/** A difference of two rates, with the two-sided p-value for its being zero. */
export interface Difference extends Estimate {
  p: number;
}

/** From each puzzle's difference of two rates. With one run a puzzle, the p-value is McNemar's. */
export function pairedDifference(differences: readonly number[]): Difference | null {
  const tally = Tally.of(differences);
  return tally.size === 0 ? null : { ...estimateMean(tally, [-1, 1]), p: pairedP(tally) };
}

export function pairedP(differences: Tally): number {
  const oriented = differences.total < 0 ? differences.mirrored() : differences;
  const tilt = bisect(0, 1, (candidate) => oriented.tiltedSum(0, candidate) > 0);
  return twoTails(Math.sqrt(tilt * oriented.total));
}

const FARTHEST_Z = 30;

/** The first rates minus the second. The p-value is the level at which Newcombe's interval touches zero. */
export function unpairedTest(first: readonly number[], second: readonly number[]): Difference | null {
  if (first.length === 0 || second.length === 0) return null;
  const [a, b] = [Tally.of(first), Tally.of(second)];
  const within = (z?: number) => unpairedDifference(estimateMean(a, [0, 1], z), estimateMean(b, [0, 1], z));
  const z = bisect(0, FARTHEST_Z, (candidate) => {
    const { low, high } = within(candidate);
    return low > 0 || high < 0;
  });
  return { ...within(), p: twoTails(z) };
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
