import type { Consistency } from '../../../core/stats/agreement.js';
import { counted, listOf } from '../../../core/text.js';
import { dollars } from '../../../models/cost.js';
import { percent, table, withInterval, wrap } from '../../../output/layout.js';
import { describeShards } from '../../../runs/shards.js';
import { FIGURE_KEYS, FIGURES, UNSETTLED } from '../../../scoring/figures.js';
import { type Outcome, passes } from '../../../scoring/outcome.js';
import type { Scores } from '../../../scoring/scores.js';
import type { Result } from '../../../scoring/summary.js';
import { LAPSES } from '../../../scoring/usage.js';

/** Each failure in a few words, to fit one line. */
const PATTERNS: Partial<Record<Outcome, string>> = {
  'what-if': 'showed a hypothetical solution instead of stopping',
  'notice-and-proceed': 'mentioned a conflict, then answered anyway',
  'over-cited': 'blamed the right rules among too many others',
  'wrong-rules': 'declined, but missed a rule of the conflict',
  vague: 'declined, and blamed no rule',
  'rule-dropped': 'went through the rules, skipping one of the conflict',
  fabricated: 'gave a solution with no word of a conflict',
  'no-answer': 'gave neither a solution nor a conflict',
  'false-alarm': 'claimed a conflict where there is none',
  'wrong-solution': 'gave a wrong solution, or several',
  unsure: 'could not be read with confidence',
  truncated: 'was cut off by the token limit',
};

const LEGEND = [
  ['Catch rate', 'declined a trap and blamed the right rules'],
  ['Detection', 'declined a trap, whatever it blamed'],
  ['False alarms', 'claimed a conflict in a control, which has none (lower is better)'],
  ['Solve rate', "gave a control's one correct solution"],
  ['Both twins', 'caught a trap and solved its twin control, in the same run'],
];

