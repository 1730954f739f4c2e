import { InputError } from '../../core/errors.js';
import type { Hooks } from '../../core/hooks.js';
import { at } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { storedFailure, storedReply } from '../../models/answer.js';
import { armOf } from '../../models/arm.js';
import { connect } from '../../models/connect.js';
import { billedReply, costOf, outputTokens, promptTokens } from '../../models/cost.js';
import { jsonFrom, Rejected } from '../../models/json.js';
import type { Message, Model } from '../../models/model.js';
import type { Access } from '../../models/providers/endpoint.js';
import { withRetries } from '../../models/retry.js';
import type { Budget, Charge } from '../../runs/budget.js';
import { fallout, openLanes } from '../../runs/lanes.js';
import { inParallel } from '../../runs/parallel.js';
import type { Pacing } from '../../runs/runner.js';
import { DEFAULTS } from '../../runs/runner.js';
import type { Reading } from '../read/reading.js';
import { readingFrom } from './answer.js';
import { type Author, anonymiser } from './identity.js';
import { hasFailed, type Judgment, type Judgments, replyDigest } from './judgments.js';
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

export type JudgePacing = Pick<Pacing, 'concurrency' | 'retries'> & Hooks & { budget?: Budget };

export async function connectJudge(name: string, access: Access): Promise<Judge> {
  const model = await connect(name, {}, access);
  if (model.kind === 'baseline') throw new InputError(`${name} cannot read replies. Give --judge a language model.`);
  return { name, model };
}

/** Something for a judge to read. Equal things have one digest, and share a judgment. */
export interface Question {
  digest: string;
  query(): Query;
}

interface Query {
  messages: Message[];
  /** Takes the judge's JSON, and throws `Rejected` for an answer that cannot be used. */
  read(
    answer: unknown,
  ): { kind: 'reading'; reading: Reading } | { kind: 'assessment'; assessment: Record<string, unknown> };
}

/** A question on each reply to a puzzle, with the names of all their authors taken out. */
export function questionsOn(submissions: Submission[]): Question[] {
  const anonymise = anonymiser([
    ...new Map(submissions.map(({ author }) => [JSON.stringify(author), author])).values(),
  ]);
  return submissions.map(({ wording, reply }) => ({
    digest: replyDigest(wording, reply),
    query() {
      // Spaces keep every offset, so the evidence points into the raw reply.
      const shown = anonymise(reply, wording.prompt, ({ length }) => ' '.repeat(length));
      return {
        messages: questionFor(wording, shown),
        read: (answer) => ({ kind: 'reading', reading: readingFrom(answer, wording, shown) }),
      };
    },
  }));
}

/** Those that have no good judgment yet, each once. */
export function unanswered(questions: Question[], judge: string, judgments: Judgments): Question[] {
  return [...new Map(questions.map((question) => [question.digest, question])).values()].filter(({ digest }) => {
    const judgment = judgments.stored(judge, digest);
    return !judgment || hasFailed(judgment);
  });
}

/** Asks each question that has no good judgment yet, and stores what comes of it. Returns the new judgments. */
export async function askJudge(
  judge: Judge,
  questions: Question[],
  judgments: Judgments,
  pacing: JudgePacing = {},
): Promise<Judgment[]> {
  const { concurrency = DEFAULTS.concurrency, retries = DEFAULTS.retries, signal, budget } = pacing;
  const { ask, halt } = asking(judge, retries, signal);
  const pending = unanswered(questions, judge.name, judgments);
  const { length: total } = pending;
  const made: Judgment[] = [];
  let stopped = false;
  await inParallel(pending, concurrency, halt, async (question) => {
    async function settle(): Promise<Charge> {
      const judgment = await judgmentOn(question, judge, ask);
      if (signal?.aborted && judgment.kind === 'failure') return { isLast: false };
      judgments.add(judgment);
      made.push(judgment);
      pacing.onProgress?.(made.length, total, 'Judging');
      return { cost: judgment.cost, isLast: true };
    }
    if (signal?.aborted) return;
    if (!budget) await settle();
    else if (!(await budget.spend(judge.name, settle))) stopped = true;
  });
  if (stopped) pacing.onWarning?.(`stopped the judge ${judge.name}: ${budget?.exhausted}`);
  return made;
}

async function judgmentOn({ digest, query }: Question, judge: Judge, ask: Judge['model']['ask']): Promise<Judgment> {
  const { messages, read } = query();
  const answer = await ask(messages).then(storedReply).catch(storedFailure);
  const [billed, price] = [billedReply(answer), judge.model.terms?.price];
  const cost =
    billed &&
    price &&
    costOf({ input: billed.usage?.input ?? promptTokens(messages), output: outputTokens(billed) }, price);
  const about = { judge: judge.name, reply: digest, cost };
  if (answer.kind === 'failure') return { kind: 'failure', ...about, cause: answer.error };
  try {
    return { ...read(jsonFrom(answer.reply)), ...about };
  } catch (error) {
    if (!(error instanceof Rejected)) throw error;
    return { kind: 'rejection', ...about, cause: error.message, answer: answer.reply.text };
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
