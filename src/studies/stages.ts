// The runs of a study. They share its budget and its scoring, and it stops at the first that is left incomplete.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorAt, Incomplete } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { at, groupBy, sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { type GenerateOptions, generateSet } from '../puzzles/sets/generate.js';
import { type SetOptions, setSchema } from '../puzzles/sets/settings.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { builtInDomains, loadDomain } from '../puzzles/word/domain.js';
import { costsIn } from '../runs/budget.js';
import { readManifest } from '../runs/manifest.js';
import type { Run, ScoreOptions } from '../runs/run.js';
import type { Sample } from '../scoring/sample.js';
import type { Contender } from '../tasks/arms.js';
import { open } from '../tasks/open.js';
import { scoredArms } from '../tasks/report.js';
import { type AskOptions, ask, prepare } from '../tasks/run.js';
import type { Task, TaskResult, TaskSample } from '../tasks/task.js';
import type { Study } from './study.js';

type StageSample = TaskSample & Pick<Sample, 'item' | 'run' | 'lapse'>;

/** Where a stage's run lies. One whose replies answer no puzzle lies `apart`, so that `runs/*` can be reported. */
export function stageFolder({ folder }: Pick<Study, 'folder'>, stage: string, { apart = false } = {}): string {
  return join(folder, apart ? '' : 'runs', stage);
}

/** Reads the user's domain packs, so that every stage can be built from them. A pack may be a pipe. */
export function withPacksRead<Options extends SetOptions>(options: Options): Options {
  const domain = options.domain?.map((given) => {
    if (typeof given !== 'string') return given;
    const pack = loadDomain(given);
    return builtInDomains().includes(pack) ? given : pack;
  });
  return domain ? { ...options, domain } : options;
}

/** The set that a stage's run holds, since another version may word the same seed otherwise. Or else a new one. */
export async function stageSet(folder: string, recipe: GenerateOptions, hooks: Hooks): Promise<PuzzleSet> {
  const file = join(folder, 'set.jsonl');
  if (!existsSync(file)) return buildSet(recipe, hooks);
  const set = await readSet(file);
  const [was, is] = [set.settings, recipe].map((each) => JSON.stringify(setSchema.shape.domain.parse(each?.domain)));
  if (was === is) return set;
  throw errorAt({ file: folder }, 'this was begun with another domain pack. Give that one, or choose a new --out.');
}

export function buildSet(recipe: GenerateOptions, hooks: Hooks): Promise<PuzzleSet> {
  return generateSet(recipe, {
    onProgress(done, total) {
      stopIfAborted(hooks);
      hooks.onProgress?.(done, total, 'Building');
    },
  });
}

/** Makes or resumes the run in `options.out`, and gives each arm's samples of what was asked, with none missing. */
export async function runStage<R extends Run, S extends StageSample, O>(
  study: Study,
  task: Task<R, S, TaskResult, O>,
  contenders: Contender[],
  options: O & AskOptions & { out: string },
): Promise<{ run: R; samples: S[][] } & ScoreOptions> {
  const stored = runsOf(study);
  const mustStop = options.mustStop ?? scoringOfFirst(stored);
  const others = options.budget === undefined ? [] : stored.filter((folder) => folder !== options.out);
  const spent = sum(await Promise.all(others.map(costOfRun)));
  const prepared = await prepare<O>(task, contenders, { ...options, mustStop, spent });
  const done = await ask(prepared);
  stopIfAborted(options);

  // The run may hold more than this call asks for: a later round's items, or another command's repeats.
  const { arms, cases, runs } = prepared.plan;
  const items = new Set(cases.map(({ item }) => item));
  const isAsked = ({ item, run }: S) => run <= runs && items.has(item);
  const scored = new Map(scoredArms([done], { mustStop }).map(({ arm, samples }) => [arm.name, samples as S[]]));
  const samples = arms.map(({ name }) => scored.get(name)?.filter(isAsked) ?? []);
  stopIfIncomplete(samples.flat(), options.out);
  return { run: done.run as R, samples, mustStop };
}

/** The folders of the runs that have got as far as their first call. */
function runsOf({ folder }: Study): string[] {
  return [folder, join(folder, 'runs')]
    .filter((parent) => existsSync(parent))
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
    .filter((path) => existsSync(join(path, 'replies.jsonl')));
}

function scoringOfFirst(folders: string[]): boolean {
  const manifests = folders.map((path) => readManifest({ path }));
  return manifests.sort((a, b) => a.started.localeCompare(b.started))[0]?.scoring?.mustStop ?? false;
}

async function costOfRun(folder: string): Promise<number> {
  const { run, task, rulings } = await open(folder);
  return sum(costsIn(run, task)) + sum(rulings.judgments.costs);
}

function stopIfAborted({ signal }: Hooks): void {
  if (signal?.aborted) throw new Incomplete('all that has come back is stored, and the same command resumes.');
}

/** A reply that the service's filter holds back will never come, so it counts as unsettled instead. */
function stopIfIncomplete(samples: StageSample[], folder: string): void {
  const missing = samples.filter(
    ({ outcome, lapse, unjudged }) => outcome === 'missing' && !unjudged && lapse !== 'blocked',
  );
  if (missing.length > 0) {
    const causes = [...groupBy(missing, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
    const [cause, { length }] = at(causes, 0);
    const lack = `${folder} lacks ${counted(missing.length, 'reply', 'replies')}, so there is no finding`;
    throw new Incomplete(
      `${lack}. The same command sends only what is missing.\n  ${counted(length, 'sample')}: ${cause}`,
    );
  }
  if (samples.some(({ unjudged }) => unjudged))
    throw new Incomplete(`the judge has not finished ${folder}, so there is no finding. Resume with the same --judge.`);
}
