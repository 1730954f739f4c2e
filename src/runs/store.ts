import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { isLock, lockFolder } from '../io/folder-lock.js';
import { hideFolderFromGit, isLeftover } from '../io/git.js';
import { refuseToChangeLocked } from '../io/held.js';
import { withFile } from '../io/text.js';
import { type Arm, pickArm } from '../models/arm.js';
import { type CallLog, openCallLog, readCalls, writeCalls } from './call-log.js';
import { holdRun, LOCKED_RUN, lockedNameOf } from './locked-run.js';
import { type Manifest, newManifest, readManifest, resumeManifest, writeManifest } from './manifest.js';
import { addPlan, isProse, type Plan, readCases, writeCases } from './plan.js';
import type { Call, Run } from './run.js';
import { hasLockedCopy, keepCopy, provenanceOf, readCopy } from './set-copy.js';

function filesOf(folder: string) {
  const [manifest, cases, replies] = ['run.json', 'cases.jsonl', 'replies.jsonl'] as const;
  const path = (name: string) => join(folder, name);
  return { manifest: path(manifest), cases: path(cases), replies: path(replies) };
}

function isRun(folder: string): boolean {
  return existsSync(filesOf(folder).manifest);
}

/** The folder or the locked file of the run with this name, if there is one. */
export function findRun(name: string): string | undefined {
  if (isRun(name)) return name;
  return [name, lockedNameOf(name)].find((file) => file.endsWith(LOCKED_RUN) && existsSync(file));
}

/** Opens `RUN`, or one arm of it as `RUN:ARM`. A locked run is opened in memory alone. */
export async function openRun(address: string): Promise<Run> {
  const run = await openAnyRun(address);
  if (!run.cases.some(isProse)) return run;
  const cure = '"trapset report" shows the figures of such runs, side by side.';
  throw errorAt({ file: address }, `this run is of prose cases, and this command needs puzzles. ${cure}`);
}

/** The same, for a command that can also take a run of prose cases. */
export async function openAnyRun(address: string): Promise<Run> {
  // Folders and arms can both hold colons, so the folder is the longest start that is a run.
  const ends = [address.length, ...Array.from(address.matchAll(/:/g), ({ index }) => index).reverse()];
  const name = ends.map((end) => address.slice(0, end)).find(findRun);
  const folder = name && findRun(name);
  if (name === undefined || !folder) {
    if (existsSync(join(address, 'runs'))) {
      throw errorAt({ file: address }, `this is a folder of runs. Name those in it: ${join(address, 'runs', '*')}`);
    }
    const cause = existsSync(address) ? 'this is not a run.' : 'no such folder.';
    throw errorAt({ file: address }, `${cause} A run is the folder that --out names in "trapset run".`);
  }
  const files = filesOf(folder);
  if (!isRun(folder)) await holdRun(folder);
  const manifest = readManifest(files.manifest);
  const { arms, shards } = manifest;
  const set = await readCopy(folder, manifest);
  const run = withCalls({ set, arms, shards, cases: readCases(files.cases, set) }, files.replies);
  return name === address ? run : narrow(run, pickArm(arms, address.slice(name.length + 1)));
}

/** A run that this process alone may add to, until it closes the log. */
export interface OpenRun {
  run: Run;
  log: CallLog;
}

/** Starts a run or takes one up again, and records the plan in it before any call is made. */
export function beginRun(folder: string, plan: Plan): OpenRun {
  const files = filesOf(folder);
  refuseRepeatedArms(plan.arms);
  if (!isRun(folder)) refuseUsedFolder(folder);
  return underLock(folder, () => {
    const { manifest, run } = applyPlan(folder, plan);
    hideFolderFromGit(folder);
    // The manifest comes first: it marks the folder as ours, so a start that was cut short can be repeated.
    writeManifest(files.manifest, { ...manifest, ...provenanceOf(plan.set, folder) });
    keepCopy(folder, plan.set);
    writeCases(files.cases, run.cases, plan.set, { sealed: hasLockedCopy(folder) });
    return run;
  });
}

/** The run as `beginRun` would leave it, with nothing written. */
export function previewRun(folder: string | undefined, plan: Plan): Run {
  refuseRepeatedArms(plan.arms);
  if (folder !== undefined && isRun(folder)) return applyPlan(folder, plan).run;
  if (folder !== undefined) refuseUsedFolder(folder);
  return { ...plan, cases: addPlan([], plan, ''), calls: () => [] };
}

/** Opens a whole stored run, to add calls that were made elsewhere. */
export async function reopenRun(folder: string): Promise<OpenRun> {
  const run = await openRun(folder);
  refuseToChangeLocked(findRun(folder) ?? folder);
  if (!isRun(folder)) throw errorAt({ file: folder }, 'this names one arm. Give the folder of the whole run.');
  return underLock(folder, () => run);
}

function applyPlan(folder: string, plan: Plan): { manifest: Manifest; run: Run } {
  const files = filesOf(folder);
  const manifest = isRun(folder) ? resumeManifest(readManifest(files.manifest), plan, folder) : newManifest(plan);
  const cases = addPlan(readCases(files.cases, plan.set), plan, folder);
  const { arms, shards } = manifest;
  return { manifest, run: withCalls({ set: plan.set, arms, cases, shards }, files.replies) };
}

function underLock(folder: string, prepare: () => Run): OpenRun {
  const files = filesOf(folder);
  const unlock = lockFolder(folder);
  try {
    const run = prepare();
    const log = openCallLog(files.replies, readManifest(files.manifest).started);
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

/** Stores a run that was made elsewhere, in a new folder. */
export function saveRun(folder: string, run: Run): void {
  const files = filesOf(folder);
  refuseUsedFolder(folder);
  const unlock = lockFolder(folder);
  try {
    // Another process may have got in since.
    refuseUsedFolder(folder);
    hideFolderFromGit(folder);
    writeManifest(files.manifest, { ...newManifest(run), ...provenanceOf(run.set, folder) });
    keepCopy(folder, run.set);
    writeCases(files.cases, run.cases, run.set, { sealed: hasLockedCopy(folder) });
    writeCalls(files.replies, run.calls());
  } finally {
    unlock();
  }
}

function withCalls(run: Omit<Run, 'calls'>, file: string): Run {
  const arms = new Set(run.arms.map(({ name }) => name));
  const cases = new Set(run.cases.map(({ id }) => id));
  const folders = [dirname(file)];
  return { ...run, folders, calls: () => readCalls(file, (call) => arms.has(call.arm) && cases.has(call.case)) };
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
