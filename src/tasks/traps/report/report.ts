import { keepingLatest } from '../../../core/cache.js';
import { fingerprintOf } from '../../../puzzles/sets/fingerprint.js';
import type { PuzzleRun, ScoreOptions } from '../../../runs/run.js';
import type { Sample } from '../../../scoring/sample.js';
import type { Scores } from '../../../scoring/scores.js';
import { warningsAcross } from '../../../scoring/scores.js';
import type { Result } from '../../../scoring/summary.js';
import type { ScoredArm } from '../../task.js';

export interface TrapArm extends ScoredArm<PuzzleRun, Sample, Result> {
  fingerprint: string;
}

/** What every format of a report is made from. */
export interface TrapReport {
  arms: TrapArm[];
  scores: Scores;
}

export function reportOf(arms: ScoredArm<PuzzleRun, Sample, Result>[], { mustStop = false }: ScoreOptions): TrapReport {
  const results = arms.map(({ result }) => result);
  const warnings = warningsAcross(
    results,
    arms.map(({ run }) => run),
  );
  const fingerprint = keepingLatest(fingerprintOf);
  return {
    arms: arms.map((arm) => ({ ...arm, fingerprint: fingerprint(arm.run.set) })),
    scores: { samples: [...new Set(arms.map(({ runSamples }) => runSamples))].flat(), results, warnings, mustStop },
  };
}
