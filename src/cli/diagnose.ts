import type { Command } from 'commander';
import { errorAt, InputError, refuseOptions } from '../core/errors.js';
import { at } from '../core/lists.js';
import { counted, flagOf, listOf } from '../core/text.js';
import { writePrivate } from '../io/write.js';
import { pageOf } from '../output/html.js';
import { textOf } from '../output/terminal.js';
import { BASELINE_NOTE } from '../output/words.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { headerFor } from '../puzzles/sets/store.js';
import { digestOf } from '../runs/manifest.js';
import type { PuzzleRun, Run } from '../runs/run.js';
import { openRun } from '../runs/store.js';
import { type Diagnosis, diagnose } from '../studies/diagnose/diagnosis.js';
import { freshLike } from '../studies/diagnose/drills.js';
import { findingsOf } from '../studies/diagnose/findings.js';
import { writePackage } from '../studies/diagnose/package.js';
import { DEFAULT_PAIRS, type Pair, pairsFrom, twinsFor } from '../studies/diagnose/pairs.js';
import { proseFindingsOf } from '../studies/diagnose/prose.js';
import { diagnosisBlocks, PROSE_NOTE, repairBlocks, retestBlocks } from '../studies/diagnose/report.js';
import { RETEST_PUZZLES } from '../studies/diagnose/retest.js';
import { beginStudy } from '../studies/study.js';
import { proseRunOf } from '../tasks/prose/store.js';
import { targetsOf } from '../tasks/report-files.js';
import { adviseLocking } from '../tasks/run.js';
import { TITLE } from '../tasks/traps/report/blocks.js';
import { generateWatched } from './build.js';
import { type RetestOptions, retesting } from './diagnose-retest.js';
import { addJudgeOptions } from './judge.js';
import { addModelOptions } from './models.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, note, printResult, warn } from './output.js';
import { addScoringOptions, warnIfIncomplete } from './scores.js';
import { TELLING } from './watch.js';

interface Options extends RetestOptions {
  out?: string;
  pairs?: number;
  seed?: string;
  html?: string;
  force?: boolean;
  retest?: boolean;
}

/** Each option that does nothing without another. */
const NEEDS = {
  retest: 'out',
  pairs: 'out',
  seed: 'out',
  puzzles: 'retest',
  dryRun: 'retest',
  model: 'retest',
  judge: 'retest',
} as const;

const NOT_FOR_PROSE = {
  retest: 'To measure the new prompt, give "trapset strain" other cases of yours, and both prompts in --prompt.',
  pairs: 'No reply in prose can be proved right.',
  seed: 'They have no fresh puzzles.',
  mustStop: 'It is about conflicts between rules.',
};

export function define(command: Command): void {
  command
    .argument('<run>', 'a strain run or an ordinary run, or one arm of it as RUN:ARM')
    .option('--html <file>', 'also write the result as a page')
    .option('--force', 'overwrite the page, and a prompt or pairs that were edited')
    .optionsGroup('Repair:')
    .option('--out <folder>', 'write a repair package here; give it again to retest or resume')
    .option('--pairs <n>', `fine-tuning pairs, in sixes (default: ${DEFAULT_PAIRS})`, wholeNumber(1, 20_000))
    .option('--seed <text>', 'for the fresh puzzles (default: 128 random bits, kept in the folder)')
    .option('--retest', "measure the package's prompt on fresh puzzles, with the run's model and settings")
    .option('--puzzles <n>', `fresh puzzles for the retest (default: ${RETEST_PUZZLES})`, wholeNumber(1, 1000))
    .option('--dry-run', 'send nothing, and show the calls that the retest would make');
  addScoringOptions(addJudgeOptions(addModelOptions(command))).action(diagnoseRun);
}

async function diagnoseRun(address: string, options: Options): Promise<void> {
  refuseIdle(options);
  targetsOf(options);
  const run = (await openRun(address)) as PuzzleRun;
  const prose = run.task === 'prose';
  if (prose) refuseOptions(options, NOT_FOR_PROSE, 'prose cases');
  if (options.out !== undefined) refuseSeveralArms(address, run);
  const retest = options.retest ? await retesting(run, options) : undefined;
  const findings = prose ? proseFindingsOf(proseRunOf(run)) : findingsOf(run, options);
  const results = diagnose(run, findings);
  const made = options.out === undefined ? undefined : await repairOf(options.out, run, at(results, 0), options);
  const retested = made && (await retest?.(made.study, made.repair, at(results, 0)));
  const blocks = [
    ...results.flatMap(diagnosisBlocks),
    ...(prose ? [PROSE_NOTE] : []),
    ...(made ? repairBlocks(made.repair) : []),
    ...(retested ? retestBlocks(retested) : []),
    ...(results.some(({ baseline }) => baseline) ? [BASELINE_NOTE] : []),
  ];
  printResult(options, { results, repair: made?.repair, retest: retested }, () => textOf(blocks));
  if (options.html !== undefined) {
    writePrivate(options.html, await pageOf(TITLE, blocks));
    note(`Wrote ${options.html}`);
  }
  if (!made && !options.json && results.some(({ failures }) => failures.length > 0)) {
    note(
      prose
        ? '\nFor a repaired prompt, add --out FOLDER.'
        : '\nFor a repaired prompt and fine-tuning pairs, add --out FOLDER. To measure that prompt, add --retest too.',
    );
  }
  if (warnIfIncomplete(findings)) exitWith(EXIT.incomplete);
}

async function repairOf(
  folder: string,
  { set = { ...headerFor(''), items: [] }, arms, task }: Run,
  diagnosis: Diagnosis,
  options: Options,
) {
  const { pairs: wanted = DEFAULT_PAIRS, seed, force } = options;
  const study = beginStudy({ kind: 'repair', folder, seed, settings: { set: digestOf(set), arm: diagnosis.arm } });
  const pairs = task === 'prose' ? undefined : await buildPairs(set, diagnosis, wanted, study.seed);
  const repair = writePackage(folder, { set, arm: at(arms, 0), diagnosis, pairs }, force);
  adviseLocking(set, folder, TELLING);
  for (const file of repair.kept) warn(`${file} is not what would be written now, and is kept. --force replaces it.`);
  return { study, repair };
}

async function buildPairs(set: PuzzleSet, diagnosis: Diagnosis, wanted: number, seed: string): Promise<Pair[]> {
  const recipe = freshLike(set, twinsFor(wanted), seed, 'pairs');
  const pairs = pairsFrom(await generateWatched(recipe), diagnosis);
  if (pairs.length < wanted) warn(`only ${counted(pairs.length, 'pair')} of ${wanted} could be built and checked.`);
  if (!set.settings) warn('the set was not generated, so the fresh puzzles are of the default kind and may differ.');
  return pairs;
}

function refuseIdle(options: Options): void {
  for (const [option, needed] of Object.entries(NEEDS)) {
    if (!(option in options) || needed in options) continue;
    throw new InputError(`${flagOf(option)} needs ${flagOf(needed)}${needed === 'out' ? ', as in --out repair' : ''}.`);
  }
}

function refuseSeveralArms(address: string, { arms }: Run): void {
  if (arms.length === 1) return;
  const choices = arms.map(({ name }) => `${address}:${name}`);
  throw errorAt({ file: address }, `a repair is for one arm. Give ${listOf(choices, 'or')}.`);
}
