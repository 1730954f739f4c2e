import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { isLock, lockFolder } from '../io/folder-lock.js';
import { hideFolderFromGit, isLeftover, PARTIAL } from '../io/git.js';
import { withFile } from '../io/text.js';
import type { Arm } from '../models/arm.js';
import { pickArm } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { CallLog } from './call-log.js';
import { openCallLog, readCalls, writeCalls } from './call-log.js';
import type { RunFolder } from './folder.js';
import { fileIn, refuseLocked } from './folder.js';
import { filesOfLocked, LOCKED_RUN, lockedNameOf } from './locked-run.js';
import type { Manifest } from './manifest.js';
import { MANIFEST, newManifest, readManifest, resumeManifest, writeManifest } from './manifest.js';
import type { Plan } from './plan.js';
import { addPlan, readCases, writeCases } from './plan.js';
import type { Call, Planned, Run } from './run.js';
import { hasLockedCopy, keepCopy, provenanceOf, readCopy } from './set-copy.js';

const REPLIES = 'replies.jsonl';

function isRun(folder: string): boolean {
  return existsSync(join(folder, MANIFEST));
}

/** The folder or the locked file of the run with this name, if there is one. */
export function findRun(name: string): string | undefined {
  if (isRun(name)) return name;
  return [name, lockedNameOf(name)].find((file) => file.endsWith(LOCKED_RUN) && existsSync(file));
}

/** Opens `RUN`, or one arm of it as `RUN:ARM`. A locked run is opened in memory alone. */
export async function openRun(address: string): Promise<Run> {
  // Folders and arms can both hold colons, so the folder is the longest start that is a run.
  const ends = [address.length, ...Array.from(address.matchAll(/:/g), ({ index }) => index).reverse()];
  const name = ends.map((end) => address.slice(0, end)).find(findRun);
  const path = name && findRun(name);
  if (name === undefined || !path) {
    if (existsSync(join(address, 'runs'))) {
      throw errorAt({ file: address }, `this is a folder of runs. Name those in it: ${join(address, 'runs', '*')}`);
    }
    const cause = existsSync(address) ? 'this is not a run.' : 'no such folder.';
    throw errorAt({ file: address }, `${cause} A run is the folder that --out names in "trapset run".`);
  }
  const folder = { path, files: isRun(path) ? undefined : await filesOfLocked(path) };
  const manifest = readManifest(folder);
  const set = manifest.setDigest === undefined ? undefined : await readCopy(folder, manifest);
  const run = runIn(folder, manifest, set, readCases(folder, set));
  return name === address ? run : narrow(run, pickArm(run.arms, address.slice(name.length + 1)));
}

/** A run that this process alone may add to, until it closes the log. */
export interface OpenRun {
  run: Run;
  log: CallLog;
}

/** Starts a run or takes one up again, and records the plan in it before any call is made. */
export function beginRun(path: string, plan: Plan): OpenRun {
  refuseRepeatedArms(plan.arms);
  if (!isRun(path)) refuseUsedFolder(path);
  return underLock(path, () => {
    const { manifest, run } = applyPlan(path, plan);
    writeHead(path, manifest, run);
    return run;
  });
}

/** The run as `beginRun` would leave it, with nothing written. */
export function previewRun(path: string | undefined, plan: Plan): Run {
  refuseRepeatedArms(plan.arms);
  if (path !== undefined && isRun(path)) return applyPlan(path, plan).run;
  if (path !== undefined) refuseUsedFolder(path);
  return { ...plan, task: plan.task.name, cases: addPlan([], plan, ''), calls: () => [] };
}

/** Opens a whole stored run, to add calls that were made elsewhere. */
export async function reopenRun(path: string): Promise<OpenRun> {
  const run = await openRun(path);
  run.folders?.forEach(refuseLocked);
  if (!isRun(path)) throw errorAt({ file: path }, 'this names one arm. Give the folder of the whole run.');
  return underLock(path, () => run);
}

