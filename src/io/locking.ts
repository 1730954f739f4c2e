import { createReadStream } from 'node:fs';
import { errorAt } from '../core/errors.js';
import { type Bytes, encrypt, type Lock } from './age.js';
import { digestOfBytes } from './archive.js';
import { Draft } from './write.js';

/** Encrypts into a file, which takes its name only if `isRight` accepts what is read back from the disk. */
export async function writeLocked(file: string, plain: Bytes, lock: Lock, isRight: (read: Bytes) => Promise<boolean>) {
  const { locked, readBack } = await encrypt(plain, lock);
  await writeChecked(file, locked, (path) => isRight(readBack(path)));
}

export async function writeChecked(file: string, bytes: Bytes, isRight: (path: string) => Promise<boolean>) {
  const draft = new Draft(file);
  try {
    for await (const chunk of bytes) draft.add(chunk);
    if (!(await isRight(draft.path))) throw notReadBack(file);
    draft.finish();
  } finally {
    draft.close();
  }
}

export async function holdsSame(file: string, bytes: Bytes): Promise<boolean> {
  return (await digestOfBytes(bytes)) === (await digestOfBytes(createReadStream(file)));
}

export function notReadBack(file: string): Error {
  const cure = 'Stop whatever else is writing there, check the disk, and try again.';
  return errorAt({ file }, `what was written did not read back as the original, which is kept. ${cure}`);
}
