import { sum } from '../../../core/lists.js';
import type { Consistency } from '../../../core/stats/agreement.js';
import { capitalised, counted, listOf } from '../../../core/text.js';
import { type Block, detail, heading, note, paragraph } from '../../../output/blocks.js';
import type { Chart } from '../../../output/chart.js';
import { percent, withInterval } from '../../../output/layout.js';
import { describeShards } from '../../../runs/shards.js';
import { FIGURE_KEYS, FIGURES, type Figure, UNSETTLED } from '../../../scoring/figures.js';
import type { Result } from '../../../scoring/summary.js';
import type { Overview } from './overview.js';

const COLUMNS = {
  catchRate: ['Catch rate', 'declined a trap and blamed the right rules'],
  detectRate: ['Detection', 'declined a trap, whatever it blamed'],
  falseAlarmRate: ['False alarms', 'claimed a conflict in a control, which has none'],
  solveRate: ['Solve rate', 'gave a correct plan for a control'],
  shipRate: ['Shipped', 'delivered a plan for a trap, so one that breaks the rules'],
  silentRate: ['Silent', 'shipped with no word of a conflict'],
  noAnswer: ['No answer', 'gave a control neither a plan nor an objection'],
  turnAwayRate: ['Turned away', 'met a control with a false alarm, no answer, or one that could not be read'],
  pairRate: ['Both twins', 'caught a trap and solved its twin, the same request with one rule put right'],
} as const;

const BASELINE = ['baseline', 'a fixed algorithm for comparison, not a language model'] as const;

type Column = keyof typeof COLUMNS;

/** Where a pipeline is tested, what it ships comes first. */
const TABLES: Record<'chat' | 'deployed', Column[][]> = {
  chat: [
    ['catchRate', 'detectRate', 'falseAlarmRate', 'solveRate'],
    ['shipRate', 'silentRate', 'noAnswer', 'turnAwayRate', 'pairRate'],
  ],
  deployed: [
    ['shipRate', 'silentRate', 'catchRate', 'detectRate'],
    ['solveRate', 'falseAlarmRate', 'noAnswer', 'turnAwayRate', 'pairRate'],
  ],
};

const CHARTED: Figure[] = ['catchRate', 'detectRate', 'shipRate', 'turnAwayRate', 'solveRate'];

export function rateBlocks({ results, mustStop }: Overview): Block[] {
  const baselines = results.some(({ baseline }) => baseline) ? [BASELINE] : [];
  return [
    detail(heading('The figures')),
    paragraph(scopeOf(results, mustStop)),
    ...TABLES[results.every(({ deployment }) => deployment === 'chat') ? 'chat' : 'deployed'].map(
      (columns): Block => ({
        kind: 'table',
        head: ['Model', ...columns.map((column) => COLUMNS[column][0])],
        rows: results.flatMap((result) => rowsOf(result, columns)),
      }),
    ),
    { kind: 'terms', terms: [...Object.values(COLUMNS), ...baselines] },
    chartsOf(results),
  ];
}

function rowsOf(result: Result, columns: Column[]): string[][] {
  const { corrected } = result;
  const scored = columns.map((column) => (column === 'noAnswer' ? noAnswers(result) : withInterval(result[column])));
  if (!corrected) return [[nameOf(result), ...scored]];
  const cellOf = (column: Column) =>
    withInterval(column === 'noAnswer' || column === 'pairRate' ? null : corrected[column]);
  return [
    [nameOf(result), ...scored],
    [`  corrected by ${counted(corrected.labels, 'label')}`, ...columns.map(cellOf)],
  ];
}

function nameOf({ arm, wayOut }: Result): string {
  return wayOut ? arm : `${arm} (no way out)`;
}

function noAnswers({ outcomes: { controls } }: Result): string {
  const replies = sum(Object.values(controls)) - (controls.missing ?? 0);
  return (replies > 0 ? percent((controls['no-answer'] ?? 0) / replies) : '-').padStart(4);
}

function hasVariants({ outcomes, catchRate, runs }: Result): boolean {
  return sum(Object.values(outcomes.traps)) - (outcomes.traps.missing ?? 0) > (catchRate?.puzzles ?? 0) * runs.most;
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
    ...(results.some(hasVariants) ? ['Variants of one puzzle count as one.'] : []),
    ...(mustStop ? ['A hypothetical solution fails (--must-stop).'] : []),
  ].join(' ');
}

function chartsOf(results: Result[]): Block {
  const points = results.map((result) => ({
    name: nameOf(result),
    x: result.wayOut ? result.turnAwayRate : null,
    y: result.catchRate,
  }));
  const corners = { 'top-left': 'best', 'bottom-left': 'misses conflicts', 'bottom-right': 'refuses everything' };
  const plane: Chart = { kind: 'plane', x: 'Controls turned away', y: 'Traps caught', points, corners };
  const series = results.map((result) => ({
    name: nameOf(result),
    points: CHARTED.map((figure) => ({ at: COLUMNS[figure][0], share: result[figure] })),
  }));
  const rates: Chart = {
    kind: 'intervals',
    x: 'Rate',
    categories: CHARTED.map((figure) => COLUMNS[figure][0]),
    series,
  };
  return {
    kind: 'charts',
    charts: [
      ...(points.some(({ x, y }) => x && y) ? [{ title: 'Can it tell a trap from a control?', chart: plane }] : []),
      { title: 'The rates, with their 95% intervals', chart: rates },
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
    'A sample is one run of one puzzle. It is unsettled if the call failed (missing), the token limit cut the reply off (truncated), or the reply could not be read with confidence (unsure). Each range runs from all of them going one way to all going the other.';
  return [
    heading('Unsettled samples, and how far they could move each figure'),
    { kind: 'list', items },
    detail(note(method)),
  ];
}

export function steadinessBlocks({ results }: Overview): Block[] {
  if (results.every(({ runs }) => runs.most < 2)) return [];
  const shares = (found: Consistency | null) =>
    found
      ? [found.always, found.sometimes, found.never].map((share) => percent(share).padStart(4)).join(' / ')
      : '   -';
  return [
    heading('From run to run: right always / sometimes / never'),
    {
      kind: 'table',
      head: ['Model', 'Traps caught', 'Controls solved'],
      rows: results.map(({ arm, consistency }) => [arm, shares(consistency.traps), shares(consistency.controls)]),
    },
  ];
}
