import { InputError } from '../core/errors.js';
import { at, groupBy, pairsOf, sum } from '../core/lists.js';
import { type Difference, holm } from '../core/stats/difference.js';
import type { Estimate } from '../core/stats/interval.js';
import { contrast, type Lean, leaning } from '../scoring/contrast.js';
import { byFigure, estimateOf, FIGURE_KEYS, FIGURES, type Figure, isSettled } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import type { Aim, Deciding, Evidence, Ground, Ranking } from './verdict.js';
import { DECIDING, groundOf, lossesIn, verdictOf, whatStands } from './verdict.js';

export const MARGIN = 0.1;

export interface CompareOptions {
  /** The arms were asked different puzzles. */
  unpaired?: boolean;
  /** The largest rise in controls turned away, or loss on the traps, that still allows "better". By default 0.1. */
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
  verdict: Ranking;
  ground: Ground;
  reason: string;
  /** What the traps are judged by: shipping where either arm has no way out, and otherwise catches. */
  aim: Aim;
  /** The figures in which B is clearly worse as scored, whatever it gains in others. Null if the two cannot be ranked. */
  losses: Deciding[] | null;
  a: Side;
  b: Side;
  differences: Evidence<Figure>;
  flipped: Flip[];
}

export type ArmPair = [a: readonly Sample[], b: readonly Sample[]];

/** How unsettled replies are counted on each kind: as scored, or so as to make B look its best or its worst. */
type View = Record<Sample['kind'], 'scored' | 'best' | 'worst'>;

const EXTREMES = ['best', 'worst'] as const;
const CORNERS = EXTREMES.flatMap((trap) => EXTREMES.map((control): View => ({ trap, control })));

/**
 * Takes each arm's samples, and compares each arm with every earlier one. `areUnlike` tells whether the sets of a pair
 * were made in different ways, which their samples do not show.
 */
export function compare(
  arms: readonly (readonly Sample[])[],
  { unpaired = false, margin = MARGIN }: CompareOptions = {},
  areUnlike: (index: number) => boolean = () => false,
): Comparison[] {
  if (arms.some(({ length }) => length === 0)) throw new InputError('an arm with no samples cannot be compared.');
  const pairs = pairsOf(arms);
  if (!unpaired) pairs.forEach(refuseDisjoint);
  const scored = evidenceFor(pairs, FIGURE_KEYS, { trap: 'scored', control: 'scored' }, unpaired);
  const corners = arms.every((samples) => samples.every(isSettled)) ? [] : CORNERS;
  const possible = corners.map((view) => evidenceFor(pairs, Object.keys(DECIDING) as Deciding[], view, unpaired));
  return pairs.map(([a, b], index) => {
    const aim = aimOf([a, b]);
    const differences = at(scored, index);
    const ranksModelsOnPipeline = aim === 'shipRate' && at(a, 0).model !== at(b, 0).model;
    const obstacle = ranksModelsOnPipeline ? 'no-way-out' : areUnlike(index) ? 'unlike-sets' : undefined;
    const groundIn = (evidence: Evidence[]) => groundOf(at(evidence, index), aim, margin);
    const ground = obstacle ?? whatStands(groundIn(scored), possible.map(groundIn));
    return {
      ...verdictOf(ground, aim),
      ground,
      aim,
      losses: obstacle ? null : lossesIn(differences, aim),
      a: sideOf(a),
      b: sideOf(b),
      differences,
      flipped: unpaired ? [] : flips(a, b),
    };
  });
}

function aimOf(pair: ArmPair): Aim {
  return pair.some((samples) => at(samples, 0).wayOut === false) ? 'shipRate' : 'catchRate';
}

/** Holm's family is each pair's aim and turn-away rate. Another figure is adjusted in the place of its kind's. */
function evidenceFor<Of extends Figure>(
  pairs: ArmPair[],
  figures: Of[],
  view: View,
  unpaired: boolean,
): Evidence<Of>[] {
  const found = pairs.map((pair) => {
    const measure = (figure: Figure) => contrast(leaning(...pair, figure, leanOf(figure, view)), unpaired);
    const all = new Map<Figure, Difference | null>(figures.map((figure) => [figure, measure(figure)]));
    return { all, trap: all.get(aimOf(pair)), control: all.get('turnAwayRate') };
  });
  const family = found.flatMap(({ trap, control }) => [trap, control]).filter((test) => !!test);
  return found.map((each) => {
    const tests = Array.from(each.all, ([figure, test]) => {
      const others = family.filter((member) => member !== each[FIGURES[figure].on]);
      return [figure, test && { ...test, adjustedP: at(holm([test, ...others].map(({ p }) => p)), 0) }];
    });
    return Object.fromEntries(tests);
  });
}

function leanOf(figure: Figure, view: View): Lean {
  const wanted = view[FIGURES[figure].on];
  if (wanted === 'scored') return wanted;
  return DECIDING[figure as Deciding] > 0 === (wanted === 'best') ? 'high' : 'low';
}

export function sideOf(samples: readonly Sample[]): Side {
  return {
    arm: at(samples, 0).arm,
    ...byFigure((figure) => estimateOf(samples, figure)),
    unsettled: samples.filter((sample) => !isSettled(sample)).length,
  };
}

function refuseDisjoint([a, b]: ArmPair): void {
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
