import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../common/errors.js';
import { PLAIN, type Prompt, type Settings } from '../run/arm.js';
import { type Access, connectArms } from '../run/providers/connect.js';
import type { Run } from '../run/run.js';
import { DEFAULTS, type Job, runJob } from '../run/runner.js';
import { wholeNumber } from './options.js';
import { warn } from './output.js';
import { progressBar } from './progress.js';

export interface ModelOptions extends Settings, Access {
  model?: string[];
  concurrency?: number;
}

/** The part of a job that says whom to ask, and how fast. Spread it into the job. */
export type Models = Pick<Job, 'arms' | 'concurrency'>;

/** The options of every command that calls models. One that names its model by a flag of its own leaves out --model. */
export function addModelOptions(command: Command, { model = true } = {}): Command {
  if (model) command.option('--model <model...>', 'one or more of compatible:NAME and baseline:NAME');
  return command
    .option('--base-url <url>', 'the server of a compatible: model; its key goes in COMPATIBLE_API_KEY')
    .option('--concurrency <n>', 'the most calls under way at once', wholeNumber(1, 1000), DEFAULTS.concurrency)
    .option('--temperature <t>', 'sent only if given', temperature)
    .option('--max-tokens <n>', 'the longest reply; sent only if given', wholeNumber(1));
}

/** An arm for each model under each prompt. Nothing is sent yet. */
export async function connectModels(options: ModelOptions, prompts: Prompt[] = [PLAIN]): Promise<Models> {
  const { model, temperature, maxTokens, baseUrl, concurrency } = options;
  if (!model) throw new InputError('no model is named. Add --model, as in --model baseline:solver.');
  return { arms: await connectArms(model, prompts, { temperature, maxTokens }, { baseUrl }), concurrency };
}

/** Runs a job for a user who is watching. Ctrl-C ends the whole command, and the same command resumes it. */
export function runWatched(job: Job, label = 'Running'): Promise<Run> {
  const bar = progressBar(label);
  const onStop = (arm: string, cause: string) => {
    bar.stop();
    warn(`stopped ${arm}: ${cause}`);
    job.onStop?.(arm, cause);
  };
  return runJob({ ...job, onProgress: bar.update, onStop }).finally(bar.stop);
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of 0 or more, such as 0.7.');
}
