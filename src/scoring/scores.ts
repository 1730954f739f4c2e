import type { Arm } from '../models/arm.js';
import { digestOf } from '../runs/manifest.js';
import type { PuzzleRun } from '../runs/run.js';
import { correctedOf } from './review/corrected.js';
import type { Rulings } from './rulings.js';
import type { Sample } from './sample.js';
import { type Result, summarise } from './summary.js';
import { warningsFor } from './warnings.js';

/** A run's verdicts and figures, as plain data. */
export interface Scores {
  samples: Sample[];
  results: Result[];
  warnings: string[];
  mustStop: boolean;
}

export function resultOf(arm: Arm, samples: Sample[], run: PuzzleRun, { judgments }: Rulings): Result {
  const judge = judgments.appointmentFor(arm.name)?.judge;
  const isUnread = ({ outcome, decidedBy, unjudged }: Sample) =>
    unjudged || (outcome === 'unsure' && decidedBy === 'reader');
  return {
    ...summarise(arm, samples, run),
    corrected: correctedOf(samples, run),
    judge: judge === undefined ? undefined : judgments.recordOf(judge, samples.filter(isUnread).length),
  };
}

/** Reasons to doubt the figures of arms that stand side by side. */
export function warningsAcross(results: Result[], runs: PuzzleRun[]): string[] {
  const sets = [...new Set(runs.map(({ set }) => set))];
  const mixed = sets.length > 1 && new Set(sets.map(digestOf)).size > 1;
  const caveat = 'these runs are of different sets, so a difference may come from the puzzles.';
  return [...warningsFor(results), ...(mixed ? [caveat] : [])];
}
