import { type Command, InvalidArgumentError } from 'commander';
import { Incomplete, InputError } from '../core/errors.js';
import { jsonOrNothing } from '../io/json.js';
import { checkOptions } from '../io/shape.js';
import { PLAIN, type Prompt, type Settings, settingsSchema } from '../models/arm.js';
import { connectEntries, type Entry, entriesFor } from '../models/connect.js';
import type { Price } from '../models/model.js';
import { type Access, accessSchema, TIMEOUT_SECONDS } from '../models/providers/endpoint.js';
import type { Call, Run } from '../runs/run.js';
import { DEFAULTS, type Job, runJob } from '../runs/runner.js';
import { watchInterrupts } from './interrupts.js';
import { adviseLocking } from './locked.js';
import { oneOf, positiveNumber, repeated, wholeNumber } from './options.js';
import { warn } from './output.js';
import { progressBar } from './progress.js';

type Pacing = Pick<Job, 'concurrency' | 'retries' | 'budget'>;

export interface ModelOptions extends Settings, Omit<Access, 'headers'>, Pacing {
  model?: string[];
  header?: string[];
}

/** The part of a job that says whom to ask, and how fast. Spread it into the job. */
export type Models = Pick<Job, 'arms'> & Pacing;

const MODELS = 'provider:name, from openai, anthropic, google, openrouter, ollama, compatible, exec and baseline';

/** The options of every command that calls models. */
export function addModelOptions(command: Command): Command {
  return addRequestOptions(command)
    .option(
      '--stdin <what>',
      'what an exec: program reads: prompt (the default), or messages as JSON',
      oneOf(['prompt', 'messages']),
    )
    .optionsGroup('Calls:')
    .option('--base-url <url>', "the model's server, in place of its provider's")
    .option('--header <header>', 'a header to send, as "Name: value"; may be repeated', repeated)
    .option(
      '--concurrency <n>',
      `the most calls under way at once (default: ${DEFAULTS.concurrency})`,
      wholeNumber(1, 1000),
    )
    .option('--rpm <n>', 'the most calls a minute to each model', positiveNumber)
    .option('--timeout <seconds>', `how long one try may take (default: ${TIMEOUT_SECONDS})`, positiveNumber)
    .option('--retries <n>', `further tries after a passing fault (default: ${DEFAULTS.retries})`, wholeNumber(0, 100))
    .option('--budget <dollars>', 'stop once the tested models have cost this much; needs --price', (text) =>
      positiveNumber(text.replace(/^\$/, '')),
    )
    .optionsGroup('Options:');
}

/** Those that shape a request, which is all that a batch file needs. */
export function addRequestOptions(command: Command): Command {
  return command
    .optionsGroup('Models:')
    .option('--model <model...>', MODELS)
    .option('--temperature <t>', 'sent only if given', temperature)
    .option('--max-tokens <n>', 'the longest reply, reasoning included; sent only if given', wholeNumber(1))
    .option('--reasoning-effort <level>', 'such as none, low, medium or high; sent only if given')
    .option('--body <json>', 'further fields for each request, as a JSON object', body)
    .option('--price <in,out>', 'dollars for a million input and output tokens, as in 3,15', price);
}

/** An arm for each model under each prompt. Nothing is sent yet, and a missing key is found here. */
export async function connectModels(options: ModelOptions, prompts: Prompt[] = [PLAIN]): Promise<Models> {
  const { concurrency, retries, budget } = options;
  return { arms: await connectEntries(entriesOf(options, prompts)), concurrency, retries, budget };
}

export function entriesOf(options: ModelOptions, prompts: Prompt[] = [PLAIN]): Entry[] {
  if (!options.model) throw new InputError('no model is named. Add --model, as in --model baseline:solver.');
  const { settings, access } = settingsAndAccess(options);
  return entriesFor(options.model, prompts, settings, access);
}

export function settingsAndAccess(options: ModelOptions): { settings: Settings; access: Access } {
  // Commander would quote a bad header back, key and all, so headers are read here.
  const headers = options.header?.map((text) => {
    const [, name, value] = /^([^:]+):(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw new InputError('a header is written "Name: value".');
    return [name.trim(), value];
  });
  const given = { ...options, headers: headers && Object.fromEntries(headers) };
  return { settings: checkOptions(given, settingsSchema), access: checkOptions(given, accessSchema) };
}

/** Runs a job for a user who is watching. Ctrl-C ends the whole command, and the same command resumes it. */
export async function runWatched(job: Job, label = 'Running'): Promise<Run> {
  const bar = progressBar(label);
  const interrupts = watchInterrupts(bar.stop);
  const cautioned = new Set<string>();
  const say = (text: string) => {
    bar.stop();
    warn(text);
  };
  let lastCause: string | undefined;
  const onStop = (arm: string, cause: string) => {
    say(cause === lastCause ? `stopped ${arm} too.` : `stopped ${arm}: ${cause}`);
    lastCause = cause;
    job.onStop?.(arm, cause);
  };
  const onCall = (call: Call) => {
    job.onCall?.(call);
    if (call.kind === 'failure' || !call.reply.caution || cautioned.has(call.arm)) return;
    cautioned.add(call.arm);
    say(`${call.arm}: a reply ${call.reply.caution}`);
  };
  try {
    const run = await runJob({ ...job, signal: interrupts.signal, onProgress: bar.update, onStop, onCall });
    adviseLocking(job);
    if (interrupts.signal.aborted) throw new Incomplete('every reply so far is stored, and the same command resumes.');
    return run;
  } finally {
    interrupts.release();
    bar.stop();
  }
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of 0 or more, such as 0.7.');
}

function body(text: string): Settings['body'] {
  const fields = settingsSchema.shape.body.safeParse(jsonOrNothing(text)).data;
  if (fields) return fields;
  throw new InvalidArgumentError('Give a JSON object, such as \'{"top_p": 0.9}\'.');
}

function price(text: string): Price {
  const [input, output] = /^\$?(\d*\.?\d+) *[,/] *\$?(\d*\.?\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (input !== undefined && output !== undefined) return { input, output };
  throw new InvalidArgumentError(
    'Give the dollars for a million input tokens and for a million output tokens, as in 3,15.',
  );
}
