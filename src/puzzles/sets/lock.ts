import { createReadStream } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import type { Lock } from '../../io/age.js';
import { hideFromGit } from '../../io/git.js';
import { holdsSame, writeChecked, writeLocked } from '../../io/locking.js';
import { makePrivateFolder } from '../../io/write.js';

/** Writes a set's file in locked form, and reads it back. The original stays. */
export function lockSet(file: string, locked: string, lock: Lock): Promise<void> {
  return writeLocked(locked, createReadStream(file), lock, (read) => holdsSame(file, read));
}

/** Writes the bytes that a locked set held, and reads them back. */
export function unlockSet(plain: Buffer, file: string): Promise<void> {
  makePrivateFolder(dirname(file));
  hideFromGit(file);
  return writeChecked(file, Readable.from([plain]), (path) => holdsSame(path, Readable.from([plain])));
}
