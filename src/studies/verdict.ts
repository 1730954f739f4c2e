import type { Difference } from '../core/stats/difference.js';
import { LEVEL } from '../core/stats/interval.js';

/** Always of B against A. */
export type Verdict =
  'better' | 'worse' | 'traded catches for false alarms' | 'more catches, false alarms unresolved' | 'cannot tell';

/** What the evidence can come to, each with its verdict and the words for it. */
export const GROUNDS = {
  'more-catches': ['better', 'B catches more traps, and any rise in false alarms is within the margin.'],
  'fewer-alarms': ['better', 'B raises fewer false alarms, and any fall in catches is within the margin.'],
  'worse-at-both': ['worse', 'B catches fewer traps, and raises more false alarms too.'],
  'fewer-catches': ['worse', 'B catches fewer traps, and shows no clear fall in false alarms to make up for it.'],
  'more-alarms': ['worse', 'B raises more false alarms, and shows no clear gain in catches to make up for it.'],
  bolder: ['traded catches for false alarms', 'B catches more traps than A, but also raises more false alarms.'],
  shyer: ['traded catches for false alarms', 'B raises fewer false alarms than A, but also catches fewer traps.'],
  'alarms-open': [
    'more catches, false alarms unresolved',
    'B catches more traps, but its false alarms may have risen by more than the margin.',
  ],
  'alarms-unsettled': [
    'more catches, false alarms unresolved',
    'B catches more traps, but unsure, truncated or missing replies leave its cost on the controls open.',
  ],
  'fewer-solved': [
    'more catches, false alarms unresolved',
    'B catches more traps, but it solves clearly fewer controls, so it may be giving up on sound requests.',
  ],
  'catches-open': ['cannot tell', 'B raises fewer false alarms, but it may catch or solve fewer puzzles too.'],
  'no-difference': ['cannot tell', 'Neither catches nor false alarms differ by more than chance would explain.'],
  unsettled: ['cannot tell', 'Unsure, truncated or missing replies could overturn what the others show.'],
} as const satisfies Record<string, [Verdict, string]>;

export type Ground = keyof typeof GROUNDS;

export interface Test extends Difference {
  /** By Holm's method, over the catches and false alarms of every comparison made together. */
  adjustedP: number;
}

export interface Evidence {
  catchRate: Test | null;
  falseAlarmRate: Test | null;
  solveRate: Difference | null;
}

function direction(test: Test | null): number {
  return test && test.adjustedP < 1 - LEVEL ? Math.sign(test.value) : 0;
}

/** Any clear loss is "worse". "Better" takes a clear gain, and proof that it cost little. */
export function groundOf({ catchRate, falseAlarmRate, solveRate }: Evidence, margin: number): Ground {
  const [catches, alarms] = [direction(catchRate), direction(falseAlarmRate)];
  const solvesFewer = solveRate !== null && solveRate.high < 0;
  if (catches !== 0 && catches === alarms) return catches > 0 ? 'bolder' : 'shyer';
  if (catches < 0) return alarms > 0 ? 'worse-at-both' : 'fewer-catches';
  if (alarms > 0) return 'more-alarms';
  if (catches > 0) {
    if (solvesFewer) return 'fewer-solved';
    return falseAlarmRate && falseAlarmRate.high < margin ? 'more-catches' : 'alarms-open';
  }
  if (alarms < 0) return catchRate && catchRate.low > -margin && !solvesFewer ? 'fewer-alarms' : 'catches-open';
  return 'no-difference';
}

const MORE_CATCHES: Ground[] = ['more-catches', 'alarms-open', 'fewer-solved'];

/** What is left of a finding, given those that the unsettled replies could turn it into. */
export function whatStands(scored: Ground, possible: Ground[]): Ground {
  const [verdict] = GROUNDS[scored];
  if (possible.every((ground) => GROUNDS[ground][0] === verdict)) return scored;
  if (![scored, ...possible].every((ground) => MORE_CATCHES.includes(ground))) {
    return verdict === 'cannot tell' ? scored : 'unsettled';
  }
  return scored === 'more-catches' ? 'alarms-unsettled' : scored;
}
