import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { Incomplete, InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { writeWhole } from '../io/write.js';
import type { Prompt } from '../models/arm.js';
import type { ModelArms } from '../models/connect.js';
import type { Block } from '../output/blocks.js';
import { pageOf } from '../output/html.js';
import type { GenerateOptions } from '../puzzles/sets/generate.js';
import type { SetOptions } from '../puzzles/sets/settings.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { costsIn, refuseUnpriced } from '../runs/budget.js';
import type { PuzzleCase } from '../runs/case.js';
import { caseOf } from '../runs/case.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import { DEFAULTS, type Job, runJob } from '../runs/runner.js';
import type { Judge } from '../scoring/judge/judge.js';
import { READER_VERSION } from '../scoring/read/read.js';
import { type Sample, samplesOf } from '../scoring/sample.js';
import { beginStudy, type Study } from '../studies/study.js';
import { contendersOf } from '../tasks/arms.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { judgeFrom, judgeRun } from '../tasks/judging.js';
import { opened } from '../tasks/open.js';
import { targetsOf } from '../tasks/report-files.js';
import { adviseLocking } from '../tasks/run.js';
import { TRAPS } from '../tasks/traps/task.js';
import { generateWatched } from './build.js';
import { addJudgeOptions } from './judge.js';
import { addKnobs } from './knobs.js';
import type { ModelFlags } from './models.js';
import { addModelOptions, withHeaders } from './models.js';
import { wholeNumber } from './options.js';
import { note } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, describeCauses } from './scores.js';
import { resumable, TELLING } from './watch.js';

export interface StudyOptions extends ModelFlags, ScoreOptions, PrintOptions, JudgeOptions, SetOptions {
  out?: string;
  seed?: string;
  runs: number;
  html?: string;
  force?: boolean;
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
  return addScoringOptions(addJudgeOptions(addModelOptions(addKnobs(command))));
}

/** A study under way. Its runs share one budget, and it stops at the first that is left incomplete. */
export class Sitting {
  private readonly spent = new Map<string, number>();

  private constructor(
    readonly study: Study,
    private readonly options: StudyOptions,
    private readonly judge: Judge | undefined,
  ) {}

  static async begin(kind: Study['kind'], settings: Study['settings'], entries: ModelArms[], options: StudyOptions) {
    const { out: folder, seed, budget, html, force } = options;
    if (!folder)
      throw new InputError(
        `the ${kind === 'tune' ? 'tuning' : kind} needs a folder for its runs. Add --out, as in --out runs/${kind}.`,
      );
    if (html && resolve(html) === resolve(folder)) throw new InputError('--html and --out need different names.');
    // The page shows no puzzle, so it may replace one that has been published.
    targetsOf({ html, force, public: true });
    if (budget !== undefined) refuseUnpriced(entries.flatMap(({ arms }) => arms));
    const judge = await judgeFrom(options, entries);
    return new Sitting(beginStudy({ kind, folder, seed, settings }), options, judge);
  }

  /** Where one of its runs lies. */
  path(stage: string): string {
    return join(this.study.folder, 'runs', stage);
  }

  /** A run that has begun holds its own copy, which saves building it again. */
  async puzzles(folder: string, options: GenerateOptions): Promise<PuzzleSet> {
    const stored = join(folder, 'set.jsonl');
    if (existsSync(stored)) return readSet(stored);
    return generateWatched(options);
  }

  /** Each arm's samples of the job's cases, with every call answered. */
  async ask(job: StageJob, label: string): Promise<Sample[][]> {
    const run = await this.send(job, label);
    await resumable((hooks) => judgeRun(opened(job.folder, run, TRAPS), this.judge, { ...this.options, ...hooks }));
    if (this.judge && samplesOf(run).some(({ unjudged }) => unjudged))
      throw new Incomplete('the judge has not finished, so there is no finding.');
    const asked = job.cases && new Set(job.cases.map(({ id }) => id));
    const runs = job.runs ?? this.options.runs;
    const samples = samplesOf(run, this.options).filter((each) => each.run <= runs && (asked?.has(each.case) ?? true));
    const byArm = job.arms.map(({ arm }) => samples.filter((sample) => sample.arm === arm.name));
    refuseMissing(byArm.flat(), job.folder);
    return byArm;
  }

  async send(job: StageJob, label: string): Promise<PuzzleRun> {
    const { runs, concurrency, retries, budget } = this.options;
    this.spent.delete(job.folder);
    const run = await runWatched(
      {
        runs,
        concurrency,
        retries,
        budget,
        spent: sum(this.spent.values()),
        scoring: { mustStop: this.options.mustStop ?? false },
        ...job,
      },
      label,
    );
    if (budget !== undefined) this.spent.set(job.folder, sum(costsIn(run, TRAPS)));
    return run;
  }

  async finish(title: string, blocks: Block[]): Promise<void> {
    const { html, json } = this.options;
    if (html !== undefined) writeWhole(html, await pageOf(title, blocks));
    if (!json) note(`\n${html ? `Wrote ${html}. ` : ''}For each run's own figures: trapset report ${this.path('*')}`);
  }
}

/** A reply that the service's filter holds back will never come, so it counts as unsettled instead. */
export function refuseMissing(samples: Pick<Sample, 'outcome' | 'lapse' | 'reason'>[], folder: string): void {
  const missing = samples.filter(({ outcome, lapse }) => outcome === 'missing' && lapse !== 'blocked');
  if (missing.length === 0) return;
  const causes = describeCauses(missing.map(({ reason }) => reason));
  const lack = `${folder} lacks ${counted(missing.length, 'reply', 'replies')}, so there is no finding`;
  throw new Incomplete(`${lack}. The same command sends only what is missing.${causes}`);
}

export type StageJob = Omit<Job, 'task' | 'cases' | 'set'> & {
  set: PuzzleSet;
  cases?: PuzzleCase[];
  task?: Job['task'];
};

export async function runWatched(job: StageJob, label: string): Promise<PuzzleRun> {
  const { set, cases = set.items.map(caseOf), task = TRAPS } = job;
  const run = await resumable((hooks) =>
    runJob({
      ...job,
      ...hooks,
      task,
      cases,
      reader: READER_VERSION,
      onProgress: (done, total) => hooks.onProgress(done, total, label),
    }),
  );
  adviseLocking(set, job.folder, TELLING);
  return run as PuzzleRun;
}

export const entriesOf = (flags: ModelFlags, prompt?: Prompt[]) => contendersOf({ ...withHeaders(flags), prompt });
