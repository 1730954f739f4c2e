import { existsSync, lstatSync, realpathSync, rmSync, statSync } from 'node:fs';
import { errorAt } from '../core/errors.js';
import { decrypt, gather, isLocked, lockFor } from '../io/age.js';
import { newPassphrase, recipientsOf } from '../io/keys.js';
import { lockFile, writeUnlocked } from '../io/locking.js';
import { withFile } from '../io/text.js';
import { refuseToOverwrite } from '../io/write.js';
import { findSet, parseSet, plainName, readSet } from '../puzzles/sets/store.js';
import { holdsRuns, LOCKED_RUN, lockedNameOf, lockRun, unlockRun } from './locked-run.js';

export interface UnlockOptions {
  /** Leave the original in place. */
  keep?: boolean;
  /** Replace a file of the new name. */
  force?: boolean;
}

/** With no recipient, the lock is a passphrase. */
export interface LockOptions extends UnlockOptions {
  recipient?: string[];
  recipientsFile?: string[];
}

export interface Converted {
  kind: 'set' | 'run';
  file: string;
  original: string;
  removed: boolean;
}

// In both, no signal is heard between the new file's arrival and the original's removal: see `scratchFor`.

/** Encrypts a set, a run or a study, and removes the original once the result has been read back. */
export async function lock(name: string, options: LockOptions = {}): Promise<Converted & { recipients: string[] }> {
  const { keep = false, force, recipient = [], recipientsFile = [] } = options;
  const kind = holdsRuns(name) ? 'run' : 'set';
  if (kind === 'run' && existsSync(findSet(name)) && findSet(name) !== name) {
    throw errorAt({ file: name }, `this names both a run and a set. Give ./${name} or ${findSet(name)}.`);
  }
  const original = kind === 'run' ? followed(name) : await plainSet(name);
  const file = kind === 'run' ? lockedNameOf(original) : `${original}.age`;
  refuseToOverwrite(file, force);
  const keys = recipientsOf(recipient, recipientsFile);
  const to =
    keys.length > 0 ? await lockFor(keys) : { kind: 'passphrase' as const, passphrase: await newPassphrase(file) };
  if (kind === 'run') await lockRun(original, file, to, { keep });
  else {
    await lockFile(original, file, to);
    if (!keep) withFile(original, () => rmSync(original));
  }
  return { kind, file, recipients: to.kind === 'recipients' ? to.recipients : [], original, removed: !keep };
}

export async function unlock(name: string, options: UnlockOptions = {}): Promise<Converted> {
  const original = lockedFile(name);
  const kind = original.endsWith(LOCKED_RUN) ? 'run' : 'set';
  const file = kind === 'run' ? original.slice(0, -LOCKED_RUN.length) : plainName(original);
  if (kind === 'run') {
    // The folder may hold replies that were paid for since, so not even --force replaces it.
    if (existsSync(file)) throw errorAt({ file }, 'this already exists. Move it or delete it first.');
    await unlockRun(original, file);
  } else {
    refuseToOverwrite(file, options.force);
    const plain = await gather(decrypt(original));
    parseSet(original, plain);
    writeUnlocked(file, plain);
  }
  if (!options.keep) withFile(original, () => rmSync(original));
  return { kind, file, original, removed: !options.keep };
}

async function plainSet(name: string): Promise<string> {
  const file = findSet(name);
  const locked = [file, lockedNameOf(name)].find((each) => existsSync(each) && isLocked(each));
  if (locked) throw errorAt({ file: locked }, 'this is locked already. To change its keys, unlock it first.');
  if (existsSync(file) && statSync(file).isDirectory()) {
    throw errorAt({ file }, 'this is not a run. A run is the folder that --out names in "trapset run".');
  }
  await readSet(file);
  return followed(file);
}

/** Locking a link would remove the link, and leave what it points to in plain. */
function followed(path: string): string {
  return lstatSync(path.replace(/[\\/]+$/, '')).isSymbolicLink() ? realpathSync(path) : path;
}

function lockedFile(name: string): string {
  const set = findSet(name);
  const file = [`${plainName(set)}.age`, lockedNameOf(name)].find(existsSync);
  if (file) return file;
  if (holdsRuns(name)) throw errorAt({ file: name }, 'this is not locked.');
  const advice = `Rename it to end in .age for a set, or in ${LOCKED_RUN} for a run.`;
  throw errorAt(
    { file: set },
    isLocked(set) ? `its name does not say what it holds. ${advice}` : 'this is not locked.',
  );
}
