import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorAt } from '../common/errors.js';
import { withFile } from './text.js';

/** Writes a file that its owner alone can read. It appears whole or not at all. */
export function writePrivate(file: string, content: string | Iterable<string | Uint8Array>): void {
  const partial = `${file}.${process.pid}.partial`;
  withFile(file, () => {
    makePrivateFolder(dirname(file));
    const descriptor = openSync(partial, 'w', 0o600);
    try {
      for (const chunk of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, chunk);
      fsyncSync(descriptor);
      renameSync(partial, file);
    } finally {
      closeSync(descriptor);
      rmSync(partial, { force: true });
    }
  });
}

export function makePrivateFolder(folder: string): void {
  withFile(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}

/** Call this before the work that makes the file, so that the refusal comes at once. */
export function refuseToOverwrite(file: string, force: boolean | undefined): void {
  if (!force && existsSync(file)) throw errorAt({ file }, 'this already exists. Choose another name, or add --force.');
}
