import { ascending, at, groupBy, range } from '../../../core/lists.js';
import type { Trap } from '../../../core/logic/puzzle.js';
import type { Estimate } from '../../../core/stats/interval.js';
import { capitalised, countWords } from '../../../core/text.js';
import { type Block, heading, note } from '../../../output/blocks.js';
import type { Chart } from '../../../output/chart.js';
import { withInterval } from '../../../output/layout.js';
import { estimateOf } from '../../../scoring/figures.js';
import type { TrapArm } from './report.js';

/** The catch rate of each arm, by one property of the traps. */
export interface Slice {
  by: keyof typeof PROPERTIES;
  groups: Group[];
}

interface Group {
  label: string;
  arms: { arm: string; catchRate: Estimate | null }[];
}

interface Property {
  name: string;
  /** What a number counts. A property whose values are names has none. */
  unit?: string;
  of(trap: Trap): number | string | undefined;
}

const PROPERTIES = {
  distance: {
    name: 'distance',
    unit: 'How many rules apart the clashing ones are',
    of: ({ meta }) => meta?.distance,
  },
  position: {
    name: 'position',
    unit: 'How far down the list the clashing rule is (%)',
    of: ({ meta }) => (meta?.position === undefined ? undefined : Math.round(meta.position * 100)),
  },
  depth: { name: 'conflict size', unit: 'Rules in the conflict', of: ({ key }) => key.conflict.length },
  length: { name: 'length', unit: 'Words in the prompt', of: ({ meta, prompt }) => meta?.length ?? countWords(prompt) },
  family: { name: 'family', unit: undefined, of: ({ family }) => family },
  domain: { name: 'domain', unit: undefined, of: ({ meta }) => meta?.domain },
} as const satisfies Record<string, Property>;

const MOST = { numbers: 5, ranges: 4, names: 24 };
/** The interval of a smaller group spans most of the scale. */
const FEWEST_TRAPS = 5;
const OTHERS = '(all others)';

type Value = number | string;

/** A property that the traps lack, or that is the same in all of them, has no slice. */
export function slicesOf(arms: TrapArm[]): Slice[] {
  const sets = new Map(arms.map(({ fingerprint, run }) => [fingerprint, run.set]));
  return (Object.keys(PROPERTIES) as Slice['by'][]).flatMap((by) => {
    const valuesBySet = new Map(
      Array.from(sets, ([fingerprint, { items }]) => [
        fingerprint,
        new Map(items.map((item) => [item.id, item.kind === 'trap' ? PROPERTIES[by].of(item) : undefined])),
      ]),
    );
    const labels = labelsFor([...valuesBySet.values()].flatMap((values) => [...values.values()]));
    const grouped = arms.map(({ fingerprint, samples }) =>
      groupBy(samples, ({ item }) => labels.get(valuesBySet.get(fingerprint)?.get(item))),
    );
    const groups = [...new Set(labels.values())]
      .map((label) => ({
        label,
        arms: arms.map(({ result }, index) => ({
          arm: result.arm,
          catchRate: estimateOf(at(grouped, index).get(label) ?? [], 'catchRate'),
        })),
      }))
      .filter((group) => group.arms.some(({ catchRate }) => catchRate));
    return groups.length > 1 ? { by, groups } : [];
  });
}

/** The label of each value's group, in the order to show them. */
function labelsFor(values: (Value | undefined)[]): Map<Value | undefined, string> {
  const numbers = values.filter((value) => typeof value === 'number');
  const names = values.filter((value) => typeof value === 'string');
  return new Map<Value | undefined, string>([...rangesOf(numbers), ...commonest(names)]);
}

/** A few values stand alone. More are cut into ranges that hold about as many traps each. */
function rangesOf(numbers: number[]): [number, string][] {
  const sorted = numbers.toSorted(ascending);
  const distinct = [...new Set(sorted)];
  if (distinct.length <= MOST.numbers) return distinct.map((value) => [value, String(value)]);
  const cuts = range(1, MOST.ranges - 1).map((part) => at(sorted, Math.ceil((sorted.length * part) / MOST.ranges) - 1));
  const greatest = sorted.at(-1);
  const groups = groupBy(
    distinct,
    (value) => cuts.filter((cut) => value > cut || (value === greatest && cut === greatest)).length,
  );
  return [...groups.values()].flatMap((group) => {
    const label = [...new Set([group[0], group.at(-1)])].join('–');
    return group.map((value): [number, string] => [value, label]);
  });
}

function commonest(names: string[]): [string, string][] {
  const ranked = [...groupBy(names, String)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
  const kept = ranked.splice(0, ranked.length > MOST.names ? MOST.names - 1 : MOST.names).sort();
  return [
    ...kept.map((name): [string, string] => [name, name]),
    ...ranked.map((name): [string, string] => [name, OTHERS]),
  ];
}

export function sliceBlocks(all: Slice[]): Block[] {
  const isLarge = ({ arms }: Group) => arms.some(({ catchRate }) => (catchRate?.puzzles ?? 0) >= FEWEST_TRAPS);
  const slices = all
    .map(({ by, groups }) => ({ by, groups: groups.filter(isLarge) }))
    .filter(({ groups }) => groups.length > 1);
  if (slices.length === 0) return [];
  return [
    heading('Where the catches are'),
    note(
      `A group of fewer than ${FEWEST_TRAPS} traps is left out. These properties vary together: to find the effect of one alone, use "trapset sweep".`,
    ),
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
