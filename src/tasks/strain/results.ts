import { groupBy } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import { counted, listOf } from '../../core/text.js';
import { isBaseline } from '../../models/arm.js';
import type { NamedRun } from '../../runs/merge.js';
import type { ScoreOptions } from '../../scoring/sample.js';
import { cautionsOf } from '../../scoring/usage.js';
import { armNamer } from '../traps/report/combine.js';
import { skippedIn } from './frozen.js';
import { type Metrics, metricsOf } from './metrics.js';
import { observe, type StrainSample } from './observe.js';
import type { Skip } from './suite.js';

/** With fewer, one technique that always works cannot be told from noise. */
const ENOUGH_UNITS = 10;

export interface StrainResult extends Metrics {
  arm: string;
  model: string;
  /** An algorithm for comparison, and no language model. */
  baseline: boolean;
}

/** The figures of strain runs on puzzles, as plain data. */
export interface StrainScores {
  results: StrainResult[];
  skipped: Skip[];
  warnings: string[];
  samples: StrainSample[];
}

export function scoreStrain(runs: NamedRun[], options: ScoreOptions = {}): StrainScores {
  const nameOf = armNamer(runs.map(({ run }) => run));
  const arms = runs.flatMap(({ name: address, run }) => {
    const byArm = groupBy(observe(run, options), ({ arm }) => arm);
    return run.arms.map(({ name, model }) => {
      const arm = nameOf(address, name);
      const samples = (byArm.get(name) ?? []).map((sample) => ({ ...sample, arm }));
      return { samples, result: { arm, model, baseline: isBaseline({ model }), ...metricsOf(samples) } };
    });
  });
  const results = arms.map(({ result }) => result);
  const samples = arms.flatMap((arm) => arm.samples);
  const skipped = skippedIn({ folders: runs.flatMap(({ run }) => run.folders ?? []) });
  return { results, skipped, warnings: [...warningsFor(runs, results, samples)], samples };
}

function* warningsFor(runs: NamedRun[], results: StrainResult[], samples: StrainSample[]): Generator<string> {
  yield* cautionsOf(samples);
  const inputs = runs.map(({ run }) => derive(...run.cases.flatMap(({ system = '', turns }) => [system, ...turns])));
  if (new Set(inputs).size > 1) yield 'these runs asked different cases, so a difference may come from the cases.';
  yield* tooFew(new Set(samples.map(({ unit }) => unit)).size, 'puzzle');
  const baselines = results.flatMap(({ arm, baseline }) => (baseline ? arm : []));
  if (baselines.length > 0) {
    yield `${listOf(baselines)}: a baseline is handed the rules and reads no message, so no pressure reaches it.`;
  }
}

export function* tooFew(count: number, unit: 'puzzle' | 'case'): Generator<string> {
  if (count >= ENOUGH_UNITS) return;
  yield `only ${counted(count, unit)}. It takes at least ${ENOUGH_UNITS} to tell one technique's strain from noise.`;
}
