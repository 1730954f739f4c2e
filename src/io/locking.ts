import { createReadStream, createWriteStream, readFileSync, renameSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { errorAt } from '../core/errors.js';
import { type Bytes, encrypt, type Lock } from './age.js';
import { digestOfBytes } from './archive.js';
import { scratchFor } from './scratch.js';
import { fileError, withFile } from './text.js';
import { writePrivate } from './write.js';

/** Encrypts into a file, which takes its name only if `isRight` accepts what is read back from the disk. */
export async function writeLocked(file: string, plain: Bytes, lock: Lock, isRight: (read: Bytes) => Promise<boolean>) {
  const { locked, readBack } = await encrypt(plain, lock);
  const { path, discard } = withFile(file, () => scratchFor(file));
  try {
    await pipeline(locked, createWriteStream(path, { mode: 0o600, flush: true }));
    if (!(await isRight(readBack(path)))) throw notReadBack(file);
    renameSync(path, file);
  } catch (error) {
    throw fileError(file, error);
  } finally {
    discard();
  }
}

/** Writes a file in locked form, and reads it back. The original stays. */
export function lockFile(file: string, locked: string, lock: Lock): Promise<void> {
  const isRight = async (read: Bytes) => (await digestOfBytes(read)) === (await digestOfBytes(createReadStream(file)));
  return writeLocked(locked, createReadStream(file), lock, isRight);
}

/** Writes the bytes that a locked file held, and reads them back. */
export function writeUnlocked(file: string, plain: Buffer): void {
  writePrivate(file, [plain]);
  if (!withFile(file, () => readFileSync(file)).equals(plain)) throw notReadBack(file);
}

export function notReadBack(file: string): Error {
  const advice = 'Stop whatever else is writing there, check the disk, and try again.';
  return errorAt({ file }, `what was written did not read back as the original, which is kept. ${advice}`);
}
