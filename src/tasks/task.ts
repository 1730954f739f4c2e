import type { Offered } from '../ledger/record.js';
import type { Hide } from '../ledger/secret.js';
import type { Arm } from '../models/arm.js';
import type { Block } from '../output/blocks.js';
import type { NamedRun } from '../runs/merge.js';
import type { Run, ScoreOptions } from '../runs/run.js';
import type { Job } from '../runs/runner.js';
import type { Conversation } from '../runs/transcript.js';
import type { Explanation } from '../scoring/explain.js';
import type { Gate, GateOptions } from '../scoring/gate.js';
import type { Question } from '../scoring/judge/judge.js';
import type { Labelling } from '../scoring/review/labelling.js';
import type { Rulings } from '../scoring/rulings.js';
import type { Finding } from './findings.js';
/**
 * A kind of test. The workflows beside this file run, resume, judge, record and report any task through this alone.
 * `R` is its runs, `S` its samples, `F` one arm's figures, and `O` the options that it makes cases from.
 */
export interface Task<
  R extends Run = Run,
  S extends TaskSample = TaskSample,
  F extends TaskResult = TaskResult,
  O = never,
> extends Conversation<R> {
  /** How a run's manifest names it. */
  name: string;
  /** How a message names what it holds, as in "--csv is not for strain runs". */
  title: string;
  /** Options that do not apply to it, each with the reason or with what to do instead. */
  refuses?: Record<string, string>;
  cases(options: O, arms: Arm[]): Promise<Cases>;
  /** A sample for each of the run's transcripts. They come together, since a verdict may hold one against another. */
  verdicts(run: R, options: ScoreOptions, rulings: Rulings): S[];
  summarise(arm: Arm, samples: S[], run: R, rulings: Rulings): F;
  /** Its sections of the report, on arms that stand side by side. */
  report(arms: ScoredArm<R, S, F>[], options: ReportOptions): Sections;
  /** What a judge is asked: about the unsure replies, or about `all`. */
  questions?(run: R, all: boolean): Question[];
  /** Why it cannot do without a judge, if it cannot. */
  needsJudge?: string;
  /** What people can label, to settle samples and to check the reader or a judge. */
  labelling?: Labelling<R>;
  /** Each reply with the way in which it failed, for `diagnose`. */
  findings?(run: R, options: ScoreOptions, rulings: Rulings): Finding[];
  /** What a ledger records of a run. */
  statements?(run: R, secret: Hide): Iterable<Offered>;
  /** Why samples got their verdicts: all of them, or those that `which` names. */
  explain?(run: R, which: string | undefined, options: ScoreOptions, rulings: Rulings): Explanation[];
}

export interface Cases extends Pick<Job, 'set' | 'cases' | 'onBegin'> {
  /** How many times each is asked, unless the user says. */
  runs?: number;
  /** How many there are, in words, if the user cannot tell from what they gave. */
  size?: string;
  /** What else to tell the user before they are asked. */
  notes?: string[];
  /** The most calls to a judge, where that is not one for each reply. */
  judgeCalls?(run: Run, judge: string): number;
}

export interface TaskSample {
  arm: string;
  outcome: string;
  reason?: string;
  unjudged?: true;
}

export interface TaskResult {
  arm: string;
}

/** A run with its task, and with whatever outranks the reader on it. */
export interface OpenedRun<R extends Run = Run> extends NamedRun<R> {
  task: Task;
  rulings: Rulings;
}

/** One arm with all that lies behind its figures. It goes by `result.arm`, which no other arm of a report shares. */
export interface ScoredArm<R extends Run = Run, S extends TaskSample = TaskSample, F extends TaskResult = TaskResult> {
  /** How the user named its run, if that is stored. */
  address: string;
  arm: Arm;
  run: R;
  result: F;
  samples: S[];
  /** Those of all its run's arms, in the task's own order. */
  runSamples: S[];
}

export interface ReportOptions extends ScoreOptions, GateOptions {
  /** Only figures and settings, with nothing of any one puzzle or reply. */
  public?: boolean;
}

export interface Sections<Data = object> {
  title: string;
  /** What --json prints. */
  data: Data;
  blocks(): Block[];
  warnings: string[];
  gate?: Gate;
  csv?(): Iterable<string>;
}
