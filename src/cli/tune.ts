import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { at, groupBy, sum } from '../core/lists.js';
import { derive } from '../core/random.js';
import { writeWhole } from '../io/write.js';
import { isBaseline, type LiveArm, type Prompt } from '../models/arm.js';
import { connectEntries } from '../models/connect.js';
import { textOf } from '../output/terminal.js';
import { BASELINE_NOTE, paragraphs } from '../output/words.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { caseOf } from '../runs/case.js';
import { digestOf } from '../runs/manifest.js';
import { loadPrompt, PROMPT_FAMILY } from '../runs/prompts.js';
import { samplesOf } from '../scoring/sample.js';
import { USUAL } from '../studies/plan.js';
import { proposalsIn, requestsFrom, THROWAWAY_PAIRS } from '../studies/propose.js';
import { split } from '../studies/split.js';
import { type Trials, tune } from '../studies/tune.js';
import { tuneBlocks } from '../studies/tune-text.js';
import { describeTuningPlan, planTuning, type Source, type TuningPlan } from '../studies/tuning-plan.js';
import { judgeForecast } from './judge.js';
import { knobsOf } from './knobs.js';
import { share, wholeNumber } from './options.js';
import { note, printResult, warn } from './output.js';
import type { StageJob } from './study.js';
import { addStudyOptions, entriesOf, refuseMissing, Sitting, type StudyOptions } from './study.js';

interface Options extends StudyOptions {
  prompt?: string[];
  builtIn: boolean;
  propose?: string;
  maxFalseAlarm: number;
  difference: number;
  pairs?: number;
}

export function define(command: Command): void {
  command
    .argument('[set]', 'the puzzles to choose on (default: 40 fresh pairs); part of an imported set is held out')
    .option('--prompt <prompt...>', 'candidates: files of your own, or built-in prompts')
    .option('--no-built-in', 'leave out the five built-in candidates')
    .option('--propose <model>', 'a model that writes more candidates, from failures on throwaway puzzles')
    .option('--max-false-alarm <share>', 'the false-alarm budget', share, USUAL.maxFalseAlarm)
    .option('--difference <share>', 'the gain in catches that the confirmation is sized for', share, USUAL.difference)
    .option('--pairs <n>', 'pairs for the confirmation (default: enough for that gain)', wholeNumber(1));
  addStudyOptions(command).action(tunePrompts);
}

async function tunePrompts(name: string | undefined, options: Options): Promise<void> {
  const { propose, maxFalseAlarm, runs, model } = options;
  const given = distinct([...(options.prompt ?? []).map(loadPrompt), ...(options.builtIn ? PROMPT_FAMILY : [])]);
  refuseUnfit(given, options);
  const set = name === undefined ? undefined : await readSet(name);
  const plan = planTuning({ ...options, set, knobs: knobsOf(options), candidates: given.length, proposing: !!propose });
  const outline = paragraphs(describeTuningPlan(plan));
  for (const warning of plan.warnings) warn(warning);
  const entries = entriesWith(options);
  if (options.dryRun) {
    const calls = sum(Object.values(plan.calls));
    const judgeCalls = options.judge ? calls : undefined;
    const planned = { calls, judgeCalls, stages: plan.calls, candidates: given };
    return printResult(options, planned, () => `${outline}${judgeForecast(judgeCalls)}\nNothing was sent.`);
  }
  const [plain, proposer] = await connectEntries(entries);
  // All that shapes the choice is fixed, or a second try could be confirmed on puzzles that the first has seen.
  const fixed = {
    model,
    prompts: given,
    propose,
    maxFalseAlarm,
    runs,
    pairs: plan.controls,
    set: set && digestOf(set),
  };
  const sitting = await Sitting.begin('tune', { ...plan.settings, ...fixed }, entries, options);
  note(outline);
  const proposed = plain && proposer ? await proposals(plain, proposer, sitting, plan, options) : [];
  const candidates = distinct([...given, ...proposed]);
  const tuned = await tune(candidates, plan, await trialsOf(sitting, plan, options));

  const file = join(sitting.study.folder, 'prompt.txt');
  if (tuned.winner) writeWhole(file, `${tuned.winner.text}\n`);
  else rmSync(file, { force: true });
  const tested = at(at(entries, 0).arms, 0);
  const blocks = [...tuneBlocks(tuned, file), ...(isBaseline(tested) ? [BASELINE_NOTE] : [])];
  printResult(options, { model: tested.model, file: tuned.winner && file, ...tuned, candidates }, () => textOf(blocks));
  await sitting.finish(`Prompts for ${tested.model}`, blocks);
}

