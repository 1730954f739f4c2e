import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { connectEntries } from '../models/connect.js';
import type { Experiment } from '../runs/experiment.js';
import { forecast } from '../runs/forecast.js';
import { tasksLeft } from '../runs/pending.js';
import type { Plan } from '../runs/plan.js';
import type { Run } from '../runs/run.js';
import { previewRun } from '../runs/store.js';
import { rulingsOf } from '../scoring/rulings.js';
import { scoreRun } from '../scoring/scores.js';
import { callsToSettle } from '../scoring/settle.js';
import { describeForecast, totalCost } from '../tasks/traps/report/forecast.js';
import { addExperimentOptions, type ExperimentOptions, experimentOf, folderOf } from './experiment.js';
import { addGateOptions, warnOfHopelessGate } from './gate.js';
import { addJudgeOptions, type JudgeOptions, judgeForecast, judgeFrom, judging } from './judge.js';
import { addLedgerOption, type LedgerOptions, recording } from './ledger-option.js';
import { addModelOptions, runWatched } from './models.js';
import { note, printResult, warn } from './output.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

interface Options extends ScoringOptions, ExperimentOptions, JudgeOptions, LedgerOptions {
  dryRun?: boolean;
}

export function define(command: Command): void {
  addExperimentOptions(command).option('--dry-run', 'send nothing, and show the calls, tokens and cost to come');
  addLedgerOption(command);
  addScoringOptions(addGateOptions(addJudgeOptions(addModelOptions(command)))).action(run);
}

async function run(source: string | undefined, options: Options): Promise<void> {
  const { plan, ...experiment } = await experimentOf(source, options);
  warnOfHopelessGate(plan.set, options);
  if (options.dryRun) return dryRun(plan, experiment, options);
  const folder = folderOf(experiment);
  const arms = await connectEntries(experiment.entries);
  const judge = await judging({ ...options, budget: experiment.budget }, experiment.entries);
  const record = recording(options);
  const done = await runWatched({ ...experiment, ...plan, folder, arms, force: options.force });
  await judge(done);
  record(done);
  const scores = scoreRun(done, options);
  printScores(scores, options);
  if (scores.results.some(({ missing }) => missing > 0)) note(howToFinish(done, plan));
  else if (!options.json) note(`\nTo see why each reply got its verdict: trapset score ${folder} --explain`);
}

/** An earlier command may have asked for more than this one does. */
function howToFinish(run: Run, plan: Plan): string {
  if (tasksLeft(run, plan).length > 0) return 'The same command again sends only what is missing.';
  return 'What is missing is from an earlier command. To send it, give the --runs, models and prompts of that one.';
}

export async function dryRun(
  plan: Plan,
  { out, entries }: Experiment,
  options: JudgeOptions & { json?: boolean },
  mostJudgeCalls = (run: Run) => callsForPuzzles(run, plan, options),
): Promise<void> {
  const run = previewRun(out, plan);
  const [arms, judgeCalls] = [forecast(run, plan), mostJudgeCalls(run)];
  const [calls, input, output] = (['calls', 'input', 'output'] as const).map((field) =>
    sum(arms.map((arm) => arm[field])),
  );
  printResult(
    options,
    { calls, input, output, cost: totalCost(arms), judgeCalls, arms },
    () => describeForecast(arms) + judgeForecast(judgeCalls),
  );
  function warnOf(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    warn(`the run cannot start yet: ${error.message}`);
  }
  for (const entry of entries) await connectEntries([entry]).catch(warnOf);
  await judgeFrom(options, entries).catch(warnOf);
}

/** Any reply still to come may be unsure. */
function callsForPuzzles(run: Run, plan: Plan, { judge, judgeAll }: JudgeOptions): number | undefined {
  if (!judge) return undefined;
  return tasksLeft(run, plan).length + callsToSettle(run, rulingsOf(run).judgments, judge, judgeAll);
}
