import { sum } from '../../../core/lists.js';
import { counted } from '../../../core/text.js';
import { dollars } from '../../../models/cost.js';
import { table, wrap } from '../../../output/layout.js';
import type { Forecast } from '../../../runs/forecast.js';

const BASES: Record<Forecast['basis'], string> = {
  'stored replies': 'the mean so far',
  'token cap': 'the cap',
  assumed: 'a guess',
  baseline: 'no model',
};

/** Null if an arm has no price. */
export function totalCost(arms: Forecast[]): number | null {
  return arms.some(({ cost }) => cost === null) ? null : sum(arms.map(({ cost }) => cost ?? 0));
}

export function describeForecast(arms: Forecast[]): string {
  const cost = totalCost(arms);
  const calls = counted(sum(arms.map((arm) => arm.calls)), 'call');
  const rows = arms.map((arm) => [
    arm.arm,
    ...[arm.calls, arm.input, arm.output].map((count) => count.toLocaleString('en-US')),
    arm.cost === null ? '-' : dollars(arm.cost),
    `${arm.replyTokens.toLocaleString('en-US')} (${BASES[arm.basis]})`,
  ]);
  const caveat = 'Tokens are estimated at four characters each. A reasoning model may use many times the guess.';
  return [
    `Nothing was sent. The run would make ${calls}${cost === null ? '' : `, for about ${dollars(cost)}`}.`,
    '',
    ...table([['', 'Calls', 'Tokens in', 'Tokens out', 'Cost', 'Tokens a reply'], ...rows]),
    '',
    ...wrap(cost === null ? `${caveat} For the cost, add --price IN,OUT in dollars a million tokens.` : caveat),
  ].join('\n');
}
