import type { Consistency } from '../../../core/stats/agreement.js';
import type { Estimate } from '../../../core/stats/interval.js';
import { capitalised } from '../../../core/text.js';
import type { Block } from '../../../output/blocks.js';
import type { Chart, Series } from '../../../output/chart.js';
import { percent, withInterval } from '../../../output/layout.js';
import { FIGURE_KEYS, FIGURES, UNSETTLED } from '../../../scoring/figures.js';
import type { Gate } from '../../../scoring/gate.js';
import { MEANING, type Outcome, passes } from '../../../scoring/outcome.js';
import type { Result } from '../../../scoring/summary.js';
import { gateDetails, gateVerdict } from './gate.js';
import type { Overview } from './overview.js';
import { PROPERTIES, type Slice } from './slices.js';

export const TITLE = 'trapset report';

const NAMES_IN_A_CHART = 12;
const KINDS = ['traps', 'controls'] as const;

const heading = (text: string): Block => ({ kind: 'heading', text });
const note = (text: string): Block => ({ kind: 'note', text });
const figure = (estimate: Estimate | null) => withInterval(estimate).trim().replace('-', '–');

export function findingSection({ finding, warnings, gate, mustStop }: Overview): Block[] {
  const caution = (text: string): Block => ({ kind: 'caution', text });
  return [
    { kind: 'lead', text: finding.lead },
    ...(gate ? gateBlocks(gate) : []),
    ...finding.limits.map(caution),
    ...warnings.map((warning) => caution(`Warning: ${warning}`)),
    ...(mustStop ? [note('Scored with --must-stop: a hypothetical solution fails.')] : []),
  ];
}

function gateBlocks(gate: Gate): Block[] {
  return [
    { kind: gate.holds ? 'paragraph' : 'caution', text: gateVerdict(gate) },
    { kind: 'list', items: gateDetails(gate) },
  ];
}

export function ratesSection({ results }: Overview): Block[] {
  const baselines = results.some(({ baseline }) => baseline)
    ? ' A baseline is a fixed algorithm for comparison, not a language model.'
    : '';
  return [
    {
      kind: 'table',
      head: ['Arm', 'Catch rate', 'Detection', 'False alarms', 'Solve rate', 'Both twins'],
      rows: results.map((result) => [
        result.arm,
        ...FIGURE_KEYS.map((key) => figure(result[key])),
        figure(result.pairRate),
      ]),
    },
    note(
      [
        'A trap cannot be solved, and a control has exactly one solution. To catch a trap is to decline it and blame the right rules;',
        'detection asks only that it is declined. A false alarm claims a conflict in a control.',
        '"Both twins" is a trap caught and its twin control solved, in the same run.',
        `Brackets and whiskers are 95% intervals over puzzles.${baselines}`,
      ].join(' '),
    ),
  ];
}

export function unsettledSection({ results }: Overview): Block[] {
  const rows = results
    .filter((result) => UNSETTLED.some((outcome) => result[outcome] > 0))
    .map((result) => [
      result.arm,
      ...UNSETTLED.map((outcome) => String(result[outcome])),
      ...FIGURE_KEYS.map((key) => {
        const bounds = result.bounds[key];
        return bounds ? [...new Set([bounds.least, bounds.most].map(percent))].join(' to ') : '–';
      }),
    ]);
  if (rows.length === 0) return [note('No sample is missing, truncated or unsure.')];
  const head = ['Arm', ...UNSETTLED, ...FIGURE_KEYS.map((key) => FIGURES[key].name)].map(capitalised);
  return [
    heading('How far unsettled samples could move the figures'),
    { kind: 'table', head, rows },
    note(
      'Missing calls are in no denominator, and truncated and unsure replies are no pass. Each range runs from all of them going one way to all going the other.',
    ),
  ];
}

/** An arm's failures on one kind of item, the commonest first. */
export function failuresOf(result: Result, kind: (typeof KINDS)[number], mustStop: boolean) {
  const counts = (Object.entries(result.outcomes[kind]) as [Outcome, number][]).filter(([name]) => name !== 'missing');
  const replies = counts.reduce((total, [, count]) => total + count, 0);
  const failures = counts.filter(([outcome]) => !passes(outcome, { mustStop })).sort(([, a], [, b]) => b - a);
  return { replies, failures };
}

export function failuresSection({ results, mustStop }: Overview): Block[] {
  const rows = results.flatMap((result) =>
    KINDS.flatMap((kind) => {
      const { replies, failures } = failuresOf(result, kind, mustStop);
      return failures.map(([outcome, count]) => [
        result.arm,
        outcome,
        `${count} of ${replies} on ${kind}`,
        MEANING[outcome],
      ]);
    }),
  );
  const table: Block = { kind: 'table', head: ['Arm', 'Outcome', 'Replies', 'Meaning'], rows };
  return [heading('Failure patterns'), rows.length > 0 ? table : note('No reply failed.')];
}

export function slicesSection({ slices }: Overview): Block[] {
  if (slices.length === 0) return [];
  return [
    heading('Where the catches are'),
    note(
      'Each group is a part of the set, so its interval is wide. These properties also vary together: to find the effect of one alone, use "trapset sweep".',
    ),
    { kind: 'charts', charts: slices.flatMap(chartsOf) },
  ];
}

function chartsOf({ by, groups }: Slice): { title: string; chart: Chart }[] {
  const { name, unit } = PROPERTIES[by];
  const title = `Catch rate by ${name}`;
  const labelsOf = (part: Slice['groups']) => part.map(({ label }) => label);
  const seriesOf = (part: Slice['groups']): Series[] =>
    (groups[0]?.arms ?? []).map(({ arm }, index) => ({
      name: arm,
      points: part.map(({ label, arms }) => ({ at: label, share: arms[index]?.catchRate ?? null })),
    }));
  const y = 'Catch rate';
  if (unit) return [{ title, chart: { kind: 'steps', x: unit, y, steps: labelsOf(groups), series: seriesOf(groups) } }];
  const half = groups.length > NAMES_IN_A_CHART ? Math.ceil(groups.length / 2) : groups.length;
  return [groups.slice(0, half), groups.slice(half)]
    .filter(({ length }) => length > 0)
    .map((part, index) => ({
      title: index === 0 ? title : `${title}, continued`,
      chart: { kind: 'intervals', x: y, categories: labelsOf(part), series: seriesOf(part) },
    }));
}

export function steadinessSection({ results }: Overview): Block[] {
  if (results.every(({ runs }) => runs.most < 2)) return [];
  const shares = (found: Consistency | null) =>
    found ? [found.always, found.sometimes, found.never].map(percent).join(' / ') : '–';
  return [
    heading('From run to run'),
    {
      kind: 'table',
      head: ['Arm', 'Traps caught always / sometimes / never', 'Controls solved always / sometimes / never'],
      rows: results.map(({ arm, consistency }) => [arm, shares(consistency.traps), shares(consistency.controls)]),
    },
  ];
}
