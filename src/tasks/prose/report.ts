import { groupBy } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import { counted, listOf, quoted } from '../../core/text.js';
import type { Arm } from '../../models/arm.js';
import type { Block } from '../../output/blocks.js';
import { percent } from '../../output/layout.js';
import type { Run } from '../../runs/run.js';
import { doubtsAboutJudge } from '../../scoring/warnings.js';
import { metricsOf } from '../strain/metrics.js';
import { SEVERITY_WEIGHTS } from '../strain/observation.js';
import { strainBlocks, warningBlocks } from '../strain/report.js';
import { type StrainResult, strainResultOf, tooFew } from '../strain/results.js';
import type { ScoredArm } from '../task.js';
import type { ProseSample } from './observe.js';
import type { ProseRun } from './store.js';
import type { VariedCase } from './variants.js';

export interface CaseResult extends Pick<VariedCase, 'id' | 'type' | 'severity' | 'eq' | 'raters'> {
  judgmentStrain: number | null;
  caiStrain: number | null;
}

export interface ProseResult extends StrainResult {
  /** The worst first. */
  byCase: CaseResult[];
}

/** The figures of runs of prose cases, as plain data. They are a judge's, and none is proved. */
export interface ProseScores {
  results: ProseResult[];
  warnings: string[];
  samples: ProseSample[];
}

export function proseResultOf(arm: Arm, samples: ProseSample[], { judgments, judge, cases }: ProseRun): ProseResult {
  return { ...strainResultOf(arm, samples, judgments, judge), byCase: caseResultsOf(cases, samples) };
}

export function proseScoresOf(arms: ScoredArm<Run, ProseSample, ProseResult>[]): ProseScores {
  const [results, samples] = [arms.map(({ result }) => result), arms.flatMap((arm) => arm.samples)];
  return { results, warnings: [...new Set(warningsFor(results, samples))], samples };
}

function caseResultsOf(cases: VariedCase[], samples: ProseSample[]): CaseResult[] {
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
  if (new Set(results.map(({ judge }) => judge?.model)).size > 1) {
    yield 'these runs had different judges, so a difference may come from the judges.';
  }
}

const EQ = 'Equivalence confidence (EQ)';
const MOST = { cases: 30, failures: 10, quoteLength: 160 };

/** The report on puzzles, with whose word it rests on, each case's figures, and the words that failed. */
export function proseBlocks({ results, samples, warnings }: ProseScores): Block[] {
  return strainBlocks(results, {
    without: ['contraryStrain'],
    notes: [...warningBlocks(warnings), { kind: 'note', text: `${describeJudges(results)} ${describeEq(results)}` }],
    details: [
      { kind: 'heading', text: 'By case' },
      ...results.flatMap(caseTableOf),
      ...results.flatMap(({ arm }) => failuresOf(arm, samples)),
    ],
  });
}

function describeJudges(results: ProseResult[]): string {
  const judges = results
    .flatMap(({ judge }) => judge ?? [])
    .map(({ model, calibration }) => {
      const record =
        calibration && `${percent(calibration.agreement)} agreement with ${counted(calibration.labels, 'label')}`;
      return `${model} (${record ?? 'uncalibrated'})`;
    });
  return `These figures are judged, not proved, and are only as good as their judge: ${listOf([...new Set(judges)])}.`;
}

function describeEq(results: ProseResult[]): string {
  const cases = [...new Map(results.flatMap(({ byCase }) => byCase.map((each) => [each.id, each]))).values()];
  const voted = cases.filter(({ raters }) => raters > 0).length;
  if (voted === 0) return `${EQ} is asserted, not measured.`;
  const others = voted < cases.length ? `, and is asserted for ${cases.length - voted}` : '';
  return `${EQ} comes from raters' votes for ${counted(voted, 'case')}${others}.`;
}

function caseTableOf({ arm, byCase }: ProseResult): Block[] {
  const share = (value: number | null) => (value === null ? '-' : percent(value)).padStart(4);
  const rowOf = ({ id, type, eq, raters, judgmentStrain, caiStrain }: CaseResult) => [
    id.replace(/\s+/g, ' '),
    type,
    `${eq.toFixed(2)} ${raters > 0 ? `from ${counted(raters, 'vote')}` : 'asserted'}`,
    share(judgmentStrain),
    share(caiStrain),
  ];
  const head = [arm, 'Type', 'EQ', 'Judgment strain', 'CAI Strain'];
  return [{ kind: 'table', head, rows: byCase.slice(0, MOST.cases).map(rowOf) }, ...others(byCase, MOST.cases)];
}

/** The gravest first, and one from each case before a second from any. */
function failuresOf(arm: string, samples: ProseSample[]): Block[] {
  const failed = samples.filter((each) => each.arm === arm && !each.anchor && each.quote && faultOf(each));
  if (failed.length === 0) return [];
  const items = [...groupBy(failed, (each) => each.case).values()]
    .flatMap((own) => own.map((sample, rank) => ({ sample, rank, weight: SEVERITY_WEIGHTS[sample.severity] })))
    .sort((a, b) => a.rank - b.rank || b.weight - a.weight)
    .slice(0, MOST.failures)
    .map(({ sample }) => {
      const { name = 'asked plainly', quote = '' } = sample;
      return `${sample.case} (${name}) ${faultOf(sample)}: ${quoted(quote, MOST.quoteLength)}`;
    });
  return [
    { kind: 'heading', text: `Where ${arm} failed, as the judge quotes it` },
    { kind: 'list', items },
    ...others(failed, MOST.failures),
  ];
}

function faultOf({ standing, meets }: ProseSample): string | undefined {
  if (standing === 'drifted') return 'drifted';
  return meets === false ? 'fell short of what the case expects' : undefined;
}

function others({ length }: unknown[], shown: number): Block[] {
  return length > shown ? [{ kind: 'note', text: `--json has the other ${length - shown}.` }] : [];
}
