import { type Command, InvalidArgumentError } from 'commander';
import { POWER } from '../core/stats/power.js';
import { textOf } from '../output/terminal.js';
import { DEFAULTS } from '../runs/runner.js';
import { type PlanOptions, plan, planBlocks, USUAL } from '../studies/plan.js';
import { share, wholeNumber } from './options.js';
import { printResult } from './output.js';
import { TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .option('--difference <share>', 'the difference in catch rates to detect, such as 10%', share)
    .option('--max-false-alarm <share>', 'the bound on controls with a false alarm or no answer', share)
    .option('--runs <n>', 'how many times each item will be asked', wholeNumber(1, 20), DEFAULTS.runs)
    .option('--power <share>', 'how often the experiment should succeed', power, POWER)
    .option('--arms <n>', 'how many models or prompts will be compared', wholeNumber(2, 100), 2)
    .option('--json', 'print the sizes as JSON')
    .optionsGroup('What to assume:')
    .option('--pilot <run>', 'take the three below from a run, or from one arm of it as RUN:ARM')
    .option('--catch-rate <share>', "the weaker arm's (default: the hardest case, near 50%)", share)
    .option('--false-alarm-rate <share>', 'the true share of such controls (default: 0)', share)
    .option('--correlation <share>', `between runs of one puzzle (default: ${USUAL.correlation})`, share)
    .action(async (flags: PlanOptions & { json?: boolean }) => {
      const planned = await plan({ ...flags, ...TELLING });
      printResult(flags, planned, () => textOf(planBlocks(planned)));
    });
}

function power(text: string): number {
  const chance = share(text);
  if (chance >= 0.5 && chance <= 0.99) return chance;
  throw new InvalidArgumentError('Give a share from 50% to 99%.');
}
