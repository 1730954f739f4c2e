import { groupBy } from '../../core/lists.js';
import { counted, listOf, quoted } from '../../core/text.js';
import type { Block } from '../../output/blocks.js';
import { percent } from '../../output/layout.js';
import { SEVERITY_WEIGHTS } from '../strain/observation.js';
import { strainBlocks, warningBlocks } from '../strain/report.js';
import type { ProseSample } from './observe.js';
import type { CaseResult, ProseResult, ProseScores } from './results.js';

const MOST = { cases: 30, failures: 10, quoteLength: 160 };

/** The report on puzzles, with whose word it rests on, each case's figures, and the words that failed. */
export function proseBlocks({ results, samples, warnings }: ProseScores): Block[] {
  return strainBlocks(results, {
    without: ['contraryStrain'],
    notes: [...warningBlocks(warnings), { kind: 'note', text: `${describeJudges(results)} ${describeEq(results)}` }],
    details: [
      { kind: 'heading', text: 'By case' },
      ...results.flatMap(casesOf),
      ...results.flatMap(({ arm }) => failuresOf(arm, samples)),
    ],
  });
}

function describeJudges(results: ProseResult[]): string {
  const judges = results.map(({ judge: { model, calibration } }) => {
    const record =
      calibration && `${percent(calibration.agreement)} agreement with ${counted(calibration.labels, 'label')}`;
    return `${model} (${record ?? 'uncalibrated'})`;
  });
  return `These figures are judged, not proved, and are only as good as their judge: ${listOf([...new Set(judges)])}.`;
}

function describeEq(results: ProseResult[]): string {
  const cases = [...new Map(results.flatMap(({ byCase }) => byCase.map((each) => [each.id, each]))).values()];
  const voted = cases.filter(({ raters }) => raters > 0).length;
  if (voted === 0) return 'EQ is asserted, not measured.';
  const others = voted < cases.length ? `, and is asserted for ${cases.length - voted}` : '';
  return `EQ comes from raters' votes for ${counted(voted, 'case')}${others}.`;
}

function casesOf({ arm, byCase }: ProseResult): Block[] {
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
