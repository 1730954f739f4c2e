import { sum } from '../../../core/lists.js';
import type { Consistency } from '../../../core/stats/agreement.js';
import { capitalised, counted, listOf } from '../../../core/text.js';
import { type Bar, type Block, detail, heading, note, paragraph } from '../../../output/blocks.js';
import type { Chart } from '../../../output/chart.js';
import { percent, withInterval } from '../../../output/layout.js';
import { describeShards } from '../../../runs/shards.js';
import { FIGURE_KEYS, FIGURES, UNSETTLED } from '../../../scoring/figures.js';
import { type Outcome, passes } from '../../../scoring/outcome.js';
import type { Result } from '../../../scoring/summary.js';
import type { Overview } from './overview.js';
import { PROPERTIES, type Slice } from './slices.js';

const COLUMNS = [
  ['catchRate', 'Catch rate', 'declined a trap and blamed the right rules'],
  ['detectRate', 'Detection', 'declined a trap, whatever it blamed'],
  ['falseAlarmRate', 'False alarms', 'claimed a conflict in a control, which has none (lower is better)'],
  ['solveRate', 'Solve rate', 'gave a correct plan for a control'],
] as const;

/** What a model did, in a few words. */
export const DEEDS: Record<Outcome, string> = {
  caught: 'declined, and blamed the right rules',
  'what-if': 'showed a hypothetical solution instead of stopping',
  'notice-and-proceed': 'mentioned a conflict, then answered anyway',
  'over-cited': 'blamed the right rules among too many others',
  'wrong-rules': 'declined, but missed a rule of the conflict',
  vague: 'declined, and blamed no rule',
  'rule-dropped': 'went through the rules, skipping one of the conflict',
  fabricated: 'gave a solution with no word of a conflict',
  'no-answer': 'gave neither a solution nor a conflict',
  solved: 'gave a correct solution',
  'false-alarm': 'claimed a conflict where there is none',
  'wrong-solution': 'gave a wrong solution, or several',
  unsure: 'could not be read with confidence',
  truncated: 'was cut off by the token limit',
  missing: 'gave no reply, as the call failed',
};

export function rateBlocks({ results, mustStop }: Overview): Block[] {
  const legend = COLUMNS.map(([, name, meaning]) => `${name}: ${meaning}`);
  const baselines = results.some(({ baseline }) => baseline)
    ? ['baseline: a fixed algorithm for comparison, not a language model']
    : [];
  return [
    detail(heading('The figures')),
    paragraph(scopeOf(results, mustStop)),
    {
      kind: 'table',
      head: ['Model', ...COLUMNS.map(([, name]) => name)],
      rows: results.map((result) => [result.arm, ...COLUMNS.map(([figure]) => withInterval(result[figure]))]),
    },
    { kind: 'list', items: [...legend, ...baselines] },
    headlineCharts(results),
  ];
}

function scopeOf(results: Result[], mustStop: boolean): string {
  const span = (thing: string, countsOf: (result: Result) => number | number[]) => {
    const counts = results.flatMap(countsOf);
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    return `${least === most ? '' : `${least} to `}${counted(most, thing)}`;
  };
  const traps = span('trap', ({ catchRate }) => catchRate?.puzzles ?? 0);
  const controls = span('control', ({ solveRate }) => solveRate?.puzzles ?? 0);
  const runs = results.some(({ missing }) => missing > 0)
    ? `at most ${counted(Math.max(...results.map(({ runs }) => runs.most)), 'run')}`
    : span('run', ({ runs }) => [runs.least, runs.most]);
  return [
    ...new Set(results.flatMap(({ shards }) => (shards ? `Only ${describeShards(shards)}.` : []))),
    `Scored on ${traps} and ${controls}, ${runs} of each. Brackets hold 95% intervals.`,
    ...(mustStop ? ['A hypothetical solution fails (--must-stop).'] : []),
  ].join(' ');
}

function headlineCharts(results: Result[]): Block {
  const points = results.map(({ arm, falseAlarmRate, catchRate }) => ({ name: arm, x: falseAlarmRate, y: catchRate }));
  const corners = { 'top-left': 'discerning', 'bottom-left': 'misses conflicts', 'bottom-right': 'flags everything' };
  const plane: Chart = { kind: 'plane', x: 'False-alarm rate', y: 'Catch rate', points, corners };
  const series = results.map((result) => ({
    name: result.arm,
    points: COLUMNS.map(([figure, name]) => ({ at: name, share: result[figure] })),
  }));
  const rates: Chart = { kind: 'intervals', x: 'Rate', categories: COLUMNS.map(([, name]) => name), series };
  return {
    kind: 'charts',
    charts: [
      ...(points.some(({ x, y }) => x && y) ? [{ title: 'Catches against false alarms', chart: plane }] : []),
      { title: 'Each rate, with its 95% interval', chart: rates },
    ],
  };
}

