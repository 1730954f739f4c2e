import type { Command } from 'commander';
import { DEFAULTS } from '../runs/runner.js';
import type { TrapOptions } from '../tasks/traps/run.js';
import type { ModelFlags } from './models.js';
import { addDeploymentOption } from './models.js';
import { wholeNumber } from './options.js';

export interface ExperimentFlags extends ModelFlags, Omit<TrapOptions, 'model'> {
  json?: boolean;
}

/** What to ask and where to keep it, for `run` and `batch export`. */
export function addExperimentOptions(command: Command): Command {
  command
    .argument('[set]', 'the set to run, or an experiment file that names one')
    .option('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--runs <n>', `how many times to ask each item (default: ${DEFAULTS.runs})`, wholeNumber(1, 1000))
    .option(
      '--prompt <prompt...>',
      'system messages: plain (the default), stop-on-conflict, another built-in or a file',
    )
    .option('--experiment <file>', 'a YAML file of models, prompts, deployments and temperatures')
    .option('--shard <i/n>', 'only the i-th of n parts; give each its own --out')
    .option('--force', 'include calls that await the results of a batch');
  return addDeploymentOption(command);
}
