import type { Command } from 'commander';
import { Incomplete, InputError } from '../core/errors.js';
import { groupBy } from '../core/lists.js';
import { counted } from '../core/text.js';
import { refuseToChangeLocked } from '../io/held.js';
import type { Entry } from '../models/connect.js';
import type { Run } from '../runs/run.js';
import { notingSends } from '../runs/sends.js';
import { judgeAccess } from '../scoring/judge/access.js';
import { connectJudge, type Judge, type Pacing } from '../scoring/judge/judge.js';
import { hasFailed, type Judgment } from '../scoring/judge/judgments.js';
import { type Rulings, rulingsOf } from '../scoring/rulings.js';
import { dismissJudge, settle } from '../scoring/settle.js';
import { watchInterrupts } from './interrupts.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, warn } from './output.js';
import { progressBar } from './progress.js';

export interface JudgeOptions extends Pick<Pacing, 'concurrency' | 'retries'> {
  /** False under --no-judge. */
  judge?: string | false;
  judgeAll?: boolean;
  judgeBaseUrl?: string;
  baseUrl?: string;
  budget?: number;
}

const MOST_CAUSES = 3;
const SAME_COMMAND = 'the same command';

/** For a command that prints scores. It then calls `judging`. */
export function addJudgeOptions(command: Command): Command {
  command
    .optionsGroup('Judge:')
    .option('--judge <model>', 'a model that settles the unsure replies; the run remembers it')
    .option('--judge-all', 'have the judge read every reply')
    .option('--no-judge', "go back to the reader's own verdicts");
  return addJudgeAccess(command).optionsGroup('Options:');
}

/** How to reach the judge. A command that also calls tested models has all but the first already. */
export function addJudgeAccess(command: Command): Command {
  command.option('--judge-base-url <url>', "the judge's own server; its key goes in JUDGE_API_KEY");
  if (command.options.some(({ long }) => long === '--base-url')) return command;
  return command
    .option('--base-url <url>', "the judge's server, with its provider's usual key")
    .option('--concurrency <n>', 'the most calls to the judge under way at once', wholeNumber(1, 1000))
    .option('--retries <n>', 'further tries after a passing fault of the judge', wholeNumber(0, 100));
}

/** The judge that the options name. `tested` are the models that the same command calls. Nothing is sent yet. */
export async function judgeFrom(options: JudgeOptions, tested: Entry[] = []): Promise<Judge | undefined> {
  const { judge, judgeAll, judgeBaseUrl, baseUrl } = options;
  if (typeof judge === 'string') {
    if (options.budget !== undefined) warn(`the budget does not cover the calls to the judge ${judge}.`);
    return connectJudge(judge, judgeAccess(judge, options, tested));
  }
  const needy = { '--judge-all': judgeAll, '--judge-base-url': judgeBaseUrl, '--base-url': !tested.length && baseUrl };
  const flag = Object.entries(needy).find(([, value]) => value)?.[0];
  if (flag) throw new InputError(`${flag} needs a judge. Add --judge MODEL.`);
  return undefined;
}

/** Finds any fault in the options at once, and returns the step that judges a run, to take before it is scored. */
export async function judging(options: JudgeOptions, tested?: Entry[]) {
  const judge = await judgeFrom(options, tested);
  return async (run: Run, { judgments }: Rulings = rulingsOf(run), again = SAME_COMMAND): Promise<void> => {
    if (options.judge === false) dismissJudge(run, judgments);
    if (!judge) return;
    const reader = judgeOf(run, judge);
    const work = (pacing: Pacing) => settle(run, judgments, reader, { ...pacing, all: options.judgeAll });
    await watchJudge(options, work, { again, stored: run.folders !== undefined });
  };
}

/** A judge is sent a run's puzzles, which the set's history must show, and its answers need a place to be stored. */
export function judgeOf({ set, folders = [] }: Run, judge: Judge): Judge {
  for (const folder of folders) refuseToChangeLocked(folder);
  return { ...judge, model: notingSends(set, 'judge')(judge.name, judge.model) };
}

/** What a dry run says of a judge that may be called so often. Nothing, if there is no judge. */
export function judgeForecast(judgeCalls: number | undefined): string {
  if (judgeCalls === undefined) return '';
  return `\nThe judge would get at most ${counted(judgeCalls, 'call')} besides. They are outside the cost and --budget.`;
}

/** Shows the progress of a judge's work. After Ctrl-C, the calls under way are awaited and no other starts. */
export async function watched<T>({ concurrency, retries }: JudgeOptions, work: (pacing: Pacing) => Promise<T>) {
  const bar = progressBar('Judging');
  const { signal, release } = watchInterrupts(bar.stop);
  try {
    return { made: await work({ concurrency, retries, signal, onProgress: bar.update }), interrupted: signal.aborted };
  } finally {
    release();
    bar.stop();
  }
}

/** Watches a judge, and then says which of its judgments failed. `again` is the command that takes the work up. */
export async function watchJudge(
  options: JudgeOptions,
  work: (pacing: Pacing) => Promise<Judgment[]>,
  { again = SAME_COMMAND, stored = true } = {},
): Promise<void> {
  const { made, interrupted } = await watched(options, work);
  if (interrupted && stored) throw new Incomplete(`every judgment so far is stored, and ${again} resumes.`);
  if (interrupted) {
    warn('judging was stopped. Without --out no judgment is stored, so here are the figures with those made so far.');
    exitWith(EXIT.incomplete);
  }
  const failed = made.filter(hasFailed);
  if (failed.length === 0) return;
  const causes = [...groupBy(failed, ({ cause }) => cause)].sort(([, a], [, b]) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map(([cause, { length }]) => `\n  ${length}: ${cause}`);
  const share = `${failed.length} of ${counted(made.length, 'judgment')}`;
  warn(`${share} failed, and ${again} asks for those again.${lines.join('')}`);
  if (failed.some(({ kind }) => kind === 'failure')) exitWith(EXIT.incomplete);
}
