import type { Command } from 'commander';
import { note as noteBlock, paragraph } from '../output/blocks.js';
import { textOf } from '../output/terminal.js';
import { DEFAULTS } from '../runs/runner.js';
import type { StudyForecast } from '../studies/forecast.js';
import { stageFolder } from '../studies/stages.js';
import type { StudyOptions } from '../studies/workflow.js';
import { addJudgeOptions, judgeForecast } from './judge.js';
import { addKnobs } from './knobs.js';
import { addDeploymentOption, addModelOptions, type ModelFlags } from './models.js';
import { wholeNumber } from './options.js';
import { note, printResult } from './output.js';
import { addScoringOptions } from './scores.js';

export interface StudyFlags extends Pick<ModelFlags, 'header'> {
  json?: boolean;
  dryRun?: boolean;
}

/** What `sweep` and `tune` have in common. */
export function addStudyOptions(command: Command): Command {
  command
    .option('--runs <n>', 'how many times to ask each item', wholeNumber(1, 20), DEFAULTS.runs)
    .option('--out <folder>', 'where its runs are kept; give it again to resume')
    .option('--seed <text>', 'for the fresh puzzles (default: 128 random bits, kept in the folder)')
    .option('--html <file>', 'also write the result as a page with plots')
    .option('--force', 'let the page replace a file that is no page of trapset')
    .option('--dry-run', 'send nothing, and show the calls to come');
  return addScoringOptions(addJudgeOptions(addModelOptions(addKnobs(addDeploymentOption(command)))));
}

export function printForecast(
  { forecast, outline }: { forecast: StudyForecast; outline: string },
  flags: StudyFlags,
): void {
  const basis =
    forecast.cost === null
      ? 'For the cost, add --price IN,OUT in dollars a million tokens.'
      : 'A cost takes a token for four characters, and a reply for --max-tokens or 1,000 tokens. A reasoning model may use many times that.';
  const blocks = [
    paragraph(outline + judgeForecast(forecast.judgeCalls)),
    noteBlock(`Nothing was sent. ${forecast.cost === 0 ? '' : basis}`),
  ];
  printResult(flags, forecast, () => textOf(blocks));
}

export function printStudy(data: object, text: string, flags: StudyFlags & StudyOptions): void {
  const { out: folder = '', html, json } = flags;
  printResult(flags, data, () => text);
  if (!json)
    note(
      `\n${html ? `Wrote ${html}. ` : ''}For each run's own figures: trapset report ${stageFolder({ folder }, '*')}`,
    );
}