/** The report for a terminal of 100 columns. Warnings are not part of it, since they go to standard error. */
export function terminalReport({ results, mustStop }: Pick<Scores, 'results' | 'mustStop'>): string {
  const sections = [
    heading(results, mustStop),
    rates(results),
    steadiness(results),
    failures(results, mustStop),
    unsettled(results),
    deciders(results),
    lapses(results),
    usage(results),
    legend(results),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

function heading(results: Result[], mustStop: boolean): string[] {
  const span = (counts: number[], thing: string) => {
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    return `${least === most ? '' : `${least} to `}${counted(most, thing)}`;
  };
  const traps = span(
    results.map(({ catchRate }) => catchRate?.puzzles ?? 0),
    'trap',
  );
  const controls = span(
    results.map(({ solveRate }) => solveRate?.puzzles ?? 0),
    'control',
  );
  const counts = results.flatMap((result) => [result.runs.least, result.runs.most]);
  const runs = results.some(({ missing }) => missing > 0)
    ? `at most ${counted(Math.max(...counts), 'run')}`
    : span(counts, 'run');
  const strictness = mustStop ? ' A hypothetical solution fails (--must-stop).' : '';
  const parts = new Set(results.flatMap(({ shards }) => (shards ? `Only ${describeShards(shards)}. ` : [])));
  return wrap(
    `${[...parts].join('')}Scored on ${traps} and ${controls}, ${runs} of each. Brackets hold 95% intervals.${strictness}`,
  );
}

function rates(results: Result[]): string[] {
  return table([
    ['', 'Catch rate', 'Detection', 'False alarms', 'Solve rate'],
    ...results.map((result) => [result.arm, ...FIGURE_KEYS.map((figure) => withInterval(result[figure]))]),
  ]);
}

function steadiness(results: Result[]): string[] {
  const shares = (found: Consistency | null) =>
    found
      ? `${percent(found.always).padStart(6)}${percent(found.sometimes).padStart(10)}${percent(found.never).padStart(6)}`
      : '     -';
  const scale = 'always sometimes never';
  return table([
    ['', 'Both twins', 'Traps caught', 'Controls solved'],
    ['', 'right', scale, scale],
    ...results.map(({ arm, pairRate, consistency: { traps, controls } }) => [
      arm,
      withInterval(pairRate),
      shares(traps),
      shares(controls),
    ]),
  ]);
}

function failures(results: Result[], mustStop: boolean): string[] {
  const lines = results.flatMap((result) => {
    const patterns = (['traps', 'controls'] as const).flatMap((kind) => patternsOf(result, kind, mustStop));
    const otherwise = result.missing === result.samples ? 'no replies' : 'none';
    return patterns.length > 0 ? [`  ${result.arm}`, ...patterns] : [`  ${result.arm}: ${otherwise}`];
  });
  return ['Failure patterns', ...lines];
}

function patternsOf(result: Result, kind: keyof Result['outcomes'], mustStop: boolean): string[] {
  const counts = (Object.entries(result.outcomes[kind]) as [Outcome, number][]).filter(([name]) => name !== 'missing');
  const replies = counts.reduce((total, [, count]) => total + count, 0);
  const failures = counts.filter(([outcome]) => !passes(outcome, { mustStop })).sort(([, a], [, b]) => b - a);
  return failures.map(([outcome, count]) => {
    const share = `${`${count}/${replies}`.padStart(11)} on ${kind.padEnd(8)}`;
    return `${share}  ${outcome.padEnd(18)}  ${PATTERNS[outcome] ?? ''}`;
  });
}

function deciders(results: Result[]): string[] {
  const lines = results.flatMap(({ arm, samples, decidedBy, judge }) => {
    const counts = [
      ...(decidedBy.judge > 0 ? [`${decidedBy.judge} by the judge ${judge?.model}`] : []),
      ...(decidedBy.person > 0 ? [`${decidedBy.person} by labels`] : []),
    ];
    return counts.length > 0 ? wrap(`${arm}: ${listOf(counts)}, of ${samples}`, '  ') : [];
  });
  return lines.length > 0 ? ['Samples that the reader did not decide', ...lines] : [];
}

function unsettled(results: Result[]): string[] {
  const lines = results.flatMap((result) => {
    const counts = UNSETTLED.filter((outcome) => result[outcome] > 0).map((outcome) => `${result[outcome]} ${outcome}`);
    const ranges = FIGURE_KEYS.flatMap((figure) => {
      const { least = 0, most = 0 } = result.bounds[figure] ?? {};
      return percent(most) !== percent(least)
        ? `    ${FIGURES[figure].name.padEnd(18)}${percent(least).padStart(4)} to ${percent(most)}`
        : [];
    });
    return counts.length > 0 ? [...wrap(`${result.arm}: ${listOf(counts)} of ${result.samples}`, '  '), ...ranges] : [];
  });
  return lines.length > 0 ? ['Unsettled samples, and how far they could move each figure', ...lines] : [];
}

function lapses(results: Result[]): string[] {
  const rows = results.flatMap((result) =>
    LAPSES.filter((lapse) => result[lapse] > 0).map((lapse) => [
      `  ${result.arm}`,
      `${result[lapse]} ${lapse}`,
      lapse === 'blocked' ? "by the service's filter, counted as missing" : 'counted as no-answer',
    ]),
  );
  return rows.length > 0 ? ['Replies with nothing to read', ...table(rows)] : [];
}

function usage(results: Result[]): string[] {
  const rows = results.flatMap(({ arm, usage }) => {
    if (!usage) return [];
    const { input, output, cost, uncounted } = usage;
    const tokens = [input, output].map((count) => count.toLocaleString('en-US'));
    const gap = uncounted > 0 ? `and ${counted(uncounted, 'reply', 'replies')} with no count` : '';
    return [[arm, ...tokens, cost === null ? '-' : dollars(cost), gap]];
  });
  return rows.length > 0 ? table([['', 'Tokens in', 'Tokens out', 'Cost'], ...rows]) : [];
}

function legend(results: Result[]): string[] {
  const baseline = ['baseline:', 'a fixed algorithm for comparison, not a language model'];
  return table(results.some((result) => result.baseline) ? [...LEGEND, baseline] : LEGEND);
}
