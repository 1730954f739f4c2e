import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { InputError, refuseOptions } from '../core/errors.js';
import { at, groupBy, pairsOf } from '../core/lists.js';
import { counted, listOf } from '../core/text.js';
import { textOf } from '../output/terminal.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { digestOf } from '../runs/manifest.js';
import type { NamedRun } from '../runs/merge.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import type { Sample } from '../scoring/sample.js';
import { compare, MARGIN } from '../studies/compare.js';
import { describeCompared } from '../studies/compare-text.js';
import { furtherFor } from '../studies/further.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { judgeFrom, judgeRun } from '../tasks/judging.js';
import { openAll, openPuzzleRun } from '../tasks/open.js';
import { reportOn } from '../tasks/report.js';
import { compareStrain } from '../tasks/strain/compare.js';
import { comparisonBlocks } from '../tasks/strain/compare-text.js';
import type { StrainSample } from '../tasks/strain/observe.js';
import type { OpenedRun } from '../tasks/task.js';
import { addJudgeOptions } from './judge.js';
import { share } from './options.js';
import { EXIT, exitWith, printResult, warn } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, warnIfIncomplete } from './scores.js';
import { resumable } from './watch.js';

interface Options extends ScoreOptions, PrintOptions, JudgeOptions {
  unpaired?: boolean;
  margin: number;
}

const SIZES = ['traps', 'controls'];

export function define(command: Command): void {
  command
    .argument('<run...>', 'A, then B: runs, or single arms as RUN:ARM. Each arm is held against every earlier one')
    .option('--unpaired', 'allow runs of different sets')
    .option('--margin <share>', 'the largest rise in false alarms that still allows "better"', share, MARGIN);
  addScoringOptions(addJudgeOptions(command)).action(compareRuns);
}

async function compareRuns(addresses: string[], options: Options): Promise<void> {
  const { unpaired = false, margin } = options;
  const judge = await judgeFrom(options);
  await Promise.all(addresses.map(openPuzzleRun));
  const runs = (await openAll(addresses)) as OpenedRun<PuzzleRun>[];
  const strained = at(runs, 0).task.name === 'strain';
  if (strained) refuseOptions(options, { unpaired: 'They are compared case by case.' }, 'strain runs');
  else checkSets(runs, unpaired);
  for (const run of runs) await resumable((hooks) => judgeRun(run, judge, { ...options, ...hooks }));
  const { warnings, ...made } = await reportOn(runs, options);
  if (strained) {
    const comparisons = compareStrain(made.samples as StrainSample[]);
    const verdict = comparisons.length === 1 ? at(comparisons, 0).verdict : null;
    printResult(options, { verdict, comparisons, warnings }, () => textOf(comparisonBlocks(comparisons)));
    for (const warning of warnings) warn(warning);
    if (warnIfIncomplete(made.samples)) exitWith(EXIT.incomplete);
    return;
  }
  const samples = made.samples as Sample[];
  const arms = [...groupBy(samples, ({ arm }) => arm).values()];
  if (arms.length < 2)
    throw new InputError('there is only one arm, and nothing to compare it with. Name a second run.');

  const pairs = pairsOf(arms);
  const terms = { unpaired, margin, tests: 2 * pairs.length };
  const comparisons = compare(arms, terms).map((comparison, index) => ({
    ...comparison,
    further: furtherFor(comparison, at(pairs, index), terms),
  }));
  const verdict = comparisons.length === 1 ? at(comparisons, 0).verdict : null;
  const compared = { verdict, paired: !unpaired, margin, comparisons, warnings };
  printResult(options, compared, () => describeCompared(compared));
  for (const warning of warnings) warn(warning);
  const { length } = samples.filter(({ outcome }) => outcome === 'missing');
  if (length === 0) return;
  warn(`the runs are incomplete: they lack ${counted(length, 'reply', 'replies')}.`);
  exitWith(EXIT.incomplete);
}

function checkSets(runs: NamedRun<PuzzleRun>[], unpaired: boolean): void {
  const sets = [...groupBy(runs, ({ run }) => digestOf(run.set)).values()];
  if (sets.length === 1 && unpaired) warn('these runs are of one set. Without --unpaired, the comparison is sharper.');
  if (unpaired) warnOfSettings(sets.map((same) => at(same, 0).run.set));
  if (sets.length === 1 || unpaired) return;
  const names = listOf(sets.map((set) => at(set, 0).name));
  throw new InputError(`${names} are runs of different sets, so their puzzles cannot be paired. Add --unpaired.`);
}

/** Sets that were made in other ways differ in how hard they are, which would pass for a leak or a better model. */
function warnOfSettings(sets: PuzzleSet[]): void {
  const all = sets.flatMap(({ settings }) => (settings ? [settings] : []));
  const differing = [...new Set(all.flatMap(Object.keys))].filter(
    (name) => !SIZES.includes(name) && all.some((each) => !isDeepStrictEqual(each[name], at(all, 0)[name])),
  );
  if (differing.length > 0) warn(`the sets differ in ${listOf(differing)}, so one may simply be harder.`);
}
