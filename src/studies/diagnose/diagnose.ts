import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { errorAt, InputError, refuseOptions } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import { counted, flagOf, listOf, quoted } from '../../core/text.js';
import type { Arm, Prompt } from '../../models/arm.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import { digestOf } from '../../runs/manifest.js';
import { CASES } from '../../runs/plan.js';
import { loadPrompt } from '../../runs/prompts.js';
import type { Run, ScoreOptions } from '../../runs/run.js';
import { type Contender, contendersOf, type ModelOptions } from '../../tasks/arms.js';
import { type JudgeOptions, judgeFrom } from '../../tasks/judging.js';
import { open, openPuzzleRun } from '../../tasks/open.js';
import type { Report } from '../../tasks/report.js';
import { type FileOptions, targetsOf, writeReport } from '../../tasks/report-files.js';
import { adviseLocking, dryRun, prepare } from '../../tasks/run.js';
import { STRAIN } from '../../tasks/strain/task.js';
import { buildSet, runStage, stageFolder, stageSet } from '../stages.js';
import { beginStudy, type Study } from '../study.js';
import { type Diagnosis, diagnosesOf } from './diagnosis.js';
import { freshLike } from './fresh-cases.js';
import { DEFAULT_PAIRS, type Example, pairsFrom, twinsFor } from './pairs.js';
import { type Repair, writePackage } from './repair.js';
import { diagnosesBlocks } from './report.js';
import { RETEST_PUZZLES, type Retest, retestCases, retestOf } from './retest.js';

export interface DiagnoseOptions
  extends Omit<ModelOptions, 'prompt' | 'deployment' | 'seed'>,
    Omit<JudgeOptions, 'runs'>,
    ScoreOptions,
    Pick<FileOptions, 'html' | 'force'> {
  /** A folder for a repair package. Give it again to retest or resume. */
  out?: string;
  /** How many fine-tuning pairs it gets. */
  pairs?: number;
  /** For the fresh puzzles. */
  seed?: string;
  /** Measure the package's prompt on fresh puzzles, with the run's model, settings and deployment. */
  retest?: boolean;
  puzzles?: number;
  /** Send nothing, and say how many calls the retest would make. */
  dryRun?: boolean;
}

