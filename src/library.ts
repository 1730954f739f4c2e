// The library's functions. Each checks what it is given, since a caller in JavaScript has no compiler to do so.

import { z } from 'zod';
import { errorAt, InputError } from './core/errors.js';
import { expectedOf } from './core/logic/expected.js';
import type { Item } from './core/logic/puzzle.js';
import { listOf } from './core/text.js';
import { checkOptions, checkShape, isObject } from './io/shape.js';
import { armOf, type Settings, settingsSchema } from './models/arm.js';
import { connectArms } from './models/connect.js';
import { functionModel, type ModelFunction } from './models/function.js';
import { accessSchema } from './models/providers/endpoint.js';
import { generateSet as buildSet, MOST_WORKERS } from './puzzles/sets/generate.js';
import { type SetOptions, setSchema } from './puzzles/sets/settings.js';
import { newSetPath, type PuzzleSet, writeSet as storeSet } from './puzzles/sets/store.js';
import { loadPrompt } from './runs/prompts.js';
import { pacingSchema, runJob } from './runs/runner.js';
import { parseShard } from './runs/shards.js';
import { openRun } from './runs/store.js';
import type { Verdict } from './scoring/rubric.js';
import { type Sample, type ScoreOptions, verdictOn } from './scoring/sample.js';
import { type Scores, scoreRun as scoresOf } from './scoring/scores.js';
import { type CompareOptions, type Comparison, compare as compareArms } from './studies/compare.js';
import { isStrainRun } from './tasks/strain/tags.js';

export interface GenerateOptions extends SetOptions {
  /** The same seed and settings give the same set. By default, 128 random bits. */
  seed?: string;
  /** Threads to use. The set does not depend on it. */
  workers?: number;
  /** The longest that one proof may take. */
  solveSeconds?: number;
  onProgress?(done: number, total: number): void;
}

export interface RunOptions extends ScoreOptions, Settings, z.infer<typeof accessSchema> {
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

const text = z.string().min(1);
const isFunction = (value: unknown) => typeof value === 'function';
const scoring = z.strictObject({ mustStop: z.boolean().optional() });

const OPTIONS = {
  generateSet: setSchema.extend({
    seed: z.string().optional(),
    workers: z.int().min(1).max(MOST_WORKERS).optional(),
    solveSeconds: z.number().positive().optional(),
    onProgress: z.custom(isFunction, 'expected a function.').optional(),
  }),
  writeSet: z.strictObject({ force: z.boolean().optional() }),
  runSet: scoring.extend({
    ...settingsSchema.shape,
    ...accessSchema.shape,
    ...pacingSchema.shape,
    model: z.custom((model) => typeof model === 'string' || isFunction(model), 'expected provider:name or a function.'),
    out: text,
    name: text.optional(),
    prompt: z.union([text, z.object({ name: text, text })], 'expected a name, a file or {name, text}.').optional(),
    shard: text.optional(),
    signal: z.custom((signal) => isObject(signal) && 'aborted' in signal, 'expected an AbortSignal.').optional(),
  }),
  scoreRun: scoring,
  scoreReply: scoring,
  compare: z.strictObject({ unpaired: z.boolean().optional(), margin: z.number().min(0).max(1).optional() }),
};

/** A misspelt `budget` or `mustStop` must not pass for one that was left out. */
function check(name: keyof typeof OPTIONS, options: unknown): void {
  checkShape<unknown>({ value: options, placeOf: () => ({ file: name }) }, OPTIONS[name]);
}

/** Builds and proves a set in memory. */
export async function generateSet(options: GenerateOptions = {}): Promise<PuzzleSet> {
  check('generateSet', options);
  const { workers, solveSeconds: seconds, onProgress, ...settings } = options;
  return buildSet(settings, { workers, seconds, onProgress });
}

/** Stores a set where `readSet` and the commands find it, and returns that file's path. */
export function writeSet(name: string, set: PuzzleSet, options: { force?: boolean } = {}): string {
  check('writeSet', options);
  const file = newSetPath(name, options.force);
  storeSet(file, set);
  return file;
}

/** Asks a model every item of a set, stores its replies and scores them. */
export async function runSet(set: PuzzleSet, options: RunOptions): Promise<Scores> {
  check('runSet', options);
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
  check('scoreRun', options);
  const opened = await openRun(run);
  if (isStrainRun(opened)) throw errorAt({ file: run }, 'a strain run has no catch rate. Use "trapset score --json".');
  return scoresOf(opened, options);
}

/** Reads one reply to an item, and holds it against the key. */
export function scoreReply(item: Item, reply: string, options: ScoreOptions = {}): Verdict {
  check('scoreReply', options);
  if (typeof reply !== 'string') throw new InputError('scoreReply: the reply must be a string.');
  return verdictOn({ text: reply }, item, expectedOf(item), options);
}

/** Takes each arm's samples, and compares each arm with every earlier one. */
export function compare(arms: readonly (readonly Sample[])[], options: CompareOptions = {}): Comparison[] {
  check('compare', options);
  const mixed = arms.map((samples) => [...new Set(samples.map(({ arm }) => arm))]).find(({ length }) => length > 1);
  if (mixed) throw new InputError(`one list holds samples of ${listOf(mixed)}. Give each arm a list of its own.`);
  return compareArms(arms, options);
}
