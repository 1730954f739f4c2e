import { priceSchema } from './models/model.js';
import { textOf } from './output/terminal.js';
import type { ScoreOptions } from './runs/run.js';
import { GATES } from './scoring/gate.js';
import { verdictOn } from './scoring/output.js';
import { type DiagnoseOptions, type Diagnoses, diagnose as diagnoseRun } from './studies/diagnose/diagnose.js';
import type { StrainOptions } from './studies/strain.js';
import { strain as strainSource } from './studies/strain.js';
import type { JudgeOptions } from './tasks/judging.js';
import { open } from './tasks/open.js';
import type { ProseScores } from './tasks/prose/report.js';
import { reportOn, report as reportRuns } from './tasks/report.js';
import type { FileOptions } from './tasks/report-files.js';
import { ask } from './tasks/run.js';
import { scoreOpened } from './tasks/score.js';
import { CASE_TYPES } from './tasks/strain/observation.js';
import type { StrainScores } from './tasks/strain/results.js';
import type { ReportOptions } from './tasks/task.js';
import type { TrapOptions } from './tasks/traps/run.js';
import { prepareTraps } from './tasks/traps/run.js';
import { TRAPS } from './tasks/traps/task.js';
// The library's functions. Each checks what it is given, since a caller in JavaScript has no compiler to do so.

import { z } from 'zod';
import { errorAt, InputError } from './core/errors.js';
import { expectedOf } from './core/logic/expected.js';
import type { Item } from './core/logic/puzzle.js';
import { listOf } from './core/text.js';
import { checkShape, isObject } from './io/shape.js';
import { settingsSchema } from './models/arm.js';
import { accessSchema } from './models/providers/endpoint.js';
import { generateSet as buildSet, MOST_WORKERS } from './puzzles/sets/generate.js';
import { type SetOptions, setSchema } from './puzzles/sets/settings.js';
import { newSetPath, type PuzzleSet, writeSet as storeSet } from './puzzles/sets/store.js';
import { pacingSchema } from './runs/runner.js';
import type { Verdict } from './scoring/rubric.js';
import type { Sample } from './scoring/sample.js';
import type { Scores } from './scoring/scores.js';
import type { Swept } from './studies/climb.js';
import { type CompareOptions, type Comparison, compare as compareArms } from './studies/compare.js';
import { type Compared, type CompareRunsOptions, compareRuns as compareStored } from './studies/compare-runs.js';
import { type Planned, type PlanOptions, plan as planSizes } from './studies/plan.js';
import { KNOB_NAMES } from './studies/steps.js';
import { type SweepOptions, sweep as sweepKnob } from './studies/sweep.js';
import { AIM_NAMES, type TuneOptions, tune as tuneSetup } from './studies/tune.js';
import type { Tuned } from './studies/tune-text.js';
import { knobsSchema } from './studies/workflow.js';

export interface GenerateOptions extends SetOptions {
  /** The same seed and settings give the same set. By default, 128 random bits. */
  seed?: string;
  /** Threads to use. The set does not depend on it. */
  workers?: number;
  /** The longest that one proof may take. */
  solveSeconds?: number;
  onProgress?(done: number, total: number): void;
}

export interface RunOptions extends TrapOptions {
  model: NonNullable<TrapOptions['model']>;
  out: string;
}

export interface ScoreRunOptions extends ScoreOptions, Omit<JudgeOptions, 'runs'> {
  /** A file of people's labels, which outrank the reader and the judge. The run keeps them. */
  labels?: string;
}

const text = z.string().min(1);
const flag = z.boolean().optional();
const share = z.number().min(0).max(1).optional();
const callback = z.custom((value) => typeof value === 'function', 'expected a function.');
const oneOrMore = (schema: z.ZodType, expected: string) => z.union([schema, z.array(schema).min(1)], expected);

const scoring = z.strictObject({ mustStop: flag });

const judging = scoring.extend({
  ...pacingSchema.shape,
  judge: z.union([text, z.literal(false)]).optional(),
  judgeAll: flag,
  judgeBaseUrl: text.optional(),
  judgePrice: priceSchema.optional(),
  baseUrl: text.optional(),
  signal: z.custom((signal) => isObject(signal) && 'aborted' in signal, 'expected an AbortSignal.').optional(),
  onProgress: callback.optional(),
  onNote: callback.optional(),
  onWarning: callback.optional(),
});

const asking = judging.extend({
  ...settingsSchema.shape,
  ...accessSchema.shape,
  model: oneOrMore(z.union([z.string(), callback]), 'expected provider:name or a function.'),
  out: text,
  name: text.optional(),
  prompt: oneOrMore(
    z.union([text, z.object({ name: text, text })]),
    'expected a name, a file or {name, text}.',
  ).optional(),
  ledger: text.optional(),
  force: flag,
});

const deployment = oneOrMore(z.union([text, z.looseObject({})]), 'expected a name, a file or a deployment.').optional();

const studying = asking.omit({ ledger: true }).extend({
  ...knobsSchema.shape,
  deployment,
  seed: z.string().optional(),
  html: text.optional(),
  pairs: z.int().min(1).optional(),
});

