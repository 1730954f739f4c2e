import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { readSet } from '../puzzles/sets/store.js';
import type { Experiment } from '../runs/experiment.js';
import type { Plan } from '../runs/plan.js';
import { loadPrompt } from '../runs/prompts.js';
import { DEFAULTS, planOf } from '../runs/runner.js';
import { parseShard } from '../runs/shards.js';
import { entriesOf, type ModelOptions, settingsAndAccess } from './models.js';
import { wholeNumber } from './options.js';

export interface ExperimentOptions extends ModelOptions {
  experiment?: string;
  prompt?: string[];
  out?: string;
  runs?: number;
  shard?: string;
  force?: boolean;
}

/** What to ask and where to keep it, for `run` and `batch export`. */
export function addExperimentOptions(command: Command): Command {
  return command
    .argument('[set]', 'the set to run, or an experiment file that names one')
    .option('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--runs <n>', `how many times to ask each item (default: ${DEFAULTS.runs})`, wholeNumber(1, 1000))
    .option(
      '--prompt <prompt...>',
      'system messages: plain (the default), stop-on-conflict, another built-in or a file',
    )
    .option('--experiment <file>', 'a YAML file of models, prompts and temperatures')
    .option('--shard <i/n>', 'only the i-th of n parts; give each its own --out')
    .option('--force', 'include calls that await the results of a batch');
}

/** The experiment that the options describe, or that their file does. An option outranks the file. */
export async function experimentOf(
  source: string | undefined,
  options: ExperimentOptions,
): Promise<Experiment & { plan: Plan }> {
  const sourceIsFile = options.experiment === undefined && /\.ya?ml$/i.test(source ?? '');
  const file = sourceIsFile ? source : options.experiment;
  const given: Experiment =
    file === undefined
      ? { entries: entriesOf(options, options.prompt?.map(loadPrompt)) }
      : await fromFile(file, options);
  const setName = (sourceIsFile ? undefined : source) ?? given.set;
  if (setName === undefined)
    throw new InputError(`no set is named. Give one${file ? `, or add "set" to ${file}` : ''}.`);
  const {
    out = given.out,
    runs = given.runs,
    concurrency = given.concurrency,
    retries = given.retries,
    budget = given.budget,
  } = options;
  const shards = options.shard === undefined ? undefined : parseShard(options.shard);
  const plan = planOf(
    { set: await readSet(setName), runs, shards },
    given.entries.flatMap(({ arms }) => arms),
  );
  return { entries: given.entries, out, concurrency, retries, budget, plan };
}

export function folderOf({ out }: Experiment): string {
  if (out) return out;
  throw new InputError('the run needs a folder. Add --out, as in --out runs/first.');
}

async function fromFile(file: string, options: ExperimentOptions): Promise<Experiment> {
  if (options.model || options.prompt)
    throw new InputError(`${file} names the models and prompts. Leave out --model and --prompt.`);
  const { readExperiment } = await import('../runs/experiment.js');
  return readExperiment(file, settingsAndAccess(options));
}
