import { type Command, Option } from 'commander';
import { counted } from '../core/text.js';
import type { StrainOptions } from '../studies/strain.js';
import { freezeCases, prepareStrain, strain } from '../studies/strain.js';
import { dryRun } from '../tasks/run.js';
import { CASE_TYPES } from '../tasks/strain/observation.js';
import { describeSkipped } from '../tasks/strain/report.js';
import { DEFAULT_PUZZLES } from '../tasks/strain/suite.js';
import { printDryRun } from './forecast.js';
import { addJudgeOptions } from './judge.js';
import type { ModelFlags } from './models.js';
import { addModelOptions, withHeaders } from './models.js';
import { oneOf, several, wholeNumber } from './options.js';
import type { Exit } from './output.js';
import { action, EXIT, printResult } from './output.js';
import { addLedgerOption, addScoringOptions, printReport } from './scores.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<source>', 'a set of puzzles, or a file of your own cases in prose, which needs --judge')
    .option('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--prompt <prompt...>', 'system messages of your own: a built-in or a file')
    .option('--runs <n>', 'how many times to ask each variant (default: 1)', wholeNumber(1, 1000))
    .option('--dry-run', 'send nothing, and show the calls, tokens and cost to come')
    .option('--html <file>', 'also write the report as a page')
    .option('--force', 'overwrite the files that the options name')
    .optionsGroup('On puzzles:')
    .option('--puzzles <n>', `how many puzzles to build cases on (default: ${DEFAULT_PUZZLES})`, wholeNumber(1, 1000))
    .option('--type <type...>', `only these types of case: ${CASE_TYPES.join(', ')}`, several(oneOf(CASE_TYPES)))
    .addOption(
      new Option('--freeze <file>', 'write the cases to a file, and ask no model').conflicts([
        'model',
        'out',
        'dryRun',
      ]),
    )
    .addOption(
      new Option('--cases <file>', 'ask the cases that --freeze wrote').conflicts(['puzzles', 'type', 'freeze']),
    );
  addLedgerOption(command);
  addScoringOptions(addJudgeOptions(addModelOptions(command))).action(action(strainSource));
}

interface Flags extends ModelFlags, Omit<StrainOptions, 'model'> {
  freeze?: string;
  dryRun?: boolean;
  json?: boolean;
}

async function strainSource(source: string, flags: Flags): Promise<Exit> {
  const options = withHeaders(flags);
  if (flags.freeze !== undefined) return printFrozen(source, await freezeCases(source, flags.freeze, options), flags);
  if (flags.dryRun) return printDryRun(await dryRun(await prepareStrain(source, { ...options, ...TELLING })), flags);
  return printReport(await resumable((hooks) => strain(source, { ...options, ...hooks })), flags);
}

function printFrozen(source: string, frozen: Awaited<ReturnType<typeof freezeCases>>, flags: Flags): Exit {
  const { file, variants, calls, skipped } = frozen;
  printResult(flags, frozen, () =>
    [
      `Wrote ${counted(variants, 'variant')} to ${file}, which take ${counted(calls, 'call')} a model. It holds keys, so keep it private.`,
      ...describeSkipped(skipped),
      `To ask them: trapset strain ${source} --cases ${file} --model MODEL --out RUN`,
    ].join('\n'),
  );
  return EXIT.done;
}
