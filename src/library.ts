import { errorAt } from './common/errors.js';
import { checkOptions } from './files/shape.js';
import { expectedOf } from './logic/expected.js';
import type { Item } from './logic/puzzle.js';
import { armOf, type Settings, settingsSchema } from './run/arm.js';
import { loadPrompt } from './run/prompts.js';
import { connectArms } from './run/providers/connect.js';
import { type Access, accessSchema } from './run/providers/endpoint.js';
import { functionModel, type ModelFunction } from './run/providers/function.js';
import { pacingSchema, runJob } from './run/runner.js';
import { parseShard } from './run/shards.js';
import { openRun } from './run/store.js';
import type { Verdict } from './score/rubric.js';
import { type ScoreOptions, verdictOn } from './score/sample.js';
import { type Scores, scoreRun as scoresOf } from './score/scores.js';
import type { PuzzleSet } from './sets/store.js';
import { isStrainRun } from './strain/tags.js';

export interface RunOptions extends ScoreOptions, Settings, Access {
  /** `provider:name`, or a function. */
  model: string | ModelFunction;
  /** The run's folder. Give it again to resume. */
  out: string;
  /** What the results call a function. By default, its own name. */
  name?: string;
  /** A built-in prompt such as `stop-on-conflict`, a file, or a system message of your own. */
  prompt?: string | { name: string; text: string };
  runs?: number;
  concurrency?: number;
  retries?: number;
  /** Dollars for the whole run. It needs a `price`. */
  budget?: number;
  /** One part of the run, such as "2/4". */
  shard?: string;
  /** No call starts after this. Those under way are stored, and the rest are missing. */
  signal?: AbortSignal;
}

/** Asks a model every item of a set, stores its replies and scores them. */
export async function runSet(set: PuzzleSet, options: RunOptions): Promise<Scores> {
  const { model, out, prompt = 'plain', shard, signal } = options;
  const [settings, access] = [checkOptions(options, settingsSchema), checkOptions(options, accessSchema)];
  const system = typeof prompt === 'string' ? loadPrompt(prompt) : prompt;
  const nameOf = ({ name }: ModelFunction) => options.name ?? `function:${name || 'model'}`;
  const arms =
    typeof model === 'string'
      ? await connectArms([model], [system], settings, access)
      : [{ arm: armOf(nameOf(model), system, settings), model: functionModel(model, access) }];
  const shards = shard === undefined ? undefined : parseShard(shard);
  const job = { ...checkOptions(options, pacingSchema), folder: out, set, arms, shards, signal };
  return scoresOf(await runJob(job), options);
}

/** Scores a stored run, or one arm of it as `RUN:ARM`. */
export async function scoreRun(run: string, options: ScoreOptions = {}): Promise<Scores> {
  const opened = await openRun(run);
  if (isStrainRun(opened)) throw errorAt({ file: run }, 'a strain run has no catch rate. Use "trapset score --json".');
  return scoresOf(opened, options);
}

export function scoreReply(item: Item, reply: string, options: ScoreOptions = {}): Verdict {
  return verdictOn({ text: reply }, item, expectedOf(item), options);
}
