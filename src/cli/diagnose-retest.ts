import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import { derive } from '../core/random.js';
import { counted, quoted } from '../core/text.js';
import type { Arm, Prompt } from '../models/arm.js';
import { connectEntries } from '../models/connect.js';
import { callsLeft } from '../runs/forecast.js';
import { loadPrompt } from '../runs/prompts.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import { planOf } from '../runs/runner.js';
import { previewRun } from '../runs/store.js';
import type { Diagnosis } from '../studies/diagnose/diagnosis.js';
import { freshLike } from '../studies/diagnose/drills.js';
import type { Repair } from '../studies/diagnose/package.js';
import { RETEST_PUZZLES, type Retest, retestCases, retestOf } from '../studies/diagnose/retest.js';
import type { Study } from '../studies/study.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { judgeFrom, judgeRun } from '../tasks/judging.js';
import { opened } from '../tasks/open.js';
import { observe } from '../tasks/strain/observe.js';
import { STRAIN } from '../tasks/strain/task.js';
import { generateWatched } from './build.js';
import type { ModelFlags } from './models.js';
import { note, warn } from './output.js';
import type { PrintOptions } from './scores.js';
import { entriesOf, refuseMissing, runWatched } from './study.js';
import { resumable } from './watch.js';

export interface RetestOptions extends ModelFlags, JudgeOptions, ScoreOptions, PrintOptions {
  puzzles?: number;
  dryRun?: boolean;
}

/** Finds any fault in the options at once, and returns the step that asks the old prompt and the new. */
export async function retesting(run: PuzzleRun, options: RetestOptions) {
  const arm = at(run.arms, 0);
  const model = modelFor(arm, options);
  const entriesWith = (...prompts: Prompt[]) => entriesOf({ ...arm.settings, ...options, model }, prompts);
  const judge = await judgeFrom(options, entriesWith(arm.prompt));

  return async (study: Study, { files }: Repair, diagnosis: Diagnosis): Promise<Retest | undefined> => {
    if (files.prompt === undefined) return void warn('there is no new prompt, so nothing was retested.');
    const { puzzles = RETEST_PUZZLES, concurrency, retries, budget } = options;
    const { text = '' } = loadPrompt(files.prompt);
    // An edited prompt gets new puzzles, or it could be fitted to the old ones.
    const stage = `retest-${derive(text, puzzles).slice(0, 8)}`;
    const folder = join(study.folder, 'runs', stage);
    const recipe = freshLike(run.set, puzzles, study.seed, stage);
    const set = await generateWatched(recipe);
    const cases = retestCases(set, diagnosis, run.task === 'strain');
    const entries = entriesWith(arm.prompt, { name: arm.prompt.name === 'repaired' ? 'repaired-2' : 'repaired', text });
    const plan = planOf({ task: STRAIN, set, cases, runs: 1 }, at(entries, 0).arms);
    const calls = callsLeft(previewRun(folder, plan), plan);
    note(
      `The retest has ${counted(calls, 'call')} to make, in ${folder}.${options.dryRun ? ' Nothing was sent.' : ''}`,
    );
    if (options.dryRun) return undefined;

    const arms = await connectEntries(entries);
    const retested = await runWatched(
      { task: STRAIN, set, cases, runs: 1, folder, arms, concurrency, retries, budget },
      'Retesting',
    );
    await resumable((hooks) => judgeRun(opened(folder, retested, STRAIN), judge, { ...options, ...hooks }));
    const samples = observe(retested, options);
    refuseMissing(samples, folder);
    const under = (index: number) => samples.filter((sample) => sample.arm === at(plan.arms, index).name);
    return retestOf(cases, under(0), under(1));
  };
}

/** A run may have come from someone else, so a program that it names is not started unasked. */
function modelFor(arm: Arm, { model }: RetestOptions): string[] {
  if (model && model.length > 1) throw new InputError('a retest is of one model. Give --model one.');
  if (model) return model;
  if (/^(?!exec:)\w+:/.test(arm.model)) return [arm.model];
  throw new InputError(`the run's model is ${quoted(arm.model)}. Name the model to retest with --model.`);
}
