import type { Command } from 'commander';
import { InputError } from '../common/errors.js';
import { sum } from '../common/lists.js';
import { describeForecast, totalCost } from '../report/forecast.js';
import type { Experiment } from '../run/experiment.js';
import { forecast } from '../run/forecast.js';
import type { Plan } from '../run/plan.js';
import { connectEntries } from '../run/providers/connect.js';
import { previewRun } from '../run/store.js';
import { scoreRun } from '../score/scores.js';
import { addExperimentOptions, type ExperimentOptions, experimentOf, folderOf } from './experiment.js';
import { addGateOptions, warnOfHopelessGate } from './gate.js';
import { addJudgeOptions, type JudgeOptions, judging } from './judge.js';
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
  const judge = await judging(options, experiment.entries);
  const record = recording(options);
  const done = await runWatched({ ...experiment, ...plan, folder, arms, force: options.force });
  await judge(done);
  record(done);
  const scores = scoreRun(done, options);
  printScores(scores, options);
  if (scores.results.some(({ missing }) => missing > 0)) note('The same command again sends only what is missing.');
  else if (!options.json) note(`\nTo see why each reply got its verdict: trapset score ${folder} --explain`);
}

export async function dryRun(plan: Plan, { out, entries }: Experiment, options: { json?: boolean }): Promise<void> {
  const arms = forecast(previewRun(out, plan), plan);
  const [calls, input, output] = (['calls', 'input', 'output'] as const).map((field) =>
    sum(arms.map((arm) => arm[field])),
  );
  printResult(options, { calls, input, output, cost: totalCost(arms), arms }, () => describeForecast(arms));
  for (const entry of entries) {
    await connectEntries([entry]).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      warn(`the run cannot start yet: ${error.message}`);
    });
  }
}
