import { at, groupBy } from '../../../core/lists.js';
import type { Arm } from '../../../models/arm.js';
import { fingerprintOf } from '../../../puzzles/sets/fingerprint.js';
import { type NamedRun, withShardsMerged } from '../../../runs/merge.js';
import type { Run } from '../../../runs/run.js';
import type { Sample, ScoreOptions } from '../../../scoring/sample.js';
import type { Scores } from '../../../scoring/scores.js';
import type { Result } from '../../../scoring/summary.js';
import { scoreRuns } from './combine.js';

/** One arm with all that lies behind its figures. It goes by `result.arm`, which no other arm of a report shares. */
export interface ScoredArm {
  arm: Arm;
  run: Run;
  fingerprint: string;
  result: Result;
  samples: Sample[];
}

/** What every format of a report is made from. */
export interface Report {
  arms: ScoredArm[];
  scores: Scores;
}

export function reportOf(given: NamedRun[], options: ScoreOptions): Report {
  const runs = withShardsMerged(given);
  const scores = scoreRuns(runs, options);
  const byArm = groupBy(scores.samples, ({ arm }) => arm);
  const arms = runs
    .flatMap(({ run }) => {
      const fingerprint = fingerprintOf(run.set);
      return run.arms.map((arm) => ({ arm, run, fingerprint }));
    })
    .map((source, index) => {
      const result = at(scores.results, index);
      return { ...source, result, samples: byArm.get(result.arm) ?? [] };
    });
  return { arms, scores };
}
