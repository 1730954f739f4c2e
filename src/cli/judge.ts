import type { Command } from 'commander';
import { InputError } from '../common/errors.js';
import { groupBy } from '../common/lists.js';
import { counted } from '../common/text.js';
import { judgeAccess } from '../judge/access.js';
import { connectJudge, type Judge, type Pacing } from '../judge/judge.js';
import { hasFailed, type Judgment } from '../judge/judgments.js';
import type { Entry } from '../run/providers/connect.js';
import type { Run } from '../run/run.js';
import { type Rulings, rulingsOf } from '../score/rulings.js';
import { dismissJudge, settle } from '../score/settle.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, warn } from './output.js';
import { progressBar } from './progress.js';

export interface JudgeOptions extends Pick<Pacing, 'concurrency' | 'retries'> {
  /** False under --no-judge. */
  judge?: string | false;
  judgeAll?: boolean;
  judgeBaseUrl?: string;
  baseUrl?: string;
}

const MOST_CAUSES = 3;

/** For a command that prints scores. It then calls `judging`. */
export function addJudgeOptions(command: Command): Command {
  command
    .optionsGroup('Judge:')
    .option('--judge <model>', 'a model that settles the unsure replies; the run remembers it')
    .option('--judge-all', 'have the judge read every reply')
    .option('--no-judge', "go back to the reader's own verdicts");
  return addJudgeAccess(command).optionsGroup('Options:');
}

/** How to reach the judge. A command that also calls tested models has the last two already. */
export function addJudgeAccess(command: Command): Command {
  command.option('--judge-base-url <url>', "the judge's own server; its key goes in JUDGE_API_KEY");
  if (command.options.some(({ long }) => long === '--base-url')) return command;
  return command
    .option('--base-url <url>', "the judge's server, with its provider's usual key")
    .option('--concurrency <n>', 'the most calls to the judge under way at once', wholeNumber(1, 1000));
}

/** The judge that the options name. `tested` are the models that the same command calls. Nothing is sent yet. */
export async function judgeFrom(options: JudgeOptions, tested: Entry[] = []): Promise<Judge | undefined> {
  const { judge, judgeAll, judgeBaseUrl, baseUrl } = options;
  if (typeof judge === 'string') return connectJudge(judge, judgeAccess(judge, options, tested));
  const needy = { '--judge-all': judgeAll, '--judge-base-url': judgeBaseUrl, '--base-url': !tested.length && baseUrl };
  const flag = Object.entries(needy).find(([, value]) => value)?.[0];
  if (flag) throw new InputError(`${flag} needs a judge. Add --judge MODEL.`);
  return undefined;
}

/** Finds any fault in the options at once, and returns the step that judges a run, to take before it is scored. */
export async function judging(options: JudgeOptions, tested?: Entry[]) {
  const judge = await judgeFrom(options, tested);
  return async (run: Run, { judgments }: Rulings = rulingsOf(run)): Promise<void> => {
    if (options.judge === false) dismissJudge(run, judgments);
    if (judge)
      await watchJudge(options, (pacing) => settle(run, judgments, judge, { ...pacing, all: options.judgeAll }));
  };
}

/** Shows a judge's progress, and then says which of its judgments failed. */
export async function watchJudge(options: JudgeOptions, work: (pacing: Pacing) => Promise<Judgment[]>): Promise<void> {
  const { concurrency, retries } = options;
  const bar = progressBar('Judging');
  const made = await work({ concurrency, retries, onProgress: bar.update }).finally(bar.stop);
  const failed = made.filter(hasFailed);
  if (failed.length === 0) return;
  const causes = [...groupBy(failed, ({ cause }) => cause)].sort(([, a], [, b]) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map(([cause, { length }]) => `\n  ${length}: ${cause}`);
  const share = `${failed.length} of ${counted(made.length, 'judgment')}`;
  warn(`${share} failed, and the same command asks for those again.${lines.join('')}`);
  if (failed.some(({ kind }) => kind === 'failure')) exitWith(EXIT.incomplete);
}
