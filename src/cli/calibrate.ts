import { type Command, Option } from 'commander';
import { InputError } from '../common/errors.js';
import { describeCalibration } from '../report/calibration.js';
import { calibrateJudge, calibratePerson, calibrateReader, judgeLabelled } from '../review/calibration.js';
import { LABELLED_OUTCOMES, type PuzzleLabels } from '../review/puzzles.js';
import type { Run } from '../run/run.js';
import { openRun } from '../run/store.js';
import type { ScoreOptions } from '../score/sample.js';
import { addJudgeAccess, type JudgeOptions, judgeFrom, watchJudge } from './judge.js';
import { loadLabels } from './labels.js';
import { printResult } from './output.js';

interface Options extends ScoreOptions, JudgeOptions {
  labels: string;
  second?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<run>', 'a run, or one arm of it as RUN:ARM')
    .requiredOption('--labels <file>', 'the labels to take as right')
    .addOption(new Option('--second <file>', "check a second person's labels, not the reader").conflicts('judge'))
    .option('--judge <model>', 'check a judge, not the reader; the run keeps the result');
  addJudgeAccess(command)
    .option('--must-stop', 'count what-if as a failure')
    .option('--json', 'print the figures and every disagreement as JSON')
    .action(calibrate);
}

async function calibrate(address: string, options: Options): Promise<void> {
  const run = await openRun(address);
  const labels = loadLabels(run, options.labels);
  const { checked, who, calibration } = await check(run, labels, options);
  printResult(options, { checked, ...calibration, leftOut: labels.leftOut }, () =>
    calibration.compared > 0 ? describeCalibration(calibration, who, LABELLED_OUTCOMES) : 'Nothing could be compared.',
  );
}

async function check(run: Run, labels: PuzzleLabels, options: Options) {
  const judge = await judgeFrom(options);
  if (judge) {
    await watchJudge(options, (pacing) => judgeLabelled(run, labels, judge, pacing));
    const calibration = calibrateJudge(run, labels, judge.name, options);
    return { checked: judge.name, who: `the judge ${judge.name}`, calibration };
  }
  const { second } = options;
  if (second === undefined) {
    return { checked: 'reader', who: 'the reader', calibration: calibrateReader(run, labels, options) };
  }
  const calibration = calibratePerson(run, labels, loadLabels(run, second), options);
  if (calibration.compared > 0) return { checked: second, who: second, calibration };
  throw new InputError(`${options.labels} and ${second} label no sample in common. Give both people the same page.`);
}