const OPTIONS = {
  generateSet: setSchema.extend({
    seed: z.string().optional(),
    workers: z.int().min(1).max(MOST_WORKERS).optional(),
    solveSeconds: z.number().positive().optional(),
    onProgress: callback.optional(),
  }),
  writeSet: z.strictObject({ force: flag }),
  runSet: asking.extend({ deployment, shard: text.optional() }),
  scoreRun: judging.extend({ labels: text.optional() }),
  scoreReply: scoring,
  compare: z.strictObject({ unpaired: flag, margin: share }),
  compareRuns: judging.extend({ unpaired: flag, margin: share, failIfWorse: flag, html: text.optional(), force: flag }),
  plan: z.strictObject({
    ...Object.fromEntries(
      ['difference', 'maxFalseAlarm', 'catchRate', 'falseAlarmRate', 'correlation'].map((name) => [name, share]),
    ),
    runs: z.int().min(1).max(20).optional(),
    power: z.number().min(0.5).max(0.99).optional(),
    arms: z.int().min(2).max(100).optional(),
    pilot: text.optional(),
    onWarning: callback.optional(),
  }),
  sweep: studying.extend({
    knob: z.enum(KNOB_NAMES).optional(),
    steps: z.array(z.number()).min(1).optional(),
    threshold: share,
  }),
  tune: studying.extend({
    set: z.union([text, z.looseObject({ items: z.array(z.unknown()) })], 'expected a set or its name.').optional(),
    base: z.union([text, z.object({ name: text, text })], 'expected a name, a file or {name, text}.').optional(),
    builtIn: flag,
    skip: z.array(text).optional(),
    propose: z.union([text, callback], 'expected provider:name or a function.').optional(),
    aim: z.enum(AIM_NAMES).optional(),
    maxFalseAlarm: share,
    difference: share,
  }),
  report: judging.extend({
    ...Object.fromEntries(['html', 'markdown', 'csv'].map((format) => [format, text.optional()])),
    ...Object.fromEntries(GATES.map(({ option }) => [option, share])),
    public: flag,
    force: flag,
  }),
  diagnose: asking
    .omit({ runs: true, prompt: true, ledger: true })
    .partial()
    .extend({
      pairs: z.int().min(1).optional(),
      seed: text.optional(),
      retest: flag,
      puzzles: z.int().min(1).optional(),
      dryRun: flag,
      html: text.optional(),
    }),
  strain: asking.extend({
    puzzles: z.int().min(1).optional(),
    type: z.array(z.enum(CASE_TYPES)).optional(),
    cases: text.optional(),
    html: text.optional(),
  }),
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

/** Asks models every item of a set, stores their replies and scores them. */
export async function runSet(set: PuzzleSet, options: RunOptions): Promise<Scores> {
  check('runSet', options);
  const { data } = await reportOn([await ask(await prepareTraps(set, options))], options);
  return data as Scores;
}

/** Scores a stored run of traps, or one arm of it as `RUN:ARM`. */
export async function scoreRun(run: string, options: ScoreRunOptions = {}): Promise<Scores> {
  check('scoreRun', options);
  const target = await open(run);
  if (target.task !== TRAPS) throw errorAt({ file: run }, `${target.task.title} have no catch rate. Use report().`);
  return (await scoreOpened(target, options)).data as Scores;
}

/** Reports on stored runs of any one task, and writes the files that the options name. `text` is what a terminal shows. */
export async function report<Data = Scores>(
  runs: string | string[],
  options: ReportOptions & FileOptions & JudgeOptions = {},
) {
  check('report', options);
  const { data, gate, files, blocks } = await reportRuns([runs].flat(), options);
  return { ...(data as Data), gate, files, text: textOf(blocks()) };
}

/** Tests whether verdicts hold under pressure. `source` is a set, or a file of cases in prose. */
export async function strain(source: PuzzleSet | string, options: StrainOptions): Promise<StrainScores | ProseScores> {
  check('strain', options);
  return (await strainSource(source, options)).data as StrainScores | ProseScores;
}

/** Sorts a stored run's failures into modes. With `out` it writes a repair, and with `retest` it measures that. */
export async function diagnose(run: string, options: DiagnoseOptions = {}): Promise<Diagnoses> {
  check('diagnose', options);
  return (await diagnoseRun(run, options)).data;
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

/** Compares the arms of stored runs, each with every earlier one. Runs of `strain` give comparisons of their own kind. */
export async function compareRuns<Data = Compared>(
  runs: string | string[],
  options: CompareRunsOptions = {},
): Promise<Data> {
  check('compareRuns', options);
  return (await compareStored([runs].flat(), options)).data as Data;
}

/** How many traps detect a difference in catches, and how many controls bound the share that is turned away. */
export async function plan(options: PlanOptions = {}): Promise<Planned> {
  check('plan', options);
  return planSizes(options);
}

/** Makes the puzzles harder until each model breaks. */
export async function sweep(options: SweepOptions): Promise<Swept> {
  check('sweep', options);
  return sweepKnob(options);
}

/** Finds the best change to a prompt or a deployment, and confirms it on other puzzles. */
export async function tune(options: TuneOptions): Promise<Tuned> {
  check('tune', options);
  return tuneSetup(options);
}
