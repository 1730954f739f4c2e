import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import type { PuzzleRun, Run, ScoreOptions } from '../runs/run.js';
import { openRun } from '../runs/store.js';
import type { Judge, Question } from '../scoring/judge/judge.js';
import { loadLabels, warnOfLabels } from '../scoring/review/apply.js';
import {
  type Calibration,
  calibrateJudge,
  calibratePerson,
  calibrateReader,
  questionsOnLabelled,
} from '../scoring/review/calibration.js';
import type { LeftOut } from '../scoring/review/labels.js';
import { LABELLED_OUTCOMES } from '../scoring/review/puzzles.js';
import { rulingsOf } from '../scoring/rulings.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { askAbout, judgeFrom } from '../tasks/judging.js';
import { questionsAbout } from '../tasks/prose/judge.js';
import { calibrateProseJudge, compareWithLabels, PROSE_OUTCOMES, proseLabelsFor } from '../tasks/prose/review.js';
import { proseRunOf } from '../tasks/prose/store.js';
import { describeCalibration } from './calibration.js';
import { addJudgeAccess } from './judge.js';
import { EXIT, exitWith, printResult } from './output.js';
import { MUST_STOP } from './scores.js';
import { resumable, TELLING } from './watch.js';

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
  person(file: string): Promise<Calibration>;
}

interface Checked {
  checked: string;
  who: string;
  calibration: Calibration;
}

async function calibrate(address: string, options: Options): Promise<void> {
  const run = (await openRun(address)) as PuzzleRun;
  const bench = await (run.task === 'prose' ? proseBench : puzzleBench)(run, options);
  const { checked, who, calibration } = await check(bench, options);
  printResult(options, { checked, ...calibration, leftOut: bench.leftOut }, () =>
    calibration.compared > 0 ? describeCalibration(calibration, who, bench.outcomes) : 'Nothing could be compared.',
  );
}

async function check(bench: Bench, options: Options): Promise<Checked> {
  const judge = await judgeFrom(options);
  if (judge) return ofJudge(judge.name, await bench.judge(judge));
  const { second } = options;
  if (second === undefined) return bench.own();
  const calibration = await bench.person(second);
  if (calibration.compared > 0) return { checked: second, who: second, calibration };
  throw new InputError(`${options.labels} and ${second} label no sample in common. Give both people the same page.`);
}

function ofJudge(name: string, calibration: Calibration): Checked {
  return { checked: name, who: `the judge ${name}`, calibration };
}

async function puzzleBench(run: PuzzleRun, options: Options): Promise<Bench> {
  const labels = await loadLabels(run, options.labels, TELLING);
  return {
    outcomes: LABELLED_OUTCOMES,
    leftOut: labels.leftOut,
    own: () => ({ checked: 'reader', who: 'the reader', calibration: calibrateReader(run, labels, options) }),
    async judge(judge) {
      await judged(run, judge, questionsOnLabelled(run, labels), options);
      return calibrateJudge(run, labels, judge.name, options);
    },
    person: async (file) => calibratePerson(run, labels, await loadLabels(run, file, TELLING), options),
  };
}

async function proseBench(run: PuzzleRun, options: Options): Promise<Bench> {
  const prose = proseRunOf(run);
  async function load(file: string) {
    const found = await proseLabelsFor(prose, file);
    warnOfLabels(file, found.leftOut, TELLING);
    return found;
  }
  const labels = await load(options.labels);
  return {
    outcomes: PROSE_OUTCOMES,
    leftOut: labels.leftOut,
    own: () => ofJudge(prose.judge, calibrateProseJudge(prose, labels)),
    async judge(judge) {
      const labelled = Array.from(labels.labels.keys(), ({ exchange }) => exchange);
      await judged(run, judge, questionsAbout(labelled), options);
      return calibrateProseJudge({ ...proseRunOf(run), judge: judge.name }, labels);
    },
    async person(file) {
      const opinions = new Map(Array.from((await load(file)).labels, ([{ id }, verdict]) => [id, { verdict }]));
      return compareWithLabels(labels, ({ id }) => opinions.get(id));
    },
  };
}

async function judged(run: Run, judge: Judge, questions: Question[], options: Options): Promise<void> {
  const target = { run, rulings: rulingsOf(run) };
  const made = await resumable((hooks) =>
    askAbout(target, judge, questions, { ...options, budget: undefined, ...hooks }),
  );
  if (made.some(({ kind }) => kind === 'failure')) exitWith(EXIT.incomplete);
}
