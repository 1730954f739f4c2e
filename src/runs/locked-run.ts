import { appendFileSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { errorAt } from '../core/errors.js';
import { decrypt, type Lock } from '../io/age.js';
import { digestsIn, digestsOnDisk, filesUnder, pack, sharedRoot, unpack, withoutRoot } from '../io/archive.js';
import { isLock, lockFolder } from '../io/folder-lock.js';
import { hideFolderFromGit, refuseIfTracked } from '../io/git.js';
import { notReadBack, writeLocked } from '../io/locking.js';
import { scratchFor } from '../io/scratch.js';
import { withFile } from '../io/text.js';
import { makePrivateFolder } from '../io/write.js';

export const LOCKED_RUN = '.tar.age';

const STUDY_MARKS = ['sweep.json', 'tune.json', 'repair.json'];
/** One of these marks a folder as a run, or as a study with runs in it. */
const MARKS = ['run.json', ...STUDY_MARKS];
const LOCK_OPTIONS = { what: 'run', tries: 4, advice: 'Lock it when that has ended.' };

export function holdsRuns(folder: string): boolean {
  return MARKS.some((name) => existsSync(join(folder, name)));
}

/** What to lock for a run's sake: the study that it is part of, or else the run. */
export function wholeOf(run: string): string {
  const study = join(run, '..', '..');
  const isStage = basename(dirname(run)) === 'runs' && STUDY_MARKS.some((name) => existsSync(join(study, name)));
  return isStage ? study : run;
}

/** Where a folder's locked form lies, even for a folder that is called "." or "runs/a/". */
export function lockedNameOf(folder: string): string {
  return (/(^|[\\/])\.{1,2}[\\/]*$/.test(folder) ? resolve(folder) : folder.replace(/[\\/]+$/, '')) + LOCKED_RUN;
}

/** Writes a folder as an encrypted tar, reads that back, and then removes the files that it holds. */
export async function lockRun(folder: string, file: string, lock: Lock, { keep = false } = {}): Promise<void> {
  const list = () => filesUnder(folder).filter((path) => !isLock(basename(path)));
  const runs = list().flatMap((path) => (basename(path) === 'run.json' ? join(folder, dirname(path)) : []));
  const releases: (() => void)[] = [];
  try {
    for (const run of runs) releases.push(lockFolder(run, LOCK_OPTIONS));
    const paths = list();
    const before = await digestsOnDisk(folder, paths);
    await writeLocked(file, await pack(folder, paths), lock, async (read) => {
      const found = [withoutRoot(await digestsIn(read, file)), await digestsOnDisk(folder, list())];
      return found.every((digests) => isDeepStrictEqual(digests, before));
    });
    if (keep) return;
    // Git goes on ignoring whatever is left, should this be cut short.
    const isRule = (path: string) => Number(basename(path) === '.gitignore');
    for (const path of paths.sort((a, b) => isRule(a) - isRule(b))) withFile(folder, () => rmSync(join(folder, path)));
  } finally {
    for (const release of releases) release();
  }
  withFile(folder, () => removeIfEmpty(folder));
}

function removeIfEmpty(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeIfEmpty(join(folder, entry.name));
  }
  if (readdirSync(folder).length === 0) rmSync(resolve(folder), { recursive: true });
}

/** Writes a locked run out as a folder, which takes its name once it has been read back. The locked file stays. */
export async function unlockRun(file: string, folder: string): Promise<void> {
  refuseIfTracked(folder);
  // The first pass finds any damage, and any path that is refused, before a byte is written.
  const stored = await digestsIn(decrypt(file), file);
  const [root, digests] = [sharedRoot(stored.keys()), withoutRoot(stored)];
  if (!MARKS.some((name) => digests.has(name))) throw errorAt({ file }, 'this is an archive, but not of a run.');
  makePrivateFolder(dirname(folder));
  const { path: scratch, discard } = withFile(folder, () => scratchFor(folder));
  try {
    const inner = join(scratch, 'run');
    makePrivateFolder(scratch);
    hideFolderFromGit(scratch);
    await unpack(decrypt(file), file, (path) => {
      const target = join(inner, path.slice(root.length));
      makePrivateFolder(dirname(target));
      const add = (chunk: Uint8Array | string, flush = false) =>
        withFile(folder, () => appendFileSync(target, chunk, { mode: 0o600, flush }));
      return { add, end: () => add('', true) };
    });
    if (!isDeepStrictEqual(await digestsOnDisk(inner, filesUnder(inner)), digests)) throw notReadBack(folder);
    if (digests.has('run.json')) hideFolderFromGit(inner);
    withFile(folder, () => renameSync(inner, folder));
  } finally {
    discard();
  }
}

/** The files of a locked run, in memory alone, by their paths within the run, such as "run.json". */
export async function filesOfLocked(file: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  await unpack(decrypt(file), file, (path) => {
    const chunks: Uint8Array[] = [];
    return { add: (chunk) => chunks.push(chunk), end: () => files.set(path, Buffer.concat(chunks)) };
  });
  const held = withoutRoot(files);
  if (!held.has('run.json')) throw errorAt({ file }, `this is not a single run. To open it: trapset unlock ${file}`);
  return held;
}
