import { sum } from '../core/lists.js';
import { estimateMean } from '../core/stats/interval.js';
import { type Draw, isShown, POWER, sizeFor } from '../core/stats/power.js';
import type { Tally } from '../core/stats/tally.js';
import { differencesOf, leaning } from '../scoring/contrast.js';
import { FIGURES, type Figure } from '../scoring/figures.js';
import type { ArmPair, Comparison } from './compare.js';
import { type Deciding, leastGain, solvesFewer } from './verdict.js';

/** A smaller difference is not worth chasing, so the puzzles are counted for one of this size. */
const LEAST_WORTH_SHOWING = 0.05;

/** What would settle an open verdict. */
export interface Further {
  kind: 'trap' | 'control';
  /** Beyond those already run. Null if even MOST_PUZZLES would not do. */
  puzzles: number | null;
  /** The true difference that this assumes. */
  difference: number;
}

interface Terms {
  unpaired: boolean;
  margin: number;
  /** In Holm's family. */
  tests: number;
}

/** Simulates larger experiments on puzzles like those seen. Null where more puzzles are not what is lacking. */
export function furtherFor({ ground, aim, differences }: Comparison, pair: ArmPair, terms: Terms): Further | null {
  if (solvesFewer(differences)) return null;
  const shown = (tally: Tally) => isShown(tally, terms.tests);
  const withinMargin = (figure: Deciding) =>
    grow(
      pair,
      figure,
      terms,
      (tally) => leastGain(estimateMean(tally, [-1, 1]), figure) > -terms.margin || shown(tally),
    );
  switch (ground) {
    case 'alarms-open':
      return withinMargin('turnAwayRate');
    case 'catches-open':
      return withinMargin(aim);
    case 'no-difference':
      return grow(pair, differences[aim] ? aim : 'turnAwayRate', terms, shown, LEAST_WORTH_SHOWING);
    default:
      return null;
  }
}

function grow(
  pair: ArmPair,
  figure: Figure,
  terms: Terms,
  settles: (tally: Tally) => boolean,
  least = 0,
): Further | null {
  const rates = leaning(...pair, figure, 'scored');
  // Unpaired arms are drawn apart. Paired ones give one list of differences, with nothing to take away.
  const [a, b] = terms.unpaired ? [[...rates[0].values()], [...rates[1].values()]] : [[0], differencesOf(rates)];
  if (a.length === 0 || b.length === 0) return null;
  const seen = sum(b) / b.length - sum(a) / a.length;
  const sign = seen < 0 ? -1 : 1;
  // Flipping this share of the puzzles outright lifts the mean to the least difference.
  const flipped = Math.max(0, (least - Math.abs(seen)) / (1 - Math.abs(seen))) || 0;
  const draw: Draw = (random) => (random.chance(flipped) ? sign : random.pick(b) - random.pick(a));
  const had = terms.unpaired ? Math.min(a.length, b.length) : b.length;
  const size = sizeFor(draw, settles, POWER, had + 1);
  return {
    kind: FIGURES[figure].on,
    puzzles: size && size.puzzles - had,
    difference: sign * Math.max(least, Math.abs(seen)),
  };
}
