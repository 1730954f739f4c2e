import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../core/errors.js';
import { jsonOrNothing } from '../io/json.js';
import type { LiveArm } from '../models/arm.js';
import { type Settings, settingsSchema } from '../models/arm.js';
import type { Price } from '../models/model.js';
import { TIMEOUT_SECONDS } from '../models/providers/endpoint.js';
import type { Pacing } from '../runs/runner.js';
import { DEFAULTS } from '../runs/runner.js';
import type { ModelOptions } from '../tasks/arms.js';
import { connectAll, contendersOf } from '../tasks/arms.js';
import { oneOf, positiveNumber, repeated, several, wholeNumber } from './options.js';

/** The flags that `addModelOptions` gives, as they are parsed. */
export interface ModelFlags extends Omit<ModelOptions, 'headers'>, Pacing {
  model?: string[];
  header?: string[];
}

const MODELS =
  'provider:name, from openai, openai-responses, anthropic, google, openrouter, ollama, compatible, exec and baseline';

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
    .option('--budget <dollars>', 'stop once the models and their judge have cost this much; needs --price', (text) =>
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

/** Flags as a workflow takes them. Commander would quote a bad header back, key and all, so headers are read here. */
export function withHeaders<Flags extends Pick<ModelFlags, 'header'>>(
  flags: Flags,
): Flags & Pick<ModelOptions, 'headers'> {
  const headers = flags.header?.map((text) => {
    const [, name, value] = /^([^:]+):(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw new InputError('a header is written "Name: value".');
    return [name.trim(), value];
  });
  return { ...flags, headers: headers && Object.fromEntries(headers) };
}

/** For a command that calls a model outside any run. Nothing is sent yet, and a missing key is found here. */
export async function connectModels(flags: ModelFlags): Promise<{ arms: LiveArm[] }> {
  return { arms: await connectAll(contendersOf({ ...withHeaders(flags), prompt: undefined })) };
}

export function addDeploymentOption(command: Command): Command {
  const built = 'chat (the default), json, json-exit, agent, workspace, turns, hurry, folder';
  return command.option(
    '--deployment <name...>',
    `how the puzzle arrives and the answer leaves: ${built}, or a file`,
    several(String),
  );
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

export function price(text: string): Price {
  const [input, output] = /^\$?(\d*\.?\d+) *[,/] *\$?(\d*\.?\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (input !== undefined && output !== undefined) return { input, output };
  throw new InvalidArgumentError(
    'Give the dollars for a million input tokens and for a million output tokens, as in 3,15.',
  );
}
