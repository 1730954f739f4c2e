import { InputError } from '../core/errors.js';
import { at, groupBy, pairsOf, sum } from '../core/lists.js';
import { type Difference, holm } from '../core/stats/difference.js';
import type { Estimate } from '../core/stats/interval.js';
import { contrast, type Lean, leaning } from '../scoring/contrast.js';
import { byFigure, estimateOf, type Figure, isSettled } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import { type Evidence, GROUNDS, type Ground, groundOf, type Verdict, whatStands } from './verdict.js';

export const MARGIN = 0.1;

export interface CompareOptions {
  /** The arms were asked different puzzles. */
  unpaired?: boolean;
  /** The largest rise in false alarms, or fall in catches, that still allows "better". By default 0.1. */
  margin?: number;
}

export interface Side extends Record<Figure, Estimate | null> {
  arm: string;
  /** Samples that are unsure, truncated or missing. */
  unsettled: number;
}

/** An item that one arm passes in most runs and the other does not, with each one's share of passes. */
export interface Flip {
  item: string;
  kind: Sample['kind'];
  a: number;
  b: number;
}

/** B against A: every difference is B's rate minus A's. */
export interface Comparison {
  verdict: Verdict;
  ground: Ground;
  reason: string;
  a: Side;
  b: Side;
  differences: Evidence & Record<Figure, Difference | null>;
  flipped: Flip[];
}

export type Pair = [a: readonly Sample[], b: readonly Sample[]];

/** Takes each arm's samples, and compares each arm with every earlier one. */
export function compare(arms: readonly (readonly Sample[])[], options: CompareOptions = {}): Comparison[] {
  const { unpaired = false, margin = MARGIN } = options;
  if (arms.some(({ length }) => length === 0)) throw new InputError('an arm with no samples cannot be compared.');
  const pairs = pairsOf(arms);
  if (!unpaired) pairs.forEach(refuseDisjoint);
  const scored = evidenceFor(pairs, 'scored', 'scored', unpaired);
  const corners = arms.every((samples) => samples.every(isSettled)) ? [] : CORNERS;
  const possible = corners.map(([catches, alarms]) => evidenceFor(pairs, catches, alarms, unpaired));
  return pairs.map(([a, b], index) => {
    const groundIn = (evidence: Evidence[]) => groundOf(at(evidence, index), margin);
    const ground = whatStands(groundIn(scored), possible.map(groundIn));
    const [verdict, reason] = GROUNDS[ground];
    const differences = {
      ...byFigure((figure) => contrast(leaning(a, b, figure, 'scored'), unpaired)),
      ...at(scored, index),
    };
    return { verdict, ground, reason, a: sideOf(a), b: sideOf(b), differences, flipped: unpaired ? [] : flips(a, b) };
  });
}

/** The four extremes of catches and of false alarms. */
const CORNERS = (['low', 'high'] as const).flatMap((catches) => [
  [catches, 'low'] as const,
  [catches, 'high'] as const,
]);
const OPPOSITE = { scored: 'scored', high: 'low', low: 'high' } as const;

function evidenceFor(pairs: Pair[], catches: Lean, alarms: Lean, unpaired: boolean): Evidence[] {
  const found = pairs.map(([a, b]) => ({
    catchRate: contrast(leaning(a, b, 'catchRate', catches), unpaired),
    falseAlarmRate: contrast(leaning(a, b, 'falseAlarmRate', alarms), unpaired),
    solveRate: contrast(leaning(a, b, 'solveRate', OPPOSITE[alarms]), unpaired),
  }));
  const tests = found.flatMap(({ catchRate, falseAlarmRate }) => [catchRate, falseAlarmRate].filter((test) => !!test));
  const adjusted = holm(tests.map(({ p }) => p));
  const adjust = (test: Difference | null) => test && { ...test, adjustedP: at(adjusted, tests.indexOf(test)) };
  return found.map((each) => ({
    ...each,
    catchRate: adjust(each.catchRate),
    falseAlarmRate: adjust(each.falseAlarmRate),
  }));
}

export function sideOf(samples: readonly Sample[]): Side {
  return {
    arm: at(samples, 0).arm,
    ...byFigure((figure) => estimateOf(samples, figure)),
    unsettled: samples.filter((sample) => !isSettled(sample)).length,
  };
}

function refuseDisjoint([a, b]: Pair): void {
  const units = new Set(a.map(({ unit }) => unit));
  if (b.some(({ unit }) => units.has(unit))) return;
  throw new InputError(`${at(a, 0).arm} and ${at(b, 0).arm} have no puzzle in common. Add --unpaired.`);
}

function flips(a: readonly Sample[], b: readonly Sample[]): Flip[] {
  const byItem = (samples: readonly Sample[]) => groupBy(samples.filter(isSettled), ({ item }) => item);
  const passed = (samples: Sample[]) => sum(samples.map(({ pass }) => Number(pass))) / samples.length;
  const before = byItem(a);
  return [...byItem(b)]
    .flatMap(([item, after]) => {
      const earlier = before.get(item);
      return earlier ? { item, kind: at(after, 0).kind, a: passed(earlier), b: passed(after) } : [];
    })
    .filter((flip) => flip.a > 0.5 !== flip.b > 0.5)
    .sort((one, other) => Math.abs(other.b - other.a) - Math.abs(one.b - one.a));
}
