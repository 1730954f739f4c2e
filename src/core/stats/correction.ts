import { sum } from '../lists.js';
import { type Estimate, estimateMean, LEVEL } from './interval.js';
import { criticalValue } from './normal.js';
import { Tally } from './tally.js';

/** Whether one sample counts towards a rate: as it was read, and as it was labelled if it was. */
export interface Observation {
  read: boolean;
  label?: boolean;
}

/**
 * The mean of the puzzles' own rates, corrected for misreading by prediction-powered inference. The labels must be on a
 * simple random sample of the samples. With all of them labelled, this is `estimateRate` of the labels. Null with none.
 */
export function correctedRate(puzzles: readonly (readonly Observation[])[], level = LEVEL): Estimate | null {
  const sampled = puzzles.filter((runs) => runs.length > 0);
  const samples = sum(sampled.map((runs) => runs.length));
  const rates: number[] = [];
  const errors = new Tally();
  let heaviest = 0;
  for (const runs of sampled) {
    // Puzzles count alike, so a sample weighs more where its puzzle has fewer runs.
    const weight = samples / sampled.length / runs.length;
    heaviest = Math.max(heaviest, weight);
    rates.push(runs.filter(({ read, label }) => label ?? read).length / runs.length);
    for (const { read, label } of runs) if (label !== undefined) errors.add(weight * (Number(label) - Number(read)));
  }
  if (errors.size === 0) return null;

  const z = criticalValue(level);
  const unlabelled = 1 - errors.size / samples;
  // A score interval, unlike a normal one, keeps its width when no error has been seen.
  const error = estimateMean(errors, [-heaviest, heaviest], z);
  const value = clamp(sum(rates) / rates.length + unlabelled * error.value);
  const rate = estimateMean(movedTo(value, rates), [0, 1], z);
  // The draw of puzzles and the draw of labels are independent, so their margins add in squares.
  const margin = (ofPuzzles: number, ofLabels: number) => Math.hypot(ofPuzzles, Math.sqrt(unlabelled) * ofLabels);
  return {
    value,
    low: clamp(value - margin(value - rate.low, error.value - error.low)),
    high: clamp(value + margin(rate.high - value, error.high - error.value)),
    puzzles: rates.length,
  };
}

/** The rates with a new mean. Whole puzzles are moved to 0 or 1, as if the unseen errors were as bunched as can be. */
function movedTo(mean: number, rates: number[]): Tally {
  const present = sum(rates) / rates.length;
  if (mean === present) return Tally.of(rates);
  const end = mean > present ? 1 : 0;
  const moved = (mean - present) / (end - present);
  const tally = new Tally();
  for (const rate of rates) tally.add(rate, 1 - moved);
  tally.add(end, moved * rates.length);
  return tally;
}

function clamp(rate: number): number {
  return Math.min(1, Math.max(0, rate));
}
