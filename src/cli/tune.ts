import type { Command } from 'commander';
import { textOf } from '../output/terminal.js';
import { USUAL } from '../studies/plan.js';
import { AIM_NAMES, prepareTuning, type TuneOptions, tune } from '../studies/tune.js';
import { tuneBlocks } from '../studies/tune-text.js';
import { withHeaders } from './models.js';
import { oneOf, several, share, wholeNumber } from './options.js';
import { addStudyOptions, printForecast, printStudy, type StudyFlags } from './study.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('[set]', 'the puzzles to choose on (default: 40 fresh pairs); part of an imported set is held out')
    .option('--base <file>', 'the prompt that you run now: it is the one to beat, and every candidate is added to it')
    .option('--prompt <prompt...>', 'candidates: files of your own, or built-in prompts')
    .option('--no-built-in', 'leave out the five built-in prompts')
    .option(
      '--skip <name...>',
      'candidates to leave out, such as message-tool for a model with no tools',
      several(String),
    )
    .option('--propose <model>', 'a model that writes more candidates, from failures on throwaway puzzles')
    .option(
      '--aim <rate>',
      'catch, to catch more, or ship, to ship less (default: ship with a --deployment)',
      oneOf(AIM_NAMES),
    )
    .option(
      '--max-false-alarm <share>',
      'the budget for controls with a false alarm or no answer',
      share,
      USUAL.maxFalseAlarm,
    )
    .option('--difference <share>', 'the gain that the confirmation is sized for', share, USUAL.difference)
    .option('--pairs <n>', 'pairs for the confirmation (default: enough for that gain)', wholeNumber(1));
  addStudyOptions(command).action(tuneSetup);
}

async function tuneSetup(set: string | undefined, flags: TuneOptions & StudyFlags): Promise<void> {
  const options = { ...withHeaders(flags), set };
  if (flags.dryRun) return printForecast(await prepareTuning({ ...options, ...TELLING }), flags);
  const tuned = await resumable((hooks) => tune({ ...options, ...hooks }));
  const change = tuned.diff === null ? '' : `\n\nThe change\n\n${tuned.diff.trimEnd()}`;
  printStudy(tuned, textOf(tuneBlocks(tuned)) + change, flags);
}