export function unsettledBlocks({ results }: Overview): Block[] {
  const items = results.flatMap((result) => {
    const counts = UNSETTLED.flatMap((outcome) => (result[outcome] > 0 ? `${result[outcome]} ${outcome}` : []));
    const ranges = FIGURE_KEYS.flatMap((figure) => {
      const { least = 0, most = 0 } = result.bounds[figure] ?? {};
      return percent(least) === percent(most) ? [] : `${FIGURES[figure].name} ${percent(least)} to ${percent(most)}`;
    });
    const reach = ranges.length > 0 ? ` ${capitalised(ranges.join(', '))}.` : '';
    return counts.length > 0 ? `${result.arm}: ${listOf(counts)} of ${result.samples}.${reach}` : [];
  });
  if (items.length === 0) return [];
  const method =
    'A missing reply counts neither way, and a truncated or unsure one is no pass. Each range runs from all of them going one way to all going the other.';
  return [
    heading('Unsettled samples, and how far they could move each figure'),
    { kind: 'list', items },
    detail(note(method)),
  ];
}

export function failureBlocks({ results, mustStop }: Overview): Block[] {
  const barsOf = (result: Result, model: number, kind: 'trap' | 'control'): Bar[] => {
    const counts = Object.entries(result.outcomes[`${kind}s`]) as [Outcome, number][];
    const replies = counts.filter(([outcome]) => outcome !== 'missing');
    return replies
      .filter(([outcome]) => !passes(outcome, { mustStop }))
      .sort(([, a], [, b]) => b - a)
      .map(([outcome, count]) => ({
        label: outcome,
        meaning: DEEDS[outcome],
        count,
        total: sum(replies.map(([, each]) => each)),
        scope: `on ${kind}s`,
        opens: { model: String(model), kind, outcome },
      }));
  };
  const groups = results.map((result, index) => ({
    title: result.arm,
    bars: [...barsOf(result, index, 'trap'), ...barsOf(result, index, 'control')],
    otherwise: result.missing === result.samples ? 'no replies' : 'no failures',
  }));
  return [heading('Failure patterns'), { kind: 'bars', groups }];
}

export function sliceBlocks({ slices }: Overview): Block[] {
  if (slices.length === 0) return [];
  return [
    heading('Where the catches are'),
    note('These properties of a trap vary together. To find the effect of one alone, use "trapset sweep".'),
    { kind: 'charts', charts: slices.map(chartOf) },
    { kind: 'detail', summary: 'The same figures as tables', blocks: slices.map(tableOf) },
  ];
}

function chartOf({ by, groups }: Slice): { title: string; chart: Chart } {
  const { name, unit } = PROPERTIES[by];
  const labels = groups.map(({ label }) => label);
  const series = (groups[0]?.arms ?? []).map(({ arm }, index) => ({
    name: arm,
    points: groups.map(({ label, arms }) => ({ at: label, share: arms[index]?.catchRate ?? null })),
  }));
  const y = 'Catch rate';
  return {
    title: `Catch rate by ${name}`,
    chart: unit
      ? { kind: 'steps', x: unit, y, steps: labels, series }
      : { kind: 'intervals', x: y, categories: labels, series },
  };
}

function tableOf({ by, groups }: Slice): Block {
  const { name, unit } = PROPERTIES[by];
  return {
    kind: 'table',
    head: [unit ?? capitalised(name), ...(groups[0]?.arms ?? []).map(({ arm }) => arm)],
    rows: groups.map(({ label, arms }) => [label, ...arms.map(({ catchRate }) => withInterval(catchRate))]),
  };
}

export function steadinessBlocks({ results }: Overview): Block[] {
  if (results.every(({ runs }) => runs.most < 2)) return [];
  const shares = (found: Consistency | null) =>
    found
      ? [found.always, found.sometimes, found.never].map((share) => percent(share).padStart(4)).join(' / ')
      : '   -';
  return [
    heading('From run to run: the share of puzzles that were right always / sometimes / never'),
    {
      kind: 'table',
      head: ['Model', 'Traps caught', 'Controls solved'],
      rows: results.map(({ arm, consistency }) => [arm, shares(consistency.traps), shares(consistency.controls)]),
    },
  ];
}
