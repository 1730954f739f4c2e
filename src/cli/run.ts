import type { Command } from 'commander';
import type { Plan } from '../runs/plan.js';
import type { Run } from '../runs/run.js';
import { unfinished } from '../runs/transcript.js';
import { reportOn } from '../tasks/report.js';
import { ask, dryRun } from '../tasks/run.js';
import { prepareTraps } from '../tasks/traps/run.js';
import type { ExperimentFlags } from './experiment.js';
import { addExperimentOptions } from './experiment.js';
import { printDryRun } from './forecast.js';
import { addGateOptions } from './gate.js';
import { addJudgeOptions } from './judge.js';
import { addModelOptions, withHeaders } from './models.js';
import type { Exit } from './output.js';
import { action, note } from './output.js';
import { addLedgerOption, addScoringOptions, printReport } from './scores.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  addExperimentOptions(command).option('--dry-run', 'send nothing, and show the calls, tokens and cost to come');
  addLedgerOption(command);
  addScoringOptions(addGateOptions(addJudgeOptions(addModelOptions(command)))).action(action(run));
}

async function run(source: string | undefined, flags: ExperimentFlags & { dryRun?: boolean }): Promise<Exit> {
  const prepared = await prepareTraps(source, { ...withHeaders(flags), ...TELLING });
  if (flags.dryRun) return printDryRun(await dryRun(prepared), flags);
  const done = await resumable((hooks) => ask({ ...prepared, options: { ...prepared.options, ...hooks } }));
  const report = await reportOn([done], flags);
  const code = printReport(report, flags);
  if (report.samples.some(({ outcome, unjudged }) => outcome === 'missing' && !unjudged))
    note(howToFinish(done.run, prepared.plan));
  else if (!flags.json) note(`\nTo see why each reply got its verdict: trapset score ${done.name} --explain`);
  return code;
}

/** An earlier command may have asked for more than this one does. */
function howToFinish(run: Run, plan: Plan): string {
  if (unfinished(run, plan).length > 0) return 'The same command again sends only what is missing.';
  return 'What is missing is from an earlier command. To send it, give the --runs, models and prompts of that one.';
}
