import { at, groupBy, sum } from '../../core/lists.js';
import { type Difference, pairedDifference } from '../../core/stats/difference.js';
import { type Estimate, estimateMean, LEVEL } from '../../core/stats/interval.js';
import { criticalValue } from '../../core/stats/normal.js';
import { Tally } from '../../core/stats/tally.js';
import type { Observation } from './observation.js';

/** Says whether an observation is a hit, or leaves it out of the count. */
export type Test = (observation: Observation) => boolean | undefined;

/** One case's share of hits, with any one of its observations to say which case it is. */
export interface CaseRate {
  of: Observation;
  rate: number;
}

export function caseRates(observations: readonly Observation[], test: Test): CaseRate[] {
  const counted = observations.filter((each) => test(each) !== undefined);
  return Array.from(groupBy(counted, (each) => each.case).values(), (group) => ({
    of: at(group, 0),
    rate: group.filter(test).length / group.length,
  }));
}

/**
 * The weighted mean over cases. Cases of one unit are not independent, so the interval rests on
 * the units, and on fewer of them where their weights differ (Kish's effective sample size).
 */
export function meanOverCases(rates: CaseRate[], weightOf = (_: Observation) => 1): Estimate | null {
  const units = Array.from(groupBy(rates, ({ of }) => of.unit).values(), (group) => {
    const weight = sum(group.map(({ of }) => weightOf(of)));
    return { weight, rate: sum(group.map(({ of, rate }) => weightOf(of) * rate)) / weight };
  });
  if (units.length === 0) return null;
  const effective = sum(units.map(({ weight }) => weight)) ** 2 / sum(units.map(({ weight }) => weight ** 2));
  const tally = new Tally();
  for (const { rate, weight } of units) tally.add(rate, weight);
  const z = criticalValue(LEVEL) * Math.sqrt(tally.size / effective);
  return { ...estimateMean(tally, [0, 1], z), puzzles: units.length };
}

/** The first rates minus the second, over the cases that have both, paired by unit. */
export function differenceOverCases(first: CaseRate[], second: CaseRate[]): Difference | null {
  const others = new Map(second.map(({ of, rate }) => [of.case, rate]));
  const gaps = first.flatMap(({ of, rate }) => {
    const other = others.get(of.case);
    return other === undefined ? [] : { unit: of.unit, gap: rate - other };
  });
  const units = [...groupBy(gaps, ({ unit }) => unit).values()];
  return pairedDifference(units.map((group) => sum(group.map(({ gap }) => gap)) / group.length));
}
