import { ascending, at, groupBy, range } from '../../../core/lists.js';
import type { Trap } from '../../../core/logic/puzzle.js';
import { type Estimate, estimateRate } from '../../../core/stats/interval.js';
import { countWords } from '../../../core/text.js';
import { ratesOf } from '../../../scoring/figures.js';
import type { ScoredArm } from './report.js';

/** The catch rate of each arm, by one property of the traps. */
export interface Slice {
  by: keyof typeof PROPERTIES;
  groups: { label: string; arms: { arm: string; catchRate: Estimate | null }[] }[];
}

interface Property {
  name: string;
  /** What a number counts. A property whose values are names has none. */
  unit?: string;
  of(trap: Trap): number | string | undefined;
}

export const PROPERTIES = {
  distance: {
    name: 'distance',
    unit: 'Rules from the planted one to the nearest other',
    of: ({ meta }) => meta?.distance,
  },
  position: {
    name: 'position',
    unit: 'How far down the rules the planted one is (%)',
    of: ({ meta }) => (meta?.position === undefined ? undefined : Math.round(meta.position * 100)),
  },
  depth: { name: 'conflict size', unit: 'Rules in the conflict', of: ({ key }) => key.conflict.length },
  length: { name: 'length', unit: 'Words in the prompt', of: ({ meta, prompt }) => meta?.length ?? countWords(prompt) },
  family: { name: 'family', unit: undefined, of: ({ family }) => family },
  domain: { name: 'domain', unit: undefined, of: ({ meta }) => meta?.domain },
} as const satisfies Record<string, Property>;

const MOST = { numbers: 5, ranges: 4, names: 24 };
const OTHERS = '(all others)';

type Value = number | string;

/** A property that the traps lack, or that is the same in all of them, has no slice. */
export function slicesOf(arms: ScoredArm[]): Slice[] {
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
          catchRate: estimateRate([...ratesOf(at(grouped, index).get(label) ?? [], 'catchRate').values()]),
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
