import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorAt } from '../core/errors.js';
import { hideFromGit, refuseIfTracked, showToGit } from './git.js';
import { scratchFor } from './scratch.js';
import { chunksOf, isAge, withFile } from './text.js';

type Content = string | Iterable<string | Uint8Array>;

/** Writes a file that its owner alone can read, and that git ignores. It appears whole or not at all. */
export function writePrivate(file: string, content: Content): void {
  // A run tells git to ignore all of it, so one that is tracked was added by force, and may be resumed.
  if (!existsSync(join(dirname(file), 'run.json'))) refuseIfTracked(file);
  makePrivateFolder(dirname(file));
  hideFromGit(file);
  writeWhole(file, content);
}

/** As `writePrivate`, for a file with no puzzle in it, which its owner may want to commit. */
export function writeWhole(file: string, content: Content, mode = 0o600): void {
  makePrivateFolder(dirname(file));
  withFile(file, () => {
    const { path, discard } = scratchFor(file);
    try {
      const descriptor = openSync(path, 'w', mode);
      try {
        for (const chunk of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, chunk);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(path, file);
    } finally {
      discard();
    }
  });
}

/** Writes a file that is meant to be published, even where a private one of its name stood before. */
export function writePublic(file: string, content: Content): void {
  withFile(file, () => mkdirSync(dirname(file), { recursive: true }));
  writeWhole(file, content, 0o666);
  showToGit(file);
}

export function makePrivateFolder(folder: string): void {
  withFile(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}

/** Files that cannot be made again. */
const RECORD =
  /^\{\s*"format":\s*"trapset-(set|run|cases|replies|judgments|applied-labels|history|ledger|sweep|tune|repair)"/;

/** As `refuseToOverwrite`, for a report or an export. Not even force lets one replace what such files are made from. */
export function refuseAsOutput(file: string, force: boolean | undefined): void {
  const isFile = withFile(file, () => statSync(file, { throwIfNoEntry: false }))?.isFile();
  const [opening] = isFile ? chunksOf(file) : [];
  if (opening && (isAge(opening) || RECORD.test(opening.toString()))) {
    throw errorAt(
      { file },
      'this holds a set, a run or a ledger, which not even --force replaces. Choose another name.',
    );
  }
  refuseToOverwrite(file, force);
}

/** Call this before the work that makes the file, so that the refusal comes at once. */
export function refuseToOverwrite(file: string, force: boolean | undefined): void {
  if (!force && existsSync(file)) throw errorAt({ file }, 'this already exists. Choose another name, or add --force.');
}
