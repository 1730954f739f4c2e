import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import { isProse } from '../runs/plan.js';
import type { Run } from '../runs/run.js';
import { openAnyRun } from '../runs/store.js';
import type { Judge } from '../scoring/judge/judge.js';
import {
  type Calibration,
  calibrateJudge,
  calibratePerson,
  calibrateReader,
  judgeLabelled,
} from '../scoring/review/calibration.js';
import type { LeftOut } from '../scoring/review/labels.js';
import { LABELLED_OUTCOMES } from '../scoring/review/puzzles.js';
import type { ScoreOptions } from '../scoring/sample.js';
import { judgeExchanges } from '../tasks/prose/judge.js';
import { calibrateProseJudge, compareWithLabels, PROSE_OUTCOMES, proseLabelsFor } from '../tasks/prose/review.js';
import { proseRunOf } from '../tasks/prose/store.js';
import { describeCalibration } from '../tasks/traps/report/calibration.js';
import { addJudgeAccess, type JudgeOptions, judgeFrom, judgeOf, watchJudge } from './judge.js';
import { loadLabels, warnOfLabels } from './labels.js';
import { printResult } from './output.js';
import { MUST_STOP } from './scores.js';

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
    .option('--must-stop', MUST_STOP)
    .option('--json', 'print the figures and every disagreement as JSON')
    .action(calibrate);
}

/** How one kind of run holds each sort of opinion against the labels. */
interface Bench {
  outcomes: readonly string[];
  leftOut: LeftOut[];
  /** Whose verdicts the run has now. */
  own(): Checked;
  judge(judge: Judge): Promise<Calibration>;
  person(file: string): Calibration;
}

interface Checked {
  checked: string;
  who: string;
  calibration: Calibration;
}

async function calibrate(address: string, options: Options): Promise<void> {
  const run = await openAnyRun(address);
  const bench = (run.cases.some(isProse) ? proseBench : puzzleBench)(run, options);
  const { checked, who, calibration } = await check(run, bench, options);
  printResult(options, { checked, ...calibration, leftOut: bench.leftOut }, () =>
    calibration.compared > 0 ? describeCalibration(calibration, who, bench.outcomes) : 'Nothing could be compared.',
  );
}

async function check(run: Run, bench: Bench, options: Options): Promise<Checked> {
  const judge = await judgeFrom(options);
  if (judge) return ofJudge(judge.name, await bench.judge(judgeOf(run, judge)));
  const { second } = options;
  if (second === undefined) return bench.own();
  const calibration = bench.person(second);
  if (calibration.compared > 0) return { checked: second, who: second, calibration };
  throw new InputError(`${options.labels} and ${second} label no sample in common. Give both people the same page.`);
}

function ofJudge(name: string, calibration: Calibration): Checked {
  return { checked: name, who: `the judge ${name}`, calibration };
}

function puzzleBench(run: Run, options: Options): Bench {
  const labels = loadLabels(run, options.labels);
  return {
    outcomes: LABELLED_OUTCOMES,
    leftOut: labels.leftOut,
    own: () => ({ checked: 'reader', who: 'the reader', calibration: calibrateReader(run, labels, options) }),
    async judge(judge) {
      await watchJudge(options, (pacing) => judgeLabelled(run, labels, judge, pacing));
      return calibrateJudge(run, labels, judge.name, options);
    },
    person: (file) => calibratePerson(run, labels, loadLabels(run, file), options),
  };
}

function proseBench(run: Run, options: Options): Bench {
  const prose = proseRunOf(run);
  function load(file: string) {
    const found = proseLabelsFor(prose, file);
    warnOfLabels(file, found.leftOut);
    return found;
  }
  const labels = load(options.labels);
  return {
    outcomes: PROSE_OUTCOMES,
    leftOut: labels.leftOut,
    own: () => ofJudge(prose.judge, calibrateProseJudge(prose, labels)),
    async judge(judge) {
      const labelled = Array.from(labels.labels.keys(), ({ exchange }) => exchange);
      await watchJudge(options, (pacing) => judgeExchanges(judge, labelled, prose.judgments, pacing));
      return calibrateProseJudge({ ...prose, judge: judge.name }, labels);
    },
    person(file) {
      const opinions = new Map(Array.from(load(file).labels, ([{ id }, verdict]) => [id, { verdict }]));
      return compareWithLabels(labels, ({ id }) => opinions.get(id));
    },
  };
}
