import { errorAt, InputError, refuseOptions } from '../core/errors.js';
import { counted } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import { connectEntries } from '../models/connect.js';
import { callsLeft } from '../runs/forecast.js';
import type { NamedRun } from '../runs/merge.js';
import { isProse, type Plan } from '../runs/plan.js';
import { loadPrompt } from '../runs/prompts.js';
import type { Run } from '../runs/run.js';
import { planOf } from '../runs/runner.js';
import { previewRun } from '../runs/store.js';
import type { Judge } from '../scoring/judge/judge.js';
import { Judgments } from '../scoring/judge/judgments.js';
import { readProseCases } from '../tasks/prose/cases.js';
import { exchangesOf } from '../tasks/prose/exchanges.js';
import { judgeExchanges, mostCallsFor } from '../tasks/prose/judge.js';
import { proseBlocks } from '../tasks/prose/report.js';
import { type NamedProse, scoreProse } from '../tasks/prose/results.js';
import { askingFor, type ProseRun, proseRunOf, type Study, writeStudy } from '../tasks/prose/store.js';
import { vary } from '../tasks/prose/variants.js';
import { targetsOf } from '../tasks/traps/report/files.js';
import { folderOf } from './experiment.js';
import { type JudgeOptions, judgeFrom, watchJudge } from './judge.js';
import { entriesOf, runWatched } from './models.js';
import { note, warn } from './output.js';
import { dryRun } from './run.js';
import { reportMissing } from './scores.js';
import type { StrainOptions } from './strain-options.js';
import { printStrain, type ReportOptions } from './strain-report.js';

/** Options that need puzzles, with what to do instead. */
const NOT_FOR_PROSE = {
  puzzles: 'Every case of the file is asked.',
  type: 'Every case of the file is asked.',
  freeze: 'The same file always gives the same variants.',
  cases: 'The same file always gives the same variants.',
  ledger: 'To record claims made in prose, use "trapset ledger add" with --judge.',
  labels: 'To check the judge against them, use "trapset calibrate".',
  explain: "--json has each exchange, with the judge's quote.",
  csv: '--json has each sample.',
  public: 'Their report names cases and quotes replies.',
  mustStop: 'It is about conflicts between rules.',
  minCatch: 'They have no catch rate.',
  maxFalseAlarm: 'They have no false alarms.',
};

export async function strainProse(file: string, options: StrainOptions): Promise<void> {
  const { cases: given, warnings } = readProseCases(file);
  refuseForProse(options);
  targetsOf(options);
  for (const warning of warnings) warn(warning);
  const entries = entriesOf(options, options.prompt?.map(loadPrompt));
  const arms = entries.flatMap((entry) => entry.arms);
  const baseline = arms.find(isBaseline);
  if (baseline) throw new InputError(`${baseline.model} answers only puzzles. Give --model a language model.`);
  const prompted = arms.some(({ prompt }) => prompt.text !== undefined);
  const cases = given.map((each) => vary(each, prompted));
  const plan = planOf({ ...askingFor(cases), runs: options.runs ?? 1 }, arms);
  const study = { cases, judge: options.judge || '' };
  if (options.dryRun) return dryRun(plan, { out: options.out, entries }, options, (run) => judgeCalls(run, study));

  const judge = await judgeFrom(options, entries);
  if (!judge) throw new InputError('prose cases have no key, so they need a judge. Add --judge MODEL.');
  const folder = folderOf({ out: options.out, entries });
  const live = await connectEntries(entries);
  announce(plan, folder, study);
  // The folder is ours only once the run has begun. From its first reply on, it can be reported even if it is stopped.
  let kept = false;
  function keep(): void {
    if (!kept) writeStudy(folder, study);
    kept = true;
  }
  const { concurrency, retries, budget } = options;
  const run = await runWatched({ ...plan, folder, arms: live, concurrency, retries, budget, onCall: keep });
  keep();
  const prose = proseRunOf(run);
  await assess(prose, judge, options);
  await print([{ name: folder, prose }], options);
  if (!options.json) note(`\nTo check the judge: trapset review ${folder} --sample 50`);
}

/** What `score` and `report` make of runs of prose cases. A judge that is named takes over from the run's own. */
export async function reportProse(runs: NamedRun[], options: ReportOptions & JudgeOptions): Promise<void> {
  const other = runs.find(({ run }) => !run.cases.some(isProse));
  if (other) throw errorAt({ file: other.name }, 'this run is of puzzles, and another is of prose. Report them apart.');
  refuseForProse(options);
  const judge = await judgeFrom(options);
  const named = runs.map(({ name, run }) => ({
    name,
    prose: { ...proseRunOf(run), ...(judge && { judge: judge.name }) },
  }));
  for (const { prose } of named) {
    if (!judge) continue;
    for (const folder of prose.run.folders ?? []) writeStudy(folder, prose);
    await assess(prose, judge, options);
  }
  await print(named, options);
}

function refuseForProse(options: JudgeOptions): void {
  if (options.judge === false) throw new InputError('only a judge can read replies in prose. Leave out --no-judge.');
  refuseOptions(options, NOT_FOR_PROSE, 'prose cases');
}

function judgeCalls(run: Run, { cases, judge }: Study): number {
  return mostCallsFor(exchangesOf({ run, cases }), judge, new Judgments(run.folders));
}

function announce(plan: Plan, folder: string, study: Study): void {
  const run = previewRun(folder, plan);
  const calls = callsLeft(run, plan);
  const asked = `${counted(study.cases.length, 'case')} in ${counted(plan.cases.length, 'variant')}`;
  const toJudge = judgeCalls(run, study).toLocaleString('en-US');
  note(
    `${asked} for ${counted(plan.arms.length, 'arm')}: ${counted(calls, 'call')} to make, and at most ${toJudge} to the judge.`,
  );
}

function assess(prose: ProseRun, judge: Judge, options: JudgeOptions): Promise<void> {
  return watchJudge(options, (pacing) => judgeExchanges(judge, exchangesOf(prose), prose.judgments, pacing));
}

async function print(runs: NamedProse[], options: ReportOptions): Promise<void> {
  const scores = scoreProse(runs);
  await printStrain(scores, proseBlocks(scores), options);
  reportMissing(scores.samples.map(({ standing, reason }) => ({ outcome: standing, reason })));
}
