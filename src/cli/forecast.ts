import { counted } from '../core/text.js';
import { dollars } from '../models/cost.js';
import { table, wrap } from '../output/layout.js';
import type { Forecast } from '../runs/forecast.js';
import type { DryRun } from '../tasks/run.js';
import { judgeForecast } from './judge.js';
import type { Exit } from './output.js';
import { EXIT, printResult } from './output.js';

const BASES: Record<Forecast['basis'], string> = {
  'stored replies': 'the mean so far',
  'token cap': 'the cap',
  assumed: 'a guess',
  baseline: 'no model',
};

export function printDryRun(dry: DryRun, options: { json?: boolean }): Exit {
  printResult(options, dry, () => describeForecast(dry) + judgeForecast(dry.judgeCalls));
  return EXIT.done;
}

function describeForecast({ arms, cost, ...total }: DryRun): string {
  const calls = counted(total.calls, 'call');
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
