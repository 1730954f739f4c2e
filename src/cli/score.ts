import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { counted, quoted, someOf } from '../core/text.js';
import { parseLog } from '../harness/log.js';
import { findSet, readSet } from '../puzzles/sets/store.js';
import { isProse } from '../runs/plan.js';
import { type Responses, readResponses, type SkippedRow } from '../runs/responses.js';
import type { Run } from '../runs/run.js';
import { findRun, openAnyRun, saveRun } from '../runs/store.js';
import { rulingsOf } from '../scoring/rulings.js';
import { scoreRun } from '../scoring/scores.js';
import { isStrainRun } from '../tasks/strain/tags.js';
import { describeExplanation, explanationsOf } from '../tasks/traps/report/explain.js';
import { addJudgeOptions, type JudgeOptions, judging } from './judge.js';
import { loadLabels, useLabels } from './labels.js';
import { adviseLocking } from './locked.js';
import { warn } from './output.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';
import { reportProse } from './strain-prose.js';
import { reportStrain } from './strain-report.js';

interface Options extends ScoringOptions, JudgeOptions {
  labels?: string;
  responses?: string;
  out?: string;
  explain?: string | true;
}

const MOST_LISTED = 5;

export function define(command: Command): void {
  command
    .argument('<run-or-set>', 'a run, one arm of it as RUN:ARM, or the set that --responses answers')
    .option('--responses <file>', 'rows of item, response, and optionally model and run; or a promptfoo or Inspect log')
    .option('--out <run>', 'keep those replies as a run')
    .option('--labels <file>', "people's labels, which outrank the reader and the judge; the run keeps them")
    .option('--explain [which]', 'say why samples got their verdicts: all, those of one outcome, or those of one item');
  addScoringOptions(addJudgeOptions(command)).action(score);
}

async function score(source: string, options: Options): Promise<void> {
  const judge = await judging(options);
  const { run: loaded, ...leftOut } = await load(source, options);
  if (loaded.cases.some(isProse)) return reportProse([{ name: source, run: loaded }], options);
  // The labels are read before anything is stored or paid for, so that a faulty file leaves no trace.
  const given = options.labels === undefined ? undefined : loadLabels(loaded, options.labels);
  if (options.out !== undefined) {
    saveRun(options.out, loaded);
    adviseLocking({ set: loaded.set, folder: options.out });
  }
  const run = options.out === undefined ? loaded : { ...loaded, folders: [options.out] };
  const rulings = rulingsOf(run);
  const labels = given && useLabels(run, rulings, given);
  // Once the replies are kept as a run, the same command would find its folder taken.
  await judge(run, rulings, options.out && `"trapset score ${options.out}" with the same judge`);
  const { explain } = options;
  const explanations =
    explain === undefined ? undefined : explanationsOf(run, explain === true ? undefined : explain, options, rulings);
  const text = explanations && (() => explanations.map(describeExplanation).join('\n\n') || 'No sample fits.');
  if (isStrainRun(run)) return reportStrain([{ name: source, run }], options, text && { explanations, text });
  const scores = { ...scoreRun(run, options, rulings), ...leftOut, labels, explanations };
  printScores(scores, options, text);
}

async function load(source: string, { responses: file, out }: Options): Promise<{ run: Run } | Responses> {
  if (file === undefined) {
    if (existsSync(findSet(source)) && statSync(findSet(source)).isFile() && !findRun(source)) {
      throw new InputError(`${source} is not a run. To score replies to a set, add --responses FILE.`);
    }
    if (out !== undefined) throw new InputError('--out keeps the replies of --responses. A run is stored already.');
    return { run: await openAnyRun(source) };
  }
  const responses = readResponses(file, await readSet(source), parseLog);
  warnOfRows(file, responses.unknown, 'whose item is not in the set');
  warnOfRows(file, responses.repeated, 'that repeated the item, model and run of an earlier one');
  const { unanswered } = responses;
  if (unanswered.length > 0)
    warn(`${file}: no reply to ${counted(unanswered.length, 'item')}: ${someOf(unanswered, MOST_LISTED)}.`);
  return responses;
}

function warnOfRows(file: string, rows: SkippedRow[], which: string): void {
  const places = rows.map(({ item, line }) => (line === undefined ? quoted(item) : `${quoted(item)} (line ${line})`));
  if (rows.length > 0)
    warn(`${file}: left out ${counted(rows.length, 'row')} ${which}: ${someOf(places, MOST_LISTED)}.`);
}
