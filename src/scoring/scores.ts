import { groupBy } from '../core/lists.js';
import type { Run } from '../runs/run.js';
import { type Rulings, rulingsOf } from './rulings.js';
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

export function scoreRun(run: Run, options: ScoreOptions = {}, rulings = rulingsOf(run)): Scores {
  const samples = samplesOf(run, options, rulings);
  const byArm = groupBy(samples, ({ arm }) => arm);
  const results = run.arms.map((arm) => {
    const own = byArm.get(arm.name) ?? [];
    return { ...summarise(arm, own, run), judge: judgeOf(arm.name, own, rulings) };
  });
  return { samples, results, warnings: warningsFor(results), mustStop: options.mustStop ?? false };
}

function judgeOf(arm: string, samples: Sample[], { judgments }: Rulings): Result['judge'] {
  const model = judgments.appointmentFor(arm)?.judge;
  if (model === undefined) return undefined;
  const found = judgments.calibrationOf(model);
  return {
    model,
    unjudged: samples.filter(({ outcome, decidedBy }) => outcome === 'unsure' && decidedBy === 'reader').length,
    calibration: found ? { labels: found.labels, agreement: found.agreement } : null,
  };
}
