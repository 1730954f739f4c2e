import { closeSync, existsSync, fsyncSync, openSync, statSync } from 'node:fs';
import { InputError } from '../core/errors.js';
import { quoted } from '../core/text.js';

/** A new file's name outlasts a power cut only once its folder is synced. Windows has no such step. */
export function syncFolder(folder: string): void {
  if (process.platform !== 'win32') sync(folder, 'r');
}

export function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function refuseOddPath(file: string): void {
  if (/(^|[\\/])$/.test(file) || (existsSync(file) && !isFile(file))) {
    throw new InputError(`${quoted(file)} is not an ordinary file. Name one for the ledger, as in ledger.jsonl.`);
  }
}

export function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

/** A ledger that has yet to be started. */
export function isBlank(file: string): boolean {
  return !existsSync(file) || (isFile(file) && statSync(file).size === 0);
}
