import { type Command, InvalidArgumentError } from 'commander';
import { listOf } from '../core/text.js';
import { textOf } from '../output/terminal.js';
import { KNOB_NAMES } from '../studies/steps.js';
import { prepareSweep, SWEEP_DEFAULTS, type SweepOptions, sweep } from '../studies/sweep.js';
import { sweepBlocks } from '../studies/sweep-text.js';
import { withHeaders } from './models.js';
import { oneOf, several, share, wholeNumber } from './options.js';
import { addStudyOptions, printForecast, printStudy, type StudyFlags } from './study.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .option('--knob <name>', `what to climb: ${listOf(KNOB_NAMES, 'or')}`, oneOf(KNOB_NAMES), SWEEP_DEFAULTS.knob)
    .option('--steps <value...>', "the knob's values, as in 2,3,5 (default: five or six that span it)", several(step))
    .option('--pairs <n>', 'traps at each step, each with its twin', wholeNumber(1), SWEEP_DEFAULTS.pairs)
    .option('--threshold <share>', 'a model has broken when it is clearly below this', share, SWEEP_DEFAULTS.threshold)
    .option('--prompt <prompt...>', 'system messages: plain (the default), a built-in one or a file');
  addStudyOptions(command).action(climb);
}

async function climb(flags: SweepOptions & StudyFlags): Promise<void> {
  const options = withHeaders(flags);
  if (flags.dryRun) return printForecast(await prepareSweep({ ...options, ...TELLING }), flags);
  const swept = await resumable((hooks) => sweep({ ...options, ...hooks }));
  printStudy(swept, textOf(sweepBlocks(swept)), flags);
}

function step(text: string): number {
  if (text.endsWith('%')) return share(text);
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give numbers, as in 2,3,5.');
}