export interface Diagnoses {
  results: Diagnosis[];
  repair?: Repair;
  retest?: Retest;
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

const NEED_PUZZLES = {
  retest: 'To measure the new prompt, give "trapset strain" other cases of yours, and both prompts in --prompt.',
  pairs: 'No reply in prose can be proved right.',
  seed: 'They have no fresh puzzles.',
};

/** Sorts a run's failures into modes. With `out` it writes a repair, and with `retest` it measures that. */
export async function diagnose(address: string, options: DiagnoseOptions): Promise<Report<Diagnoses>> {
  refuseIdle(options);
  const targets = targetsOf(options);
  const { run, task, rulings } = await open(address);
  if (!task.findings) throw errorAt({ file: address }, `${task.title} have no modes of failure to diagnose.`);
  refuseOptions(options, { ...task.refuses, ...(!run.set && NEED_PUZZLES) }, task.title);
  if (options.out !== undefined) refuseSeveralArms(address, run);
  const arm = at(run.arms, 0);
  // A fault in the retest's options is found before anything is written.
  if (options.retest) await judgeFrom(options, contendersLike(arm, [arm.prompt], options));

  const findings = task.findings(run, options, rulings);
  const results = diagnosesOf(run, findings);
  const data: Diagnoses = {
    results,
    ...(options.out !== undefined && (await repaired(run, at(results, 0), options.out, options))),
  };
  const blocks = () => diagnosesBlocks(results, task.needsJudge !== undefined, data.repair, data.retest);
  const sections = { title: 'trapset diagnosis', data, blocks, warnings: [] };
  for (const target of targets) await writeReport(target, sections, options);
  return { ...sections, samples: findings, files: targets.map(({ file }) => file) };
}

async function repaired(run: Run, diagnosis: Diagnosis, folder: string, options: DiagnoseOptions) {
  const { set, arms, scoring } = run;
  const { seed, force, onWarning } = options;
  const arm = at(arms, 0);
  const settings = { set: digestOf({ items: set?.items ?? [] }), arm: arm.name };
  const study = beginStudy({ kind: 'repair', folder, seed, settings });
  const pairs = set && (await buildPairs(set, diagnosis, study, options));
  const repair = writePackage(folder, { canary: set?.canary, arm, diagnosis, pairs }, force);
  adviseLocking(set, folder, options);
  for (const file of repair.kept)
    onWarning?.(`${file} is not what would be written now, and is kept. --force replaces it.`);
  const { prompt } = repair.files;
  if (options.retest && prompt === undefined) onWarning?.('there is no new prompt, so nothing was retested.');
  if (!options.retest || !set || prompt === undefined) return { repair };
  const mustStop = options.mustStop ?? (scoring?.mustStop || undefined);
  return { repair, retest: await retest(prompt, { study, set, arm, diagnosis }, { ...options, mustStop }) };
}

async function buildPairs(
  set: PuzzleSet,
  diagnosis: Diagnosis,
  study: Study,
  options: DiagnoseOptions,
): Promise<Example[]> {
  const { pairs: wanted = DEFAULT_PAIRS, onWarning } = options;
  const pairs = pairsFrom(await buildSet(freshLike(set, twinsFor(wanted), study.seed, 'pairs'), options), diagnosis);
  if (pairs.length < wanted)
    onWarning?.(`only ${counted(pairs.length, 'pair')} of ${wanted} could be built and checked.`);
  if (!set.settings)
    onWarning?.('the set was not generated, so the fresh puzzles are of the default kind and may differ.');
  return pairs;
}

/** Asks fresh puzzles under the arm's own prompt, and under the one in the file. */
async function retest(
  file: string,
  { study, set: original, arm, diagnosis }: { study: Study; set: PuzzleSet; arm: Arm; diagnosis: Diagnosis },
  options: DiagnoseOptions,
): Promise<Retest | undefined> {
  const { puzzles = RETEST_PUZZLES } = options;
  const { text = '' } = loadPrompt(file);
  // An edited prompt gets new puzzles, or it could be fitted to the old ones.
  const stage = `retest-${derive(text, puzzles).slice(0, 8)}`;
  const out = stageFolder(study, stage);
  const set = await stageSet(out, freshLike(original, puzzles, study.seed, stage), options);
  const stored = existsSync(join(out, CASES)) ? (await openPuzzleRun(out)).run.cases : undefined;
  // One that has begun keeps its cases, which another version may word otherwise.
  const cases = stored ?? retestCases(set, diagnosis, arm);
  const task: typeof STRAIN = {
    ...STRAIN,
    cases: async () => ({ set, cases, size: `A retest of ${counted(cases.length, 'case')}, in ${out},` }),
    // A stage knows its samples by the run's cases, which strain calls variants.
    verdicts: (...given) => STRAIN.verdicts(...given).map((sample) => ({ ...sample, case: sample.variant })),
  };
  const prompts = [arm.prompt, { name: arm.prompt.name === 'repaired' ? 'repaired-2' : 'repaired', text }];
  const contenders = contendersLike(arm, prompts, options);
  const asking = { ...options, set, out, runs: 1 };
  if (options.dryRun) {
    const { calls } = await dryRun(await prepare(task, contenders, asking));
    options.onNote?.(`The retest has ${counted(calls, 'call')} to make, in ${out}. Nothing was sent.`);
    return undefined;
  }
  const { samples } = await runStage(study, task, contenders, asking);
  return retestOf(cases, at(samples, 0), at(samples, 1));
}

/** A run may have come from someone else, so a program that it names is not started unasked. */
function contendersLike(arm: Arm, prompt: Prompt[], { seed: _, model, ...options }: DiagnoseOptions): Contender[] {
  if ([model].flat().length > 1) throw new InputError('a retest is of one model. Give --model one.');
  if (!model && !/^(?!exec:|function:)\w+:/.test(arm.model))
    throw new InputError(`the run's model is ${quoted(arm.model)}. Name the model to retest with --model.`);
  const price = options.price ?? (model ? undefined : arm.price);
  return contendersOf({
    ...arm.settings,
    ...options,
    price,
    model: model ?? arm.model,
    prompt,
    deployment: arm.deployment,
  });
}

function refuseIdle(options: DiagnoseOptions): void {
  for (const [option, needed] of Object.entries(NEEDS)) {
    if (!options[option as keyof typeof NEEDS] || options[needed]) continue;
    throw new InputError(`${flagOf(option)} needs ${flagOf(needed)}${needed === 'out' ? ', as in --out repair' : ''}.`);
  }
}

function refuseSeveralArms(address: string, { arms }: Run): void {
  if (arms.length === 1) return;
  const choices = arms.map(({ name }) => `${address}:${name}`);
  throw errorAt({ file: address }, `a repair is for one arm. Give ${listOf(choices, 'or')}.`);
}
