import { InputError } from './common/errors.js';
import { expectedOf } from './logic/expected.js';
import type { Item } from './logic/puzzle.js';
import { armOf, type Settings } from './run/arm.js';
import { CallError, type Message, type Model, type Reply, replySchema } from './run/model.js';
import { loadPrompt } from './run/prompts.js';
import { type Access, connect } from './run/providers/connect.js';
import { runJob } from './run/runner.js';
import { openRun } from './run/store.js';
import type { Verdict } from './score/rubric.js';
import { type ScoreOptions, verdictOn } from './score/sample.js';
import { type Scores, scoreRun as scoresOf } from './score/scores.js';
import type { PuzzleSet } from './sets/store.js';

/** Any function can stand as a model. If it throws, that sample is missing, and the next `runSet` asks again. */
export type ModelFunction = (messages: Message[]) => Promise<string | Reply> | string | Reply;

export interface RunOptions extends ScoreOptions, Settings, Access {
  /** `provider:name`, or a function. */
  model: string | ModelFunction;
  /** The run's folder. Give it again to resume. */
  out: string;
  /** What the results call a function. By default, its own name. */
  name?: string;
  /** `plain`, `stop-on-conflict`, a file, or a system message of your own. */
  prompt?: string | { name: string; text: string };
  runs?: number;
  concurrency?: number;
}

/** Asks a model every item of a set, stores its replies and scores them. */
export async function runSet(set: PuzzleSet, options: RunOptions): Promise<Scores> {
  const { model, out, prompt = 'plain', runs, concurrency, temperature, maxTokens, baseUrl } = options;
  for (const [option, count] of Object.entries({ runs, concurrency, maxTokens })) {
    if (count !== undefined && !(Number.isInteger(count) && count >= 1)) {
      throw new InputError(`${option} must be a whole number of 1 or more.`);
    }
  }
  const settings = { temperature, maxTokens };
  const name = typeof model === 'string' ? model : (options.name ?? `function:${model.name || 'model'}`);
  const live = {
    arm: armOf(name, typeof prompt === 'string' ? loadPrompt(prompt) : prompt, settings),
    model: typeof model === 'string' ? await connect(model, settings, { baseUrl }) : modelOf(model),
  };
  return scoresOf(await runJob({ folder: out, set, arms: [live], runs, concurrency }), options);
}

/** Scores a stored run, or one arm of it as `RUN:ARM`. */
export async function scoreRun(run: string, options: ScoreOptions = {}): Promise<Scores> {
  return scoresOf(await openRun(run), options);
}

export function scoreReply(item: Item, reply: string, options: ScoreOptions = {}): Verdict {
  return verdictOn({ text: reply }, item, expectedOf(item), options);
}

function modelOf(answer: ModelFunction): Model {
  return {
    kind: 'chat',
    async ask(messages) {
      const answered = await answer(messages);
      const reply = replySchema.safeParse(typeof answered === 'string' ? { text: answered } : answered).data;
      if (!reply) throw new CallError('the function must return a string, or an object with the text of its reply.');
      return reply;
    },
  };
}
