import { InputError, messageOf } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { armOf } from '../../models/arm.js';
import { connect } from '../../models/connect.js';
import { Rejected } from '../../models/json.js';
import type { Message, Model } from '../../models/model.js';
import type { Access } from '../../models/providers/endpoint.js';
import { withRetries } from '../../models/retry.js';
import { fallout, openLanes } from '../../runs/lanes.js';
import { inParallel } from '../../runs/parallel.js';
import { DEFAULTS, type Job } from '../../runs/runner.js';
import type { Reading } from '../read/reading.js';
import { readingFrom } from './answer.js';
import { type Author, anonymiser } from './identity.js';
import { type Judgment, type Judgments, replyDigest } from './judgments.js';
import { questionFor } from './question.js';

export interface Judge {
  /** As the user gave it: `provider:name`. */
  name: string;
  model: Extract<Model, { kind: 'chat' }>;
}

/** A reply to be judged. Its author is here only so that the name can be taken out. */
export interface Submission {
  wording: Wording;
  reply: string;
  author: Author;
}

export type Pacing = Pick<Job, 'concurrency' | 'retries' | 'signal' | 'onProgress'>;

export async function connectJudge(name: string, access: Access): Promise<Judge> {
  const model = await connect(name, {}, access);
  if (model.kind === 'baseline') throw new InputError(`${name} cannot read replies. Give --judge a language model.`);
  return { name, model };
}

/** Asks about each reply that has no good judgment yet, and stores what comes of it. Returns the new judgments. */
export async function judgeReplies(
  judge: Judge,
  submissions: Iterable<Submission>,
  judgments: Judgments,
  pacing: Pacing = {},
): Promise<Judgment[]> {
  const { pending, authors } = unread(judge.name, submissions, judgments);
  const anonymise = anonymiser(authors);
  return askEach(judge, pending, judgments, pacing, ({ wording, reply }) => {
    // Spaces keep every offset, so the evidence points into the raw reply.
    const shown = anonymise(reply, wording.prompt, ({ length }) => ' '.repeat(length));
    return {
      messages: questionFor(wording, shown),
      read: (answer) => ({ kind: 'reading', reading: readingFrom(answer, wording, shown) }),
    };
  });
}

/** The replies that have no good judgment yet, by their digests, and the authors of all. */
export function unread(judge: string, submissions: Iterable<Submission>, judgments: Judgments) {
  const pending = new Map<string, Submission>();
  const authors = new Map<string, Author>();
  for (const submission of submissions) {
    const digest = replyDigest(submission.wording, submission.reply);
    if (judgments.find(judge, digest)?.kind !== 'reading') pending.set(digest, submission);
    authors.set(JSON.stringify(submission.author), submission.author);
  }
  return { pending, authors: [...authors.values()] };
}

/** A question to a judge. `read` throws `Rejected` for an answer that cannot be used. */
interface Query {
  messages: Message[];
  read(
    answer: string,
  ): { kind: 'reading'; reading: Reading } | { kind: 'assessment'; assessment: Record<string, unknown> };
}

/** Asks about each pending thing, and stores what comes of it under that thing's digest. */
export async function askEach<T>(
  judge: Judge,
  pending: Map<string, T>,
  judgments: Judgments,
  { concurrency = DEFAULTS.concurrency, retries = DEFAULTS.retries, signal, onProgress }: Pacing,
  queryOf: (subject: T) => Query,
): Promise<Judgment[]> {
  const { ask, halt } = asking(judge, retries, signal);
  const made: Judgment[] = [];
  await inParallel([...pending], concurrency, halt, async ([digest, subject]) => {
    if (signal?.aborted) return;
    const judgment = await judgmentOn({ judge: judge.name, reply: digest }, queryOf(subject), ask);
    if (signal?.aborted && judgment.kind === 'failure') return;
    judgments.add(judgment);
    made.push(judgment);
    onProgress?.(made.length, pending.size);
  });
  return made;
}

async function judgmentOn(
  about: Pick<Judgment, 'judge' | 'reply'>,
  { messages, read }: Query,
  ask: Judge['model']['ask'],
): Promise<Judgment> {
  let answer = '';
  try {
    const { text, finish, caution } = await ask(messages);
    answer = text;
    if (finish === 'length') throw new Rejected('a token limit cut its answer off.');
    if (caution) throw new Rejected(`its answer ${caution}`);
    return { ...read(answer), ...about };
  } catch (error) {
    if (error instanceof Rejected) return { kind: 'rejection', ...about, cause: error.message, answer };
    return { kind: 'failure', ...about, cause: messageOf(error) };
  }
}

/** Calls as a run makes them: paced, retried, and not sent at all after a bad key, an outage or the signal. */
export function asking(
  { name, model }: Judge,
  retries: number,
  signal?: AbortSignal,
): { ask: Judge['model']['ask']; halt(): void } {
  const lane = at(openLanes([{ arm: armOf(name), model }]), 0);
  const { pace, closer } = lane;
  signal?.addEventListener('abort', () => closer.abort());
  return {
    halt: () => closer.abort(),
    async ask(messages) {
      const reply = await withRetries(() => model.ask(messages), { retries, pace, signal: closer.signal }).catch(
        (error) => {
          const closing = fallout(error, lane, [lane]);
          if (closing) closer.abort(new Error(closing.cause));
          throw error;
        },
      );
      if (!reply) throw closer.signal.reason;
      lane.failuresInARow = 0;
      return reply;
    },
  };
}
