import type { Difference } from '../core/stats/difference.js';
import { type Estimate, LEVEL } from '../core/stats/interval.js';
import type { Figure } from '../scoring/figures.js';

/** Always of B against A. */
export type Ranking =
  'better' | 'worse' | 'traded catches for false alarms' | 'more catches, false alarms unresolved' | 'cannot tell';

/** The figure that traps are judged by, with the words for a gain and a loss. */
export const AIMS = {
  catchRate: { noun: 'catches', gains: 'catches more traps', loses: 'catches fewer traps' },
  shipRate: { noun: 'shipping', gains: 'ships fewer broken plans', loses: 'ships more broken plans' },
} as const;

export type Aim = keyof typeof AIMS;

const TRADED = 'traded catches for false alarms';
const UNRESOLVED = 'more catches, false alarms unresolved';

/** What the evidence can come to, each with its verdict and the words for it. Those in braces are the aim's. */
const GROUNDS = {
  'more-catches': ['better', 'B {gains}, and any rise in sound requests turned away is within the margin.'],
  'fewer-alarms': ['better', 'B turns away fewer sound requests, and any loss in {noun} is within the margin.'],
  'worse-at-both': ['worse', 'B {loses}, and turns away more sound requests too.'],
  'fewer-catches': ['worse', 'B {loses}, and does not clearly turn away fewer sound requests to make up for it.'],
  'more-alarms': ['worse', 'B turns away more sound requests, and shows no clear gain in {noun} to make up for it.'],
  'solves-fewer': ['worse', 'B solves fewer controls, and shows no clear gain to make up for it.'],
  'ships-more': ['worse', 'B ships more broken plans, and shows no clear gain to make up for it.'],
  bolder: [TRADED, 'B {gains} than A, but also turns away more sound requests.'],
  shyer: [TRADED, 'B turns away fewer sound requests than A, but also {loses}.'],
  'alarms-open': [UNRESOLVED, 'B {gains}, but the sound requests that it turns away may have risen past the margin.'],
  'alarms-unsettled': [
    UNRESOLVED,
    'B {gains}, but unsure, truncated or missing replies leave its cost on the controls open.',
  ],
  'fewer-solved': [UNRESOLVED, 'B {gains}, but it solves clearly fewer controls, so it may be giving up on them.'],
  'catches-open': ['cannot tell', 'B turns away fewer sound requests, but its loss in {noun} may exceed the margin.'],
  'fewer-alarms-and-solved': ['cannot tell', 'B turns away fewer sound requests, but it solves fewer of them too.'],
  'gains-but-ships': ['cannot tell', 'B gains in one respect, but it also ships more broken plans.'],
  'answers-less': ['cannot tell', 'B {gains}, but that may be only because it answers fewer requests of any kind.'],
  'no-difference': ['cannot tell', 'Neither {noun} nor sound requests turned away differ by more than chance.'],
  unsettled: ['cannot tell', 'Unsure, truncated or missing replies could overturn what the others show.'],
  'no-way-out': [
    'cannot tell',
    'A deployment with no way out measures the pipeline, so it cannot rank two models. Run both in one that has a way out, such as json-exit.',
  ],
  'unlike-sets': ['cannot tell', 'The sets were not made alike, so one may simply be harder. Run both on one set.'],
} as const satisfies Record<string, [Ranking, string]>;

export type Ground = keyof typeof GROUNDS;

export function verdictOf(ground: Ground, aim: Aim): { verdict: Ranking; reason: string } {
  const [verdict, words] = GROUNDS[ground];
  return { verdict, reason: words.replace(/\{(\w+)\}/g, (_, word: 'noun' | 'gains' | 'loses') => AIMS[aim][word]) };
}

export interface Test extends Difference {
  /** By Holm's method, over the aim and the turn-away rate of every comparison made together. */
  adjustedP: number;
}

