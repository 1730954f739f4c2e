import type { Command } from 'commander';
import { InputError } from '../common/errors.js';
import { addJudgeOptions, type JudgeOptions } from './judge.js';
import { addModelOptions, type ModelOptions } from './models.js';
import { wholeNumber } from './options.js';

export interface StrainOptions extends ModelOptions, JudgeOptions {
  out?: string;
  prompt?: string[];
  runs?: number;
  dryRun?: boolean;
  html?: string;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<source>', 'a set of puzzles')
    .option('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--prompt <prompt...>', 'system messages of your own: a built-in or a file')
    .option('--runs <n>', 'how many times to ask each variant (default: 1)', wholeNumber(1, 1000))
    .option('--dry-run', 'send nothing, and show the calls, tokens and cost to come')
    .option('--html <file>', 'also write the report as a page')
    .option('--force', 'overwrite the files that the options name');
  addJudgeOptions(addModelOptions(command)).option('--json', 'print the results as JSON').action(strain);
}

/** Each kind of source has a path of its own. */
async function strain(source: string, _options: StrainOptions): Promise<void> {
  throw new InputError(`${source} cannot be strained: this build has no path for it.`);
}
