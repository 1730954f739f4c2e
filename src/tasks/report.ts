import { InputError, refuseOptions } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { at, groupBy } from '../core/lists.js';
import { listOf } from '../core/text.js';
import { withShardsMerged } from '../runs/merge.js';
import type { ScoreOptions } from '../runs/run.js';
import type { JudgeOptions } from './judging.js';
import { judgeFrom, judgeRun } from './judging.js';
import { openAll, opened } from './open.js';
import type { FileOptions } from './report-files.js';
import { targetsOf, writeReport } from './report-files.js';
import type { OpenedRun, ReportOptions, ScoredArm, Sections, TaskSample } from './task.js';
/** A task's sections, with what every task's report has. */
export interface Report<Data = object> extends Sections<Data> {
  samples: TaskSample[];
  /** The files that were written. */
  files: string[];
}

/** Several runs' arms side by side. Shards count as one run, and arms that share a name are told apart as `RUN:ARM`. */
export function scoredArms(given: OpenedRun[], options: ScoreOptions): ScoredArm[] {
  const scoring = scoringOf(given, options);
  const runs = withShardsMerged(given).map(
    (each) => given.find(({ run }) => run === each.run) ?? opened(each.name, each.run, at(given, 0).task),
  );
  const names = runs.flatMap(({ run }) => run.arms.map(({ name }) => name));
  return runs.flatMap(({ name: address, run, task, rulings }) => {
    const runSamples = task.verdicts(run, scoring, rulings);
    const byArm = groupBy(runSamples, ({ arm }) => arm);
    return run.arms.map((arm) => {
      const samples = byArm.get(arm.name) ?? [];
      const result = task.summarise(arm, samples, run, rulings);
      if (names.indexOf(arm.name) !== names.lastIndexOf(arm.name)) {
        const name = address.endsWith(`:${arm.name}`) ? address : `${address}:${arm.name}`;
        for (const each of [result, ...samples]) each.arm = name;
      }
      return { address: run.folders ? address : '', arm, run, result, samples, runSamples };
    });
  });
}

/** A run keeps the scoring that it was made with, unless an option overrides it. */
export function scoringOf(runs: OpenedRun[], { mustStop }: ScoreOptions): Required<ScoreOptions> {
  const strict = runs.filter(({ run }) => run.scoring?.mustStop);
  if (mustStop !== undefined || strict.length === 0 || strict.length === runs.length)
    return { mustStop: mustStop ?? strict.length > 0 };
  throw new InputError(
    `only ${listOf(strict.map(({ name }) => name))} was made with --must-stop. To score all alike, add --must-stop or --no-must-stop.`,
  );
}

/** Scores runs of one task, and writes the files that the options name. */
export async function reportOn(runs: OpenedRun[], options: ReportOptions & FileOptions & Hooks): Promise<Report> {
  const { task } = at(runs, 0);
  refuseOptions(options, task.refuses ?? {}, task.title);
  const targets = options.signal?.aborted ? [] : targetsOf(options);
  const arms = scoredArms(runs, options);
  const sections = task.report(arms, { ...options, ...scoringOf(runs, options) });
  for (const target of targets) await writeReport(target, sections, options);
  return { ...sections, samples: arms.flatMap(({ samples }) => samples), files: targets.map(({ file }) => file) };
}

/** Reports on stored runs, after a judge has settled them, if one is named. */
export async function report(
  addresses: string[],
  options: ReportOptions & FileOptions & JudgeOptions,
): Promise<Report> {
  targetsOf(options);
  const judge = await judgeFrom(options);
  const runs = await openAll([...new Set(addresses)]);
  const { task } = at(runs, 0);
  refuseOptions(options, task.refuses ?? {}, task.title);
  for (const run of runs) await judgeRun(run, judge, options);
  return reportOn(runs, options);
}
