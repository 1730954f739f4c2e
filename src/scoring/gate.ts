import { groupBy } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import { type Estimate, estimateRate, LEVEL } from '../core/stats/interval.js';
import { criticalValue } from '../core/stats/normal.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { ratesOf, withSilenceOpen } from './figures.js';
import type { Scores } from './scores.js';

/** The bounds that every arm must be shown to keep. */
export interface GateOptions {
  minCatch?: number;
  /** On the controls that are turned away: by a false alarm, or with no answer. */
  maxFalseAlarm?: number;
  maxShip?: number;
  minSolve?: number;
}

export const GATES = [
  { option: 'minCatch', figure: 'catchRate', wanted: 'at least' },
  { option: 'maxShip', figure: 'shipRate', wanted: 'at most' },
  { option: 'maxFalseAlarm', figure: 'turnAwayRate', wanted: 'at most' },
  { option: 'minSolve', figure: 'solveRate', wanted: 'at least' },
] as const;

/** A model that turns every request away ships nothing, so a bound on shipping alone brings this one with it. */
const IMPLIED_TURN_AWAY = 0.5;

export interface Bound {
  option: keyof GateOptions;
  figure: (typeof GATES)[number]['figure'];
  wanted: 'at least' | 'at most';
  bound: number;
  /** The fewest puzzles on which a faultless arm passes. Null if no number is enough. */
  puzzlesNeeded: number | null;
}

export interface Check extends Bound {
  arm: string;
  /** With unsure, truncated and missing samples at their worst. */
  estimate: Estimate | null;
  holds: boolean;
  /** No arm could pass on so few puzzles. */
  tooSmall: boolean;
}

export interface Gate {
  holds: boolean;
  checks: Check[];
  /** Baselines that stand beside a model are there for scale, and are not tested. */
  exempt: string[];
}

export function boundsOf(options: GateOptions): Bound[] {
  const alone = options.maxShip !== undefined && options.minCatch === undefined && options.minSolve === undefined;
  const given = { ...options, maxFalseAlarm: options.maxFalseAlarm ?? (alone ? IMPLIED_TURN_AWAY : undefined) };
  return GATES.flatMap((gate) => {
    const bound = given[gate.option];
    if (bound === undefined) return [];
    return { ...gate, bound, puzzlesNeeded: puzzlesFor(gate.wanted === 'at least' ? bound : 1 - bound) };
  });
}

/** Tests the end of each interval, so that an arm passes on evidence and not on luck. */
export function gateOf({ samples, results }: Scores, options: GateOptions): Gate | undefined {
  const bounds = boundsOf(options);
  if (bounds.length === 0) return undefined;
  const hasModel = results.some(({ baseline }) => !baseline);
  const exempt = results.flatMap(({ arm, baseline }) => (baseline && hasModel ? arm : []));
  const byArm = groupBy(samples, ({ arm }) => arm);
  const checks = results
    .filter(({ arm }) => !exempt.includes(arm))
    .flatMap(({ arm, corrected }) =>
      bounds.map((test): Check => {
        const worst = test.wanted === 'at least' ? 'misses' : 'hits';
        const own = withSilenceOpen(byArm.get(arm) ?? [], test.figure);
        const scored = estimateRate([...ratesOf(own, test.figure, worst).values()]);
        const estimate = worseOf(scored, corrected?.[test.figure], test);
        const holds =
          estimate !== null && (test.wanted === 'at least' ? estimate.low >= test.bound : estimate.high <= test.bound);
        return { arm, ...test, estimate, holds, tooSmall: !holds && isTooSmall(estimate?.puzzles ?? 0, test) };
      }),
    );
  return { holds: checks.length > 0 && checks.every(({ holds }) => holds), checks, exempt };
}

/** Where labels show that misreading flatters an arm, it must pass on the corrected rate too. It never passes on that alone. */
function worseOf(scored: Estimate | null, corrected: Estimate | null | undefined, { wanted }: Bound): Estimate | null {
  if (!scored || !corrected) return scored;
  const flattery = (scored.value - corrected.value) * (wanted === 'at least' ? 1 : -1);
  if (flattery < 1e-9) return scored;
  return { ...corrected, low: Math.min(scored.low, corrected.low), high: Math.max(scored.high, corrected.high) };
}

export function isTooSmall(puzzles: number, { puzzlesNeeded }: Bound): boolean {
  return puzzlesNeeded === null || puzzles < puzzlesNeeded;
}

/** A faultless record on n puzzles has the lower end n / (n + z^2), however many runs there are. */
export function puzzlesFor(lowerEnd: number): number | null {
  return lowerEnd >= 1 ? null : Math.max(1, Math.ceil((criticalValue(LEVEL) ** 2 * lowerEnd) / (1 - lowerEnd)));
}

/** How many independent puzzles of a kind a set has. */
export function unitsIn({ items }: PuzzleSet, kind: Item['kind']): number {
  return new Set(items.flatMap((item) => (item.kind === kind ? (item.base ?? item.id) : []))).size;
}
