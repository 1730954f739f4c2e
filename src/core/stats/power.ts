import { sum } from '../lists.js';
import { Random } from '../random.js';
import { pairedP } from './difference.js';
import { estimateMean, LEVEL } from './interval.js';
import { Tally } from './tally.js';

export const POWER = 0.8;
export const MOST_PUZZLES = 10_000;
const TRIALS = 2000;
/** From one size tried to the next. */
const GROWTH = 1.03;

/** Gives one imagined puzzle's rate, or its difference of two rates. */
export type Draw = (random: Random) => number;

/** How a responder behaves. At a correlation of 1 a puzzle's runs all agree, and at 0 they are independent. */
export interface Behaviour {
  rate: number;
  correlation: number;
  runs: number;
}

export interface Size {
  puzzles: number;
  /** The share of simulated experiments of that size that succeeded. */
  power: number;
}

/** Runs of a puzzle whose own rate comes from a beta distribution. Pólya's urn gives them without drawing the rate. */
function drawRate({ rate, correlation, runs }: Behaviour, random: Random): number {
  let hits = Number(random.chance(rate));
  for (let run = 1; run < runs; run++) {
    const weight = 1 - correlation;
    if (random.chance((rate * weight + hits * correlation) / (weight + run * correlation))) hits++;
  }
  return hits / runs;
}

/** The fewest puzzles with which an experiment succeeds that often, or null if it takes more than MOST_PUZZLES. */
export function sizeFor(draw: Draw, succeeds: (tally: Tally) => boolean, power = POWER, from = 1): Size | null {
  const random = new Random('size');
  const trials = Array.from({ length: TRIALS }, () => new Tally());
  // Two standard errors to spare, or the search would stop at the first size that was lucky.
  const allowed = TRIALS * (1 - power) - 2 * Math.sqrt(TRIALS * power * (1 - power));
  for (let puzzles = from; puzzles <= MOST_PUZZLES; puzzles = Math.max(puzzles + 1, Math.floor(puzzles * GROWTH))) {
    let failures = 0;
    for (const tally of trials) {
      while (tally.size < puzzles) tally.add(draw(random));
      if (!succeeds(tally) && ++failures > allowed) break;
    }
    if (failures <= allowed) return { puzzles, power: 1 - failures / TRIALS };
  }
  return null;
}

/** Whether a difference would be the first to pass Holm's adjustment, in a family of that many tests. */
export function isShown(differences: Tally, tests: number): boolean {
  return pairedP(differences) * tests < 1 - LEVEL;
}

/** For a rise above `weaker`. The two are taken to find different puzzles hard, which is the costlier case. */
export function sizeToDetect(weaker: Behaviour, difference: number, tests: number, power?: number): Size | null {
  const stronger = { ...weaker, rate: weaker.rate + difference };
  const draw: Draw = (random) => drawRate(stronger, random) - drawRate(weaker, random);
  return sizeFor(draw, (tally) => tally.total > 0 && isShown(tally, tests), power);
}

/** For the upper end of a rate's interval to lie within a bound. */
export function sizeToBound(behaviour: Behaviour, bound: number, power?: number): Size | null {
  const draw: Draw = (random) => drawRate(behaviour, random);
  return sizeFor(draw, (tally) => estimateMean(tally, [0, 1]).high <= bound, power);
}

/** The correlation between runs of one puzzle. Null if no puzzle has two runs, or all runs went the same way. */
export function correlationOf(puzzles: readonly { hits: number; runs: number }[]): number | null {
  const repeated = puzzles.filter(({ runs }) => runs > 1);
  const rate = sum(repeated.map(({ hits, runs }) => hits / runs)) / repeated.length;
  if (!(rate > 0 && rate < 1)) return null;
  const both = sum(repeated.map(({ hits, runs }) => (hits * (hits - 1)) / (runs * (runs - 1)))) / repeated.length;
  return Math.min(1, Math.max(0, (both - rate ** 2) / (rate * (1 - rate))));
}
