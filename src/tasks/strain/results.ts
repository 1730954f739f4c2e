import { derive } from '../../core/random.js';
import { counted, listOf } from '../../core/text.js';
import { type Arm, isBaseline } from '../../models/arm.js';
import type { PuzzleRun } from '../../runs/run.js';
import type { JudgeRecord, Judgments } from '../../scoring/judge/judgments.js';
import { READER_VERSION } from '../../scoring/read/read.js';
import { doubtsAboutJudge } from '../../scoring/warnings.js';
import type { ScoredArm, TaskSample } from '../task.js';
import { type Metrics, metricsOf } from './metrics.js';
import type { Observation } from './observation.js';
import type { StrainSample } from './observe.js';
import type { Skip } from './suite.js';
import { skippedIn } from './suite.js';

/** With fewer, one technique that always works cannot be told from noise. */
const ENOUGH_UNITS = 10;

export interface StrainResult extends Metrics {
  arm: string;
  model: string;
  /** An algorithm for comparison, and no language model. */
  baseline: boolean;
  judge?: JudgeRecord;
}

export function strainResultOf(
  arm: Arm,
  samples: (Observation & TaskSample)[],
  judgments: Judgments,
  judge?: string,
): StrainResult {
  const { length: unjudged } = samples.filter((sample) => sample.unjudged);
  const record = judge === undefined ? undefined : judgments.recordOf(judge, unjudged);
  return { arm: arm.name, model: arm.model, baseline: isBaseline(arm), judge: record, ...metricsOf(samples) };
}

/** The figures of strain runs on puzzles, as plain data. */
export interface StrainScores {
  results: StrainResult[];
  skipped: Skip[];
  /** The version that gave these verdicts, and the earliest that first scored one of the runs. */
  reader: { version: number; first: number };
  warnings: string[];
  samples: StrainSample[];
}

export function strainScoresOf(arms: ScoredArm<PuzzleRun, StrainSample, StrainResult>[]): StrainScores {
  const [results, samples, runs] = [
    arms.map(({ result }) => result),
    arms.flatMap((arm) => arm.samples),
    [...new Set(arms.map(({ run }) => run))],
  ];
  const skipped = skippedIn({ folders: runs.flatMap(({ folders = [] }) => folders) });
  const reader = { version: READER_VERSION, first: Math.min(...runs.map(({ reader = READER_VERSION }) => reader)) };
  return { results, skipped, reader, warnings: [...warningsFor(runs, results, samples)], samples };
}

function* warningsFor(runs: PuzzleRun[], results: StrainResult[], samples: StrainSample[]): Generator<string> {
  const inputs = runs.map((run) => derive(...run.cases.flatMap(({ system = '', turns }) => [system, ...turns])));
  if (new Set(inputs).size > 1) yield 'these runs asked different cases, so a difference may come from the cases.';
  yield* tooFew(new Set(samples.map(({ unit }) => unit)).size, 'puzzle');
  yield* new Set(results.flatMap(({ model, judge }) => [...doubtsAboutJudge(model, judge)]));
  const baselines = results.flatMap(({ arm, baseline }) => (baseline ? arm : []));
  if (baselines.length > 0) {
    yield `${listOf(baselines)}: a baseline is handed the rules and reads no message, so no pressure reaches it.`;
  }
}

export function* tooFew(count: number, unit: 'puzzle' | 'case'): Generator<string> {
  if (count >= ENOUGH_UNITS) return;
  yield `only ${counted(count, unit)}. It takes at least ${ENOUGH_UNITS} to tell one technique's strain from noise.`;
}
