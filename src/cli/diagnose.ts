import type { Command } from 'commander';
import { type DiagnoseOptions, diagnose } from '../studies/diagnose/diagnose.js';
import { DEFAULT_PAIRS } from '../studies/diagnose/pairs.js';
import { RETEST_PUZZLES } from '../studies/diagnose/retest.js';
import { addJudgeOptions } from './judge.js';
import { addModelOptions, type ModelFlags, withHeaders } from './models.js';
import { wholeNumber } from './options.js';
import { action, type Exit, note } from './output.js';
import { addScoringOptions, printReport } from './scores.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<run>', 'a strain run or an ordinary run, or one arm of it as RUN:ARM')
    .option('--html <file>', 'also write the result as a page')
    .option('--force', 'overwrite the page, and a prompt or pairs that were edited')
    .optionsGroup('Repair:')
    .option('--out <folder>', 'write a repair package here; give it again to retest or resume')
    .option('--pairs <n>', `fine-tuning pairs, in sixes (default: ${DEFAULT_PAIRS})`, wholeNumber(1, 20_000))
    .option('--seed <text>', 'for the fresh puzzles (default: 128 random bits, kept in the folder)')
    .option('--retest', "measure the package's prompt on fresh puzzles, with the run's model, settings and deployment")
    .option('--puzzles <n>', `fresh puzzles for the retest (default: ${RETEST_PUZZLES})`, wholeNumber(1, 1000))
    .option('--dry-run', 'send nothing, and show the calls that the retest would make');
  addScoringOptions(addJudgeOptions(addModelOptions(command))).action(action(diagnoseRun));
}

async function diagnoseRun(
  address: string,
  flags: DiagnoseOptions & Pick<ModelFlags, 'header'> & { json?: boolean },
): Promise<Exit> {
  const work = (hooks: typeof TELLING) => diagnose(address, { ...withHeaders(flags), ...hooks });
  const report = await (flags.out === undefined ? work(TELLING) : resumable(work));
  const exit = printReport(report, flags);
  const { results, repair } = report.data;
  if (!repair && !flags.json && results.some(({ failures }) => failures.length > 0))
    note('\nFor a repaired prompt, add --out FOLDER. On puzzles, --retest then measures it.');
  return exit;
}