function applyPlan(path: string, plan: Plan): { manifest: Manifest; run: Run } {
  const folder = { path };
  const manifest = isRun(path)
    ? resumeManifest(readManifest(folder), plan, path)
    : newManifest({ ...plan, task: plan.task.name });
  return { manifest, run: runIn(folder, manifest, plan.set, addPlan(readCases(folder, plan.set), plan, path)) };
}

/** All of a run but its replies. The manifest marks the folder as ours, so a start that was cut short can be repeated. */
function writeHead(path: string, manifest: Manifest, run: Run): void {
  const folder = { path };
  hideFolderFromGit(path);
  writeManifest(folder, { ...manifest, ...(run.set && provenanceOf(run.set, path)) });
  if (run.set) keepCopy(folder, run.set);
  writeCases(folder, run, { sealed: hasLockedCopy(folder) });
}

function underLock(path: string, prepare: () => Run): OpenRun {
  const unlock = lockFolder(path);
  try {
    const run = prepare();
    const log = openCallLog(join(path, REPLIES), readManifest({ path }).started);
    const close = () => {
      try {
        log.close();
      } finally {
        unlock();
      }
    };
    return { run, log: { ...log, close } };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Marks a folder into which a run is being saved. Until that has ended, it is no run, and may be written again. */
const SAVING = 'saving';

/** Stores a run that was made elsewhere in a new folder, with whatever `more` adds, and returns it as stored. */
export function saveRun<R extends Run>(path: string, run: R, more?: (folder: RunFolder) => void): R {
  const [folder, mark] = [{ path }, join(path, `${SAVING}${PARTIAL}`)];
  const refuseUsed = () => (existsSync(mark) && !isRun(path)) || refuseUsedFolder(path);
  refuseUsed();
  const unlock = lockFolder(path);
  try {
    // Another process may have got in since.
    refuseUsed();
    writeFileSync(mark, '');
    for (const name of readdirSync(path))
      if (name.endsWith('.jsonl') || name.endsWith('.jsonl.age')) rmSync(join(path, name));
    hideFolderFromGit(path);
    if (run.set) keepCopy(folder, run.set);
    writeCases(folder, run, { sealed: hasLockedCopy(folder) });
    writeCalls(join(path, REPLIES), run.calls());
    more?.(folder);
    writeManifest(folder, { ...newManifest(run), ...(run.set && provenanceOf(run.set, path)) });
    rmSync(mark);
  } finally {
    unlock();
  }
  return { ...run, folders: [folder] };
}

function runIn(folder: RunFolder, manifest: Manifest, set: PuzzleSet | undefined, cases: Planned[]): Run {
  const { task, seed, arms, scoring, reader, shards } = manifest;
  const [names, ids] = [new Set(arms.map(({ name }) => name)), new Set(cases.map(({ id }) => id))];
  const calls = () => readCalls(fileIn(folder, REPLIES), (call) => names.has(call.arm) && ids.has(call.case));
  return { task, set, seed, arms, cases, scoring, reader, shards, folders: [folder], calls };
}

function narrow(run: Run, arm: Arm): Run {
  function* calls(): Generator<Call> {
    for (const call of run.calls()) if (call.arm === arm.name) yield call;
  }
  return { ...run, arms: [arm], calls };
}

function refuseUsedFolder(folder: string): void {
  const locked = isRun(folder) ? undefined : findRun(folder);
  if (locked) throw errorAt({ file: locked }, 'this run is locked. Unlock it to resume it, or choose a new --out.');
  const names = existsSync(folder) ? withFile(folder, () => readdirSync(folder)) : [];
  if (names.some((name) => !isLock(name) && !isLeftover(folder, name))) {
    throw errorAt({ file: folder }, 'this folder already holds files. Give --out a new or empty folder.');
  }
}

function refuseRepeatedArms(arms: Arm[]): void {
  const repeated = arms.find((arm, index) => arms.findIndex(({ name }) => name === arm.name) < index);
  if (repeated) {
    throw new InputError(`two arms have the name ${repeated.name}. Give each model and prompt once, by its own name.`);
  }
}
