import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { errorAt } from '../core/errors.js';
import { hideFromGit, PARTIAL, showToGit } from './git.js';
import { refuseToChangeLocked } from './held.js';
import { chunksOf, isAge, withFile } from './text.js';

type Content = string | Iterable<string | Uint8Array>;

/** Writes a file that its owner alone can read, and that git ignores. It appears whole or not at all. */
export function writePrivate(file: string, content: Content): void {
  makePrivateFolder(dirname(file));
  hideFromGit(file);
  writeWhole(file, content);
}

/** As `writePrivate`, for a file with no puzzle in it, which its owner may want to commit. */
export function writeWhole(file: string, content: Content, mode = 0o600): void {
  const draft = new Draft(file, mode);
  try {
    for (const chunk of typeof content === 'string' ? [content] : content) draft.add(chunk);
    draft.finish();
  } finally {
    draft.close();
  }
}

/** Writes a file that is meant to be published, even where a private one of its name stood before. */
export function writePublic(file: string, content: Content): void {
  refuseToChangeLocked(file);
  withFile(file, () => mkdirSync(dirname(file), { recursive: true }));
  writeWhole(file, content, 0o666);
  showToGit(file);
}

/** A file that is written under another name, and takes its own when it is finished. */
export class Draft {
  readonly path: string;
  private readonly descriptor: number;

  constructor(
    private readonly file: string,
    mode = 0o600,
  ) {
    this.path = `${file}.${process.pid}${PARTIAL}`;
    makePrivateFolder(dirname(file));
    this.descriptor = withFile(file, () => openSync(this.path, 'w', mode));
  }

  add(chunk: string | Uint8Array): void {
    withFile(this.file, () => writeFileSync(this.descriptor, chunk));
  }

  finish(): void {
    withFile(this.file, () => {
      fsyncSync(this.descriptor);
      renameSync(this.path, this.file);
    });
  }

  /** Discards what was not finished. */
  close(): void {
    closeSync(this.descriptor);
    rmSync(this.path, { force: true });
  }
}

export function makePrivateFolder(folder: string): void {
  refuseToChangeLocked(folder);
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
