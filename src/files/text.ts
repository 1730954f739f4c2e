import { readFileSync, statSync } from 'node:fs';
import { codeOf, errorAt, messageOf } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { heldBytes } from './held.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder. Check the path.',
  EISDIR: 'this is a folder, and a file is needed.',
  ENOTDIR: 'part of this path is a file, not a folder.',
  EACCES: 'permission denied.',
  EROFS: 'the disk is read-only.',
  EDQUOT: 'the disk quota is used up. Free some space and try again.',
  EFBIG: 'the file has reached the size limit of this process or disk. Raise the limit and try again.',
  ENOSPC: 'the disk is full. Free some space and try again.',
};

/** Runs file operations, and turns a system error into one that a user can act on. */
export function withFile<T>(file: string, operations: () => T): T {
  try {
    return operations();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    throw errorAt({ file }, CAUSES[code] ?? messageOf(error));
  }
}

/** A user's text file, in whichever encoding it was saved. */
export function readText(file: string, mostBytes: number = LIMITS.fileBytes): string {
  const bytes =
    heldBytes(file) ??
    withFile(file, () => {
      if (statSync(file).size <= mostBytes) return readFileSync(file);
      throw errorAt({ file }, `the file is larger than the limit of ${mostBytes / 2 ** 20} MB. Split it.`);
    });
  if (isAge(bytes)) throw errorAt({ file }, 'this is locked with age, and a plain file is needed here.');
  if (bytes.subarray(0, 4).toString('latin1') === 'PK\x03\x04') {
    if (file.endsWith('.eval') || bytes.includes('_journal/start.json')) {
      throw errorAt({ file }, `this is Inspect's binary log. Turn it into JSON: inspect log dump ${file} > log.json`);
    }
    throw errorAt({ file }, 'this is a workbook or a zip archive, not text. Save it as CSV.');
  }
  return decode(bytes);
}

/** Whether these bytes open as an age file does, binary or armored. */
export function isAge(bytes: Buffer): boolean {
  return /^(age-encryption\.org\/v|\s*-----BEGIN AGE ENCRYPTED FILE)/.test(bytes.toString('latin1', 0, 100));
}

function decode(bytes: Buffer): string {
  // Without a byte order mark, UTF-16 shows in the zero half of its first character.
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Some Node versions decode this as Latin-1, losing curly quotes, unless asked to stream.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
