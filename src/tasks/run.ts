import { InputError, refuseOptions } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { recording } from '../ledger/record.js';
import type { Tokens } from '../models/model.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { Forecast } from '../runs/forecast.js';
import { callsLeft, forecast } from '../runs/forecast.js';
import { wholeOf } from '../runs/locked-run.js';
import type { Plan } from '../runs/plan.js';
import type { Run, ScoreOptions } from '../runs/run.js';
import { planOf, refuseUnfit, runJob } from '../runs/runner.js';
import { parseShard } from '../runs/shards.js';
import { previewRun } from '../runs/store.js';
import { unfinished } from '../runs/transcript.js';
import { unanswered } from '../scoring/judge/judge.js';
import { Judgments } from '../scoring/judge/judgments.js';
import { READER_VERSION } from '../scoring/read/read.js';
import type { Contender } from './arms.js';
import { connectAll } from './arms.js';
import type { JudgeOptions } from './judging.js';
import { judgeFrom, judgeRun } from './judging.js';
import { opened } from './open.js';
import type { Cases, OpenedRun, Task, TaskResult, TaskSample } from './task.js';
/** Where a run is kept, and how it is made. */
export interface AskOptions extends JudgeOptions, ScoreOptions {
  /** The run's folder. Give it again to resume. */
  out?: string;
  /** One part of the run, such as "2/4". */
  shard?: string;
  /** A ledger that records each position taken. */
  ledger?: string;
  /** Send even what awaits the result of a batch. */
  force?: boolean;
  /** Dollars of the budget that other runs have used. */
  spent?: number;
}

/** All that a run will ask, of whom. Nothing has been sent or written. */
export interface Prepared extends Omit<Cases, 'cases' | 'runs' | 'set'> {
  task: Task;
  plan: Plan;
  contenders: Contender[];
  options: AskOptions;
}

export async function prepare<O>(
  task: Task<Run, TaskSample, TaskResult, O>,
  contenders: Contender[],
  options: O & AskOptions,
): Promise<Prepared> {
  refuseOptions(options, task.refuses ?? {}, task.title);
  const arms = contenders.flatMap((each) => each.arms);
  const { set, cases, runs, ...rest } = await task.cases(options, arms);
  const { mustStop = false, shard } = options;
  const shards = shard === undefined ? undefined : parseShard(shard);
  const plan = planOf(
    { task, set, cases, runs: options.runs ?? runs, shards, scoring: { mustStop }, reader: READER_VERSION },
    arms,
  );
  return { ...rest, task, plan, contenders, options };
}

/** Sends whatever the run lacks, has a judge settle what needs one, and records the run in a ledger. */
export async function ask({
  task,
  plan,
  contenders,
  options,
  size,
  notes = [],
  judgeCalls,
  onBegin,
}: Prepared): Promise<OpenedRun> {
  const folder = folderOf(options);
  const arms = await connectAll(contenders);
  refuseUnfit(plan, arms);
  const judge = await judgeFrom(options, contenders);
  if (!judge && task.needsJudge) throw new InputError(`${task.needsJudge} Add --judge MODEL.`);
  const record = options.ledger === undefined ? undefined : recording(options.ledger, options);
  if (size !== undefined) {
    const sofar = previewRun(folder, plan);
    const toJudge =
      judge && judgeCalls ? `, and at most ${judgeCalls(sofar, judge.name).toLocaleString('en-US')} to the judge` : '';
    options.onNote?.(
      `${size} for ${counted(arms.length, 'arm')}: ${counted(callsLeft(sofar, plan), 'call')} to make${toJudge}.`,
    );
  }
  for (const text of notes) options.onNote?.(text);
  // What a judge has cost this run so far comes out of the same budget.
  const spent = (options.spent ?? 0) + sum(options.budget === undefined ? [] : new Judgments([{ path: folder }]).costs);
  const run = await runJob({ ...options, ...plan, folder, arms, spent, onBegin });
  adviseLocking(run.set, folder, options);
  const done = opened(folder, run, task);
  if (!options.signal?.aborted) await judgeRun(done, judge, options);
  if (!options.signal?.aborted) record?.((secret) => task.statements?.(run, secret) ?? []);
  return done;
}

export function folderOf({ out }: AskOptions): string {
  if (out) return out;
  throw new InputError('the run needs a folder. Add --out, as in --out runs/first.');
}

/** A run keeps its copy of a locked set locked, and that is not the only place where the puzzles show. */
export function adviseLocking(set: PuzzleSet | undefined, folder: string, { onNote }: Hooks): void {
  if (!set?.origin?.locked) return;
  const whole = wholeOf(folder);
  onNote?.(`The set is locked, but ${whole} is in plain, and what it holds quotes the puzzles.`);
  onNote?.(`When it is finished, lock it with the set's passphrase or --recipient keys: trapset lock ${whole}`);
}

/** What a run has still to send. */
export interface DryRun extends Tokens {
  calls: number;
  /** In dollars. Null if an arm has no price. */
  cost: number | null;
  /** At most, if there is a judge. */
  judgeCalls?: number;
  arms: Forecast[];
}

/** Sends nothing. What would stop the run from starting is a warning. */
export async function dryRun({ task, plan, contenders, options, notes = [], judgeCalls }: Prepared): Promise<DryRun> {
  for (const text of notes) options.onNote?.(text);
  const run = previewRun(options.out, plan);
  const arms = forecast(run, plan);
  const total = (field: 'calls' | 'input' | 'output' | 'cost') => sum(arms.map((arm) => arm[field] ?? 0));
  function warnOf(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    options.onWarning?.(`the run cannot start yet: ${error.message}`);
  }
  for (const each of contenders)
    await connectAll([each])
      .then((live) => refuseUnfit(plan, live))
      .catch(warnOf);
  await judgeFrom(options, contenders).catch(warnOf);
  const { judge, judgeAll = false } = options;
  // Any reply still to come may be unsure.
  const mostFor = (name: string) =>
    judgeCalls?.(run, name) ??
    unfinished(run, plan).length +
      unanswered(task.questions?.(run, judgeAll) ?? [], name, new Judgments(run.folders)).length;
  return {
    calls: total('calls'),
    input: total('input'),
    output: total('output'),
    cost: arms.some(({ cost }) => cost === null) ? null : total('cost'),
    judgeCalls: judge || task.needsJudge ? mostFor(judge || '') : undefined,
    arms,
  };
}
