import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import { POWER } from '../core/stats/power.js';
import { counted } from '../core/text.js';
import { DEFAULTS } from '../runs/runner.js';
import { ratesOf } from '../scoring/figures.js';
import { type Sample, samplesOf } from '../scoring/sample.js';
import { describePlan, plan, type Question, USUAL } from '../studies/plan.js';
import { openPuzzleRun } from '../tasks/open.js';
import { share, wholeNumber } from './options.js';
import { printResult, warn } from './output.js';

interface Options extends Omit<Question, 'pilot'> {
  pilot?: string;
  json?: boolean;
}

const SMALL_PILOT = 20;

export function define(command: Command): void {
  command
    .option('--difference <share>', 'the difference in catch rates to detect, such as 10%', share)
    .option('--max-false-alarm <share>', 'the rate that false alarms must be shown to lie below', share)
    .option('--runs <n>', 'how many times each item will be asked', wholeNumber(1, 20), DEFAULTS.runs)
    .option('--power <share>', 'how often the experiment should succeed', power, POWER)
    .option('--arms <n>', 'how many models or prompts will be compared', wholeNumber(2, 100), 2)
    .option('--json', 'print the sizes as JSON')
    .optionsGroup('What to assume:')
    .option('--pilot <run>', 'take the three below from a run, or from one arm of it as RUN:ARM')
    .option('--catch-rate <share>', "the weaker arm's (default: the hardest case, near 50%)", share)
    .option('--false-alarm-rate <share>', 'the true rate (default: 0)', share)
    .option('--correlation <share>', `between runs of one puzzle (default: ${USUAL.correlation})`, share)
    .action(async (options: Options) => {
      const planned = plan({ ...options, pilot: options.pilot === undefined ? undefined : await pilot(options.pilot) });
      printResult(options, planned, () => describePlan(planned));
    });
}

async function pilot(address: string): Promise<Sample[]> {
  const { run } = await openPuzzleRun(address);
  if (run.task !== 'traps') throw new InputError(`${address} is a strain run, and a pilot must be an ordinary one.`);
  if (run.arms.length > 1) {
    throw new InputError(`${address} has several arms. Choose one, as in --pilot ${address}:${at(run.arms, 0).name}`);
  }
  const samples = samplesOf(run);
  const size = Math.max(...(['catchRate', 'falseAlarmRate'] as const).map((figure) => ratesOf(samples, figure).size));
  if (size < SMALL_PILOT)
    warn(`the pilot has at most ${counted(size, 'puzzle')} of a kind, so the sizes could be far off.`);
  return samples;
}

function power(text: string): number {
  const chance = share(text);
  if (chance >= 0.5 && chance <= 0.99) return chance;
  throw new InvalidArgumentError('Give a share from 50% to 99%.');
}
