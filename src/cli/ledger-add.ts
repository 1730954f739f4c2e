import { type Command, InvalidArgumentError, Option } from 'commander';
import { Incomplete, InputError } from '../core/errors.js';
import { counted } from '../core/text.js';
import { addClaims, timeSchema } from '../ledger/claims.js';
import { addConversations } from '../ledger/judge.js';
import { describeRecorded, type Recorded } from '../ledger/record.js';
import { loadPrompt } from '../runs/prompts.js';
import type { Judge } from '../scoring/judge/judge.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { judgeFrom } from '../tasks/judging.js';
import { wholeNumber } from './options.js';
import { action, EXIT, type Exit, printResult, warn } from './output.js';
import { watching } from './watch.js';

interface Options extends JudgeOptions {
  model?: string;
  topic?: string;
  claim?: string;
  volatile?: boolean;
  prompt?: string;
  time?: string;
  json?: boolean;
}

const MOST_LISTED = 10;

export function defineAdd(command: Command): void {
  const judge = new Option('--judge <model>', 'a model that finds the claims in a log of conversations');
  command
    .argument('[file]', 'rows of model, topic and claim; or, with --judge, conversations')
    .option('--model <name>', 'who made the claim, where the file does not say', words)
    .option('--topic <text>', 'the question that the claim settles', words)
    .option('--claim <text>', 'what the model said', words)
    .addOption(new Option('--durable', 'the claim should never move (the default)').conflicts('volatile'))
    .option('--volatile', 'the claim is expected to change')
    .option('--prompt <prompt>', 'the system prompt that it was made under: a built-in name or a file')
    .option('--time <date>', 'when it was made, if not now', time)
    .addOption(judge.conflicts(['topic', 'claim', 'durable', 'volatile', 'prompt']))
    .option('--base-url <url>', "the judge's server, with its provider's usual key")
    .option('--judge-base-url <url>', "the judge's own server; its key goes in JUDGE_API_KEY")
    .option('--retries <n>', 'further tries after a passing fault of the judge', wholeNumber(0, 100))
    .action(action(add));
}

async function add(file: string, source: string | undefined, options: Options): Promise<Exit> {
  const judge = await judgeFrom(options);
  if (judge) return addJudged(file, source, judge, options);
  const recorded = await addClaims(file, claimsFrom(source, options), {
    model: options.model,
    durability: options.volatile ? 'volatile' : 'durable',
    said: options.time,
    system: loadPrompt(options.prompt ?? 'plain').text,
    onWarning: warn,
  });
  printResult(options, recorded, () => describeAdded(file, recorded));
  return EXIT.done;
}

function claimsFrom(source: string | undefined, { model, topic, claim }: Options) {
  if (source !== undefined && !topic && !claim) return source;
  if (source === undefined && model && topic && claim) return { model, topic, claim };
  throw new InputError('give either --model, --topic and --claim, or a file of claims.');
}

async function addJudged(file: string, log: string | undefined, judge: Judge, options: Options): Promise<Exit> {
  if (log === undefined) throw new InputError('--judge needs a log of conversations. Name it after the ledger.');
  const { model, retries, time: said } = options;
  const judged = await watching(async (hooks) => {
    const result = await addConversations(file, log, { ...hooks, judge, model, retries, said });
    if (!hooks.signal.aborted) return result;
    throw new Incomplete('every claim found so far is in the ledger, and the same command adds the rest.');
  });
  const { failures, conversations } = judged;
  printResult(options, judged, () => {
    const share = `${failures.length} of ${counted(conversations, 'conversation')}`;
    return [
      ...(failures.length < conversations ? [describeAdded(file, judged)] : []),
      ...(failures.length > 0 ? [`The judge failed on ${share}. The same command asks again.`] : []),
    ].join('\n');
  });
  for (const { conversation, cause } of failures.slice(0, MOST_LISTED)) warn(`${conversation}: not judged: ${cause}`);
  return failures.length > 0 ? EXIT.incomplete : EXIT.done;
}

function describeAdded(file: string, recorded: Recorded): string {
  const lines = recorded.contradictions.map(
    ({ entry, contradicts }) => `Entry ${entry} contradicts entry ${contradicts}.`,
  );
  const more = lines.length > MOST_LISTED ? ['"trapset ledger inspect" shows the others.'] : [];
  return [describeRecorded(file, recorded), ...lines.slice(0, MOST_LISTED), ...more].join('\n');
}

function words(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Give some text.');
  return text.trim();
}

export function time(text: string): string {
  const { data } = timeSchema.safeParse(text);
  if (data) return data;
  throw new InvalidArgumentError('Give a date such as 2026-03-31, or a time such as 2026-03-31T14:00Z.');
}
