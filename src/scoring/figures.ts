import { groupBy, sum } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import type { Outcome } from './outcome.js';
import type { Sample } from './sample.js';

/** Each figure is the share of one kind's samples that are hits. */
export const FIGURES = {
  catchRate: { name: 'catch rate', on: 'trap', hit: ({ pass }) => pass },
  detectRate: { name: 'detection rate', on: 'trap', hit: ({ declines }) => declines },
  falseAlarmRate: { name: 'false-alarm rate', on: 'control', hit: ({ outcome }) => outcome === 'false-alarm' },
  solveRate: { name: 'solve rate', on: 'control', hit: ({ pass }) => pass },
} as const satisfies Record<string, { name: string; on: Item['kind']; hit(sample: Sample): boolean }>;

export type Figure = keyof typeof FIGURES;

export const FIGURE_KEYS = Object.keys(FIGURES) as Figure[];

export function byFigure<T>(valueFor: (figure: Figure) => T): Record<Figure, T> {
  return Object.fromEntries(FIGURE_KEYS.map((figure) => [figure, valueFor(figure)])) as Record<Figure, T>;
}

/** Samples that could have gone either way. */
export const UNSETTLED = ['missing', 'truncated', 'unsure'] as const satisfies Outcome[];

export function isSettled({ outcome }: { outcome: string }): boolean {
  return !UNSETTLED.some((unsettled) => unsettled === outcome);
}

/**
 * Each puzzle's own rate, by its unit. As scored, missing samples are left out and other unsettled ones are no hits.
 * With `unsettledAs`, all of them count as that, which bounds the figure.
 */
export function ratesOf(
  samples: readonly Sample[],
  figure: Figure,
  unsettledAs?: 'hits' | 'misses',
): Map<string, number> {
  const { on, hit } = FIGURES[figure];
  const counted = samples.filter(({ kind, outcome }) => kind === on && (unsettledAs || outcome !== 'missing'));
  return ratesByUnit(counted, (sample) => (isSettled(sample) ? hit(sample) : unsettledAs === 'hits'));
}

/** Each pair's share of runs in which both twins passed. A run that lacks either reply is left out. */
export function pairRatesOf(samples: readonly Sample[], itemOf: (id: string) => Item): Map<string, number> {
  const ordinary = samples.filter((sample) => sample.case === sample.item && sample.outcome !== 'missing');
  const passed = new Map(ordinary.map(({ item, run, pass }) => [`${run} ${item}`, pass]));
  const twinPassed = ({ item, run }: Sample) => {
    const { twin } = itemOf(item);
    return twin === undefined ? undefined : passed.get(`${run} ${twin}`);
  };
  const paired = ordinary.filter((sample) => sample.kind === 'trap' && twinPassed(sample) !== undefined);
  return ratesByUnit(paired, (sample) => sample.pass && twinPassed(sample) === true);
}

function ratesByUnit(samples: readonly Sample[], hit: (sample: Sample) => boolean): Map<string, number> {
  const groups = [...groupBy(samples, ({ unit }) => unit)];
  return new Map(groups.map(([unit, group]) => [unit, sum(group.map((each) => Number(hit(each)))) / group.length]));
}
