import { errorAt } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { refuseAsOutput } from '../io/write.js';
import { connectEntries } from '../models/connect.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { callsLeft } from '../runs/forecast.js';
import type { Plan } from '../runs/plan.js';
import { loadPrompt } from '../runs/prompts.js';
import { planOf } from '../runs/runner.js';
import { previewRun } from '../runs/store.js';
import { freeze, keepSkipped, thaw } from '../tasks/strain/frozen.js';
import { describeSkipped } from '../tasks/strain/report.js';
import { buildSuite, type Suite } from '../tasks/strain/suite.js';
import { targetsOf } from '../tasks/traps/report/files.js';
import { folderOf } from './experiment.js';
import { judging } from './judge.js';
import { recording } from './ledger-option.js';
import { entriesOf, runWatched } from './models.js';
import { note, printResult } from './output.js';
import { dryRun } from './run.js';
import type { StrainOptions } from './strain-options.js';
import { reportStrain } from './strain-report.js';

export async function strainPuzzles(source: string, options: StrainOptions): Promise<void> {
  targetsOf(options);
  if (options.freeze !== undefined) return freezeCases(source, options.freeze, options);
  const entries = entriesOf(options, options.prompt?.map(loadPrompt));
  const set = await readSet(source);
  const { cases, skipped } = suiteOf(source, set, options);
  const plan = planOf(
    { set, cases, runs: options.runs ?? 1 },
    entries.flatMap(({ arms }) => arms),
  );
  if (options.dryRun) {
    for (const line of describeSkipped(skipped)) note(line);
    return dryRun(plan, { out: options.out, entries }, options);
  }
  const folder = folderOf({ out: options.out, entries });
  const [arms, judge, record] = [await connectEntries(entries), await judging(options, entries), recording(options)];
  announce(plan, folder);
  const { concurrency, retries, budget } = options;
  const run = await runWatched({ ...plan, folder, arms, concurrency, retries, budget });
  keepSkipped(folder, skipped);
  await judge(run);
  record(run);
  await reportStrain([{ name: folder, run }], options);
}

function suiteOf(source: string, set: PuzzleSet, { cases, puzzles, type }: StrainOptions): Suite {
  const suite = cases === undefined ? buildSuite(set, puzzles, type) : thaw(cases, set);
  if (suite.cases.length > 0) return suite;
  throw errorAt(
    { file: source },
    ['no case could be built on this set.', ...describeSkipped(suite.skipped)].join('\n'),
  );
}

async function freezeCases(source: string, file: string, options: StrainOptions): Promise<void> {
  refuseAsOutput(file, options.force);
  const set = await readSet(source);
  const suite = suiteOf(source, set, options);
  freeze(file, suite, set);
  const { cases, skipped } = suite;
  const calls = sum(cases.map(({ turns }) => turns.length));
  printResult(options, { file, variants: cases.length, calls, skipped }, () =>
    [
      `Wrote ${counted(cases.length, 'variant')} to ${file}, which take ${counted(calls, 'call')} a model. It holds keys, so keep it private.`,
      ...describeSkipped(skipped),
      `To ask them: trapset strain ${source} --cases ${file} --model MODEL --out RUN`,
    ].join('\n'),
  );
}

function announce(plan: Plan, folder: string): void {
  const calls = callsLeft(previewRun(folder, plan), plan);
  note(
    `${counted(plan.cases.length, 'variant')} for ${counted(plan.arms.length, 'arm')}: ${counted(calls, 'call')} to make.`,
  );
}
