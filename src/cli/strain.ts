import { type Command, Option } from 'commander';
import { isProseFile } from '../tasks/prose/entries.js';
import { CASE_TYPES } from '../tasks/strain/observation.js';
import { DEFAULT_PUZZLES } from '../tasks/strain/suite.js';
import { addJudgeOptions } from './judge.js';
import { addLedgerOption } from './ledger-option.js';
import { addModelOptions } from './models.js';
import { oneOf, several, wholeNumber } from './options.js';
import { addScoringOptions } from './scores.js';
import type { StrainOptions } from './strain-options.js';
import { strainProse } from './strain-prose.js';
import { strainPuzzles } from './strain-puzzles.js';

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
  addScoringOptions(addJudgeOptions(addModelOptions(command))).action(strain);
}

/** Each kind of source has a path of its own. */
async function strain(source: string, options: StrainOptions): Promise<void> {
  return (isProseFile(source) ? strainProse : strainPuzzles)(source, options);
}