/** The tested model, then any proposer. They are set up together so that neither is handed the other's address. */
function entriesWith(options: Options, prompts?: Prompt[]) {
  const { model, propose } = options;
  return entriesOf({ ...options, model: model && propose ? [...model, propose] : model }, prompts);
}

/** Each text once. The plain prompt has none, and is no candidate. */
function distinct(prompts: Prompt[]): Prompt[] {
  return prompts.filter(({ text }, index) => text && prompts.findIndex((other) => other.text === text) === index);
}

function refuseUnfit(given: Prompt[], { model = [], propose }: Options): void {
  if (model.length > 1) throw new InputError('a prompt is tuned for one model. Give --model one.');
  if (propose && isBaseline({ model: propose }))
    throw new InputError('a baseline cannot write. Give --propose a model.');
  if (given.length === 0 && !propose) throw new InputError('there is no candidate. Add --prompt FILE.');
  for (const [name, { length }] of groupBy(given, (prompt) => prompt.name)) {
    if (length > 1 || (propose && /^proposed-\d$/.test(name))) {
      throw new InputError(`two candidates would have the name ${name}. Rename a file.`);
    }
  }
}

function puzzlesOf(source: Source, folder: string, stage: string, sitting: Sitting, { settings }: TuningPlan) {
  if (typeof source !== 'number') return source;
  const seed = derive(sitting.study.seed, stage).slice(0, 32);
  return sitting.puzzles(folder, { ...settings, traps: source, controls: source, seed });
}

async function trialsOf(sitting: Sitting, plan: TuningPlan, options: Options): Promise<Trials> {
  const puzzles = (stage: 'selection' | 'confirmation') =>
    puzzlesOf(plan[stage], sitting.path(stage), stage, sitting, plan);
  const ask = async (stage: string, prompts: Prompt[], set: PuzzleSet, { items } = set) => {
    const arms = await connectEntries(entriesWith(options, prompts).slice(0, 1));
    return sitting.ask({ folder: sitting.path(stage), set, arms, cases: items.map(caseOf) }, `Running the ${stage}`);
  };
  const selection = await puzzles('selection');
  return {
    select: (prompts, part) => ask('selection', prompts, selection, split(selection, part)[0]),
    confirm: async (prompts) => ask('confirmation', prompts, await puzzles('confirmation')),
  };
}

/** The proposer sees puzzles that are made for it and used for nothing else. */
async function proposals(plain: LiveArm, proposer: LiveArm, sitting: Sitting, plan: TuningPlan, options: Options) {
  const set = await puzzlesOf(THROWAWAY_PAIRS, sitting.path('throwaway'), 'throwaway', sitting, plan);
  const once = async (folder: string, job: Pick<StageJob, 'arms' | 'cases'>) => {
    const run = await sitting.send({ ...job, folder, set, runs: 1 }, 'Proposing');
    refuseMissing(samplesOf(run), folder);
    return run;
  };
  const cases = requestsFrom(await once(sitting.path('throwaway'), { arms: [plain] }), options);
  const folder = join(sitting.study.folder, 'proposals');
  const proposed = cases.length > 0 ? proposalsIn(await once(folder, { arms: [proposer], cases })) : [];
  if (proposed.length === 0) {
    warn(
      `nothing was proposed: ${cases.length > 0 ? 'no answer held a usable prompt' : 'no throwaway puzzle was failed'}.`,
    );
  }
  return proposed;
}
