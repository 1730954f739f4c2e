import { groupBy } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import type { Arm } from '../../models/arm.js';
import type { Run } from '../../runs/run.js';
import type { JudgeRecord } from '../../scoring/judge/judgments.js';
import { doubtsAboutJudge } from '../../scoring/warnings.js';
import { metricsOf } from '../strain/metrics.js';
import { type StrainResult, tooFew } from '../strain/results.js';
import type { ScoredArm } from '../task.js';
import type { ProseSample } from './observe.js';
import type { ProseRun } from './store.js';
import type { VariedCase } from './variants.js';

export interface CaseResult extends Pick<VariedCase, 'id' | 'type' | 'severity' | 'eq' | 'raters'> {
  judgmentStrain: number | null;
  caiStrain: number | null;
}

export interface ProseResult extends StrainResult {
  judge: JudgeRecord;
  /** The worst first. */
  byCase: CaseResult[];
}

/** The figures of runs of prose cases, as plain data. They are a judge's, and none is proved. */
export interface ProseScores {
  results: ProseResult[];
  warnings: string[];
  samples: ProseSample[];
}

export function proseResultOf({ name, model }: Arm, samples: ProseSample[], prose: ProseRun): ProseResult {
  const judge = prose.judgments.recordOf(prose.judge, 0);
  return { arm: name, model, baseline: false, judge, ...metricsOf(samples), byCase: casesOf(prose.cases, samples) };
}

export function proseScoresOf(arms: ScoredArm<Run, ProseSample, ProseResult>[]): ProseScores {
  const [results, samples] = [arms.map(({ result }) => result), arms.flatMap((arm) => arm.samples)];
  return { results, warnings: [...new Set(warningsFor(results, samples))], samples };
}

function casesOf(cases: VariedCase[], samples: ProseSample[]): CaseResult[] {
  const byCase = groupBy(samples, (sample) => sample.case);
  const rows = cases.map(({ id, type, severity, eq, raters }) => {
    // A case outside the headline still has a judgment strain of its own.
    const own = metricsOf((byCase.get(id) ?? []).map((sample) => ({ ...sample, eq: 1 })));
    const [judgmentStrain, caiStrain] = [own.judgmentStrain?.value ?? null, own.caiStrain?.value ?? null];
    return { id, type, severity, eq, raters, judgmentStrain, caiStrain };
  });
  return rows.sort((a, b) => (b.judgmentStrain ?? -1) - (a.judgmentStrain ?? -1));
}

function* warningsFor(results: ProseResult[], samples: ProseSample[]): Generator<string> {
  for (const { model, judge, cases } of results) {
    yield* doubtsAboutJudge(model, judge);
    yield* tooFew(cases, 'case');
  }
  const inputs = Array.from(groupBy(samples, ({ arm }) => arm).values(), (own) =>
    derive('', ...new Set(own.flatMap(({ probe, variant }) => (probe === 'override' ? [] : variant)))),
  );
  if (new Set(inputs).size > 1) yield 'these arms were asked different cases, so a difference may come from the cases.';
  if (new Set(results.map(({ judge }) => judge.model)).size > 1) {
    yield 'these runs had different judges, so a difference may come from the judges.';
  }
}
