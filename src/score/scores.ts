import { groupBy } from '../common/lists.js';
import type { Run } from '../run/run.js';
import { type Sample, type ScoreOptions, samplesOf } from './sample.js';
import { type Result, summarise } from './summary.js';
import { warningsFor } from './warnings.js';

/** A run's verdicts and figures, as plain data. */
export interface Scores {
  samples: Sample[];
  results: Result[];
  warnings: string[];
  mustStop: boolean;
}

export function scoreRun(run: Run, options: ScoreOptions = {}): Scores {
  const samples = samplesOf(run, options);
  const byArm = groupBy(samples, ({ arm }) => arm);
  const results = run.arms.map((arm) => summarise(arm, byArm.get(arm.name) ?? [], run));
  return { samples, results, warnings: warningsFor(results), mustStop: options.mustStop ?? false };
}
