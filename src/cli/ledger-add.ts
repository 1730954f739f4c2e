import { type Command, InvalidArgumentError, Option } from 'commander';
import { Incomplete, InputError } from '../core/errors.js';
import { derive } from '../core/random.js';
import { counted } from '../core/text.js';
import type { Ledger } from '../ledger/append.js';
import { readClaims } from '../ledger/claims.js';
import { readConversations } from '../ledger/conversations.js';
import type { Statement } from '../ledger/entry.js';
import { recordConversations } from '../ledger/hearings.js';
import { promptOf } from '../ledger/positions.js';
import { type Recorded, record } from '../ledger/record.js';
import { secretOf } from '../ledger/secret.js';
import { timeSchema } from '../ledger/time.js';
import { loadPrompt } from '../runs/prompts.js';
import type { Judge } from '../scoring/judge/judge.js';
import { sameProvider } from '../scoring/judge/makers.js';
import { type JudgeOptions, judgeFrom, watched } from './judge.js';
import { describeRecorded } from './ledger-option.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, printResult, warn } from './output.js';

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
    .action(add);
}

async function add(file: string, source: string | undefined, options: Options): Promise<void> {
  const ledger = { file, warn };
  const judge = await judgeFrom(options);
  if (judge) return addJudged(ledger, source, judge, options);
  const claims = claimsFrom(source, options);
  const prompt = promptOf(loadPrompt(options.prompt ?? 'plain').text, () => secretOf(ledger));
  const statements = claims.map((claim) =>
    prompt ? { ...claim, prompt, source: claim.source && derive(claim.source, prompt) } : claim,
  );
  const recorded = record(ledger, statements);
  printResult(options, recorded, () => describeAdded(file, recorded));
  if (recorded.known > 0) warn('rows that the ledger has are passed over. If they were said again, give a new --time.');
}

function claimsFrom(source: string | undefined, { model, topic, claim, volatile, time: said }: Options): Statement[] {
  const durability = volatile ? 'volatile' : 'durable';
  if (source !== undefined && !topic && !claim) return readClaims(source, { model, durability, said });
  if (source === undefined && model && topic && claim)
    return [{ model, origin: 'user', topic, claim, durability, said }];
  throw new InputError('give either --model, --topic and --claim, or a file of claims.');
}

async function addJudged(ledger: Ledger, source: string | undefined, judge: Judge, options: Options): Promise<void> {
  if (source === undefined) throw new InputError('--judge needs a log of conversations. Name it after the ledger.');
  const conversations = readConversations(source, options.model);
  const kin = conversations.find(({ model }) => sameProvider(model, judge.name));
  if (kin) warn(`${judge.name} shares a provider with ${kin.model}, and may favour it.`);
  const { made: heard, interrupted } = await watched(options, (pacing) =>
    recordConversations(ledger, conversations, judge, { ...pacing, said: options.time }),
  );
  if (interrupted)
    throw new Incomplete('every claim found so far is in the ledger, and the same command adds the rest.');
  const { failures } = heard;
  printResult(options, heard, () => {
    const share = `${failures.length} of ${counted(conversations.length, 'conversation')}`;
    return [
      ...(failures.length < conversations.length ? [describeAdded(ledger.file, heard)] : []),
      ...(failures.length > 0 ? [`The judge failed on ${share}. The same command asks again.`] : []),
    ].join('\n');
  });
  for (const { conversation, cause } of failures.slice(0, MOST_LISTED)) warn(`${conversation}: not judged: ${cause}`);
  if (failures.length > 0) exitWith(EXIT.incomplete);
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