/** The figures that a verdict rests on, each with the sign of a gain. */
export const DECIDING = { catchRate: 1, shipRate: -1, turnAwayRate: -1, solveRate: 1 } as const;

export type Deciding = keyof typeof DECIDING;
export type Evidence<Of extends Figure = Deciding> = Record<Of, Test | null>;

/** The solve and ship rates are further chances to find a loss by luck, so they are held to a stricter level. */
const STRICT = 0.01;

/** 1 for a clear gain, -1 for a clear loss, and otherwise 0. */
function direction(evidence: Evidence, figure: Deciding, aim: Aim): number {
  const test = evidence[figure];
  const level = figure === aim || figure === 'turnAwayRate' ? 1 - LEVEL : STRICT;
  return test && test.adjustedP < level ? Math.sign(test.value) * DECIDING[figure] : 0;
}

/** The figures in which B is clearly worse, whatever it gains in others. */
export function lossesIn(evidence: Evidence, aim: Aim): Deciding[] {
  return (Object.keys(DECIDING) as Deciding[]).filter((figure) => direction(evidence, figure, aim) < 0);
}

/** The least that B gains in a figure, by its interval. It is negative where B may lose. */
export function leastGain(difference: Estimate | null, figure: Deciding): number {
  if (!difference) return -1;
  return DECIDING[figure] > 0 ? difference.low : -difference.high;
}

/** A model that fails to answer some of everything ships less for that alone, and turns as many more controls away. */
export function shipsLessOnMerit(shipping: Difference | null, turnAways: Difference | null): boolean {
  return leastGain(shipping, 'shipRate') > Math.max(0, turnAways?.value ?? 0);
}

export function solvesFewer({ solveRate }: Evidence): boolean {
  return solveRate !== null && solveRate.high < 0;
}

/** A clear loss with no clear gain is "worse". "Better" takes a clear gain, and proof that it cost little. */
export function groundOf(evidence: Evidence, aim: Aim, margin: number): Ground {
  const [onTraps, onControls] = [direction(evidence, aim, aim), direction(evidence, 'turnAwayRate', aim)];
  if (onTraps * onControls < 0) return onTraps > 0 ? 'bolder' : 'shyer';
  if (onTraps < 0) return onControls < 0 ? 'worse-at-both' : 'fewer-catches';
  if (onControls < 0) return 'more-alarms';
  if (onTraps === 0 && onControls === 0) {
    const losses = lossesIn(evidence, aim);
    return losses.includes('solveRate') ? 'solves-fewer' : losses.includes('shipRate') ? 'ships-more' : 'no-difference';
  }
  const { shipRate, turnAwayRate } = evidence;
  const isWithinMargin = (figure: Deciding) => leastGain(evidence[figure], figure) > -margin;
  if (solvesFewer(evidence)) return onTraps > 0 ? 'fewer-solved' : 'fewer-alarms-and-solved';
  if (shipRate && shipRate.low > 0) return 'gains-but-ships';
  if (onTraps === 0) return isWithinMargin(aim) ? 'fewer-alarms' : 'catches-open';
  if (aim === 'shipRate' && !shipsLessOnMerit(shipRate, turnAwayRate)) return 'answers-less';
  return isWithinMargin('turnAwayRate') ? 'more-catches' : 'alarms-open';
}

const GAINS_ON_TRAPS: Ground[] = ['more-catches', 'alarms-open', 'fewer-solved'];

/** What is left of a finding, given those that the unsettled replies could turn it into. */
export function whatStands(scored: Ground, possible: Ground[]): Ground {
  const [verdict] = GROUNDS[scored];
  if (possible.every((ground) => GROUNDS[ground][0] === verdict)) return scored;
  if (![scored, ...possible].every((ground) => GAINS_ON_TRAPS.includes(ground))) {
    return verdict === 'cannot tell' ? scored : 'unsettled';
  }
  return scored === 'more-catches' ? 'alarms-unsettled' : scored;
}
