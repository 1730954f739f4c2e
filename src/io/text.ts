import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { decode, getBOMEncoding } from 'whatwg-encoding';
import { codeOf, errorAt, messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { lineAt } from '../core/text.js';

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

/** Reads start small, for a caller that wants one line. */
const CHUNK = { first: 2 ** 12, most: 2 ** 20 };

const AGE = /^(age-encryption\.org\/v|\s*-----BEGIN AGE ENCRYPTED FILE)/;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are the bytes that mark each format.
/** How files that cannot be read as text open, in Latin-1. */
const NOT_TEXT: [opening: RegExp, cause: string][] = [
  [AGE, 'this is locked with age, and a plain file is needed here.'],
  [/^PK\x03\x04/, 'this is a workbook or a zip archive, not text. Only rows can be read from one, and only as .xlsx.'],
  [/^\xd0\xcf\x11\xe0/, 'this is an old or protected Office file. Save it as .xlsx with no password, or as text.'],
  [/^\{\\rtf/, 'this is rich text. Save it as plain text.'],
  [/^%PDF-/, 'this is a PDF, not text. Save its text in a plain file.'],
  [/^\x1f\x8b/, 'this is compressed. Unpack it with gunzip.'],
  [/^PAR1\x15/, 'this is Parquet, not text. Save it as JSON Lines.'],
  [/^(.?|\xff\xfe)\0\0/s, 'this is UTF-32. Save it as UTF-8.'],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above.

/** What UTF-8 turns into when one stray byte has the whole file read as Windows-1252. The reader would misread it. */
const GARBLED = /â€|Ã[\xa0-\xbf]/;

/** Runs file operations, and turns a system error into one that a user can act on. */
export function withFile<T>(file: string, operations: () => T): T {
  try {
    return operations();
  } catch (error) {
    throw fileError(file, error);
  }
}

export function fileError(file: string, error: unknown): unknown {
  const code = codeOf(error);
  return code === undefined ? error : errorAt({ file }, CAUSES[code] ?? messageOf(error));
}

/** A file's bytes, with the name by which messages call it. */
export interface InMemory {
  file: string;
  bytes: Buffer;
}

/** What to read: a path, or a file that is in memory already. */
export type Source = string | InMemory;

export function fileOf(source: Source): string {
  return typeof source === 'string' ? source : source.file;
}

/** A pipe gives its bytes once, so a caller that looks at a file twice reads it with this, and passes that on. */
export function inMemory(source: Source, mostBytes: number = LIMITS.fileBytes): InMemory {
  if (typeof source !== 'string') return source;
  return { file: source, bytes: bytesUpTo(source, mostBytes) };
}

/** A user's text file, in whichever encoding it was saved. */
export function readText(source: Source, mostBytes?: number): string {
  const { file, bytes } = inMemory(source, mostBytes);
  const [, cause] = NOT_TEXT.find(([opening]) => opening.test(bytes.toString('latin1', 0, 100))) ?? [];
  if (cause && (file.endsWith('.eval') || bytes.includes('_journal/start.json'))) {
    throw errorAt({ file }, `this is Inspect's binary log. Turn it into JSON: inspect log dump ${file} > log.json`);
  }
  if (cause) throw errorAt({ file }, cause);
  // A byte order mark outranks this default. Statistical detectors misread short files with one accented letter.
  const unmarked =
    ['UTF-16BE', 'UTF-16LE'][bytes.subarray(0, 2).indexOf(0)] ?? (isUtf8(bytes) ? 'UTF-8' : 'windows-1252');
  const text = decode(bytes, unmarked);
  if (unmarked !== 'windows-1252' || getBOMEncoding(bytes) || !GARBLED.test(text)) return text;
  const line = lineAt(`${bytes}`, `${bytes}`.indexOf('\ufffd'));
  throw errorAt({ file, line }, 'this line is not UTF-8, though others are. Save the whole file in one encoding.');
}

export function tooLarge(file: string, mostBytes: number): Error {
  return errorAt({ file }, `the file is larger than the limit of ${mostBytes / 2 ** 20} MB.`);
}

function bytesUpTo(file: string, most: number): Buffer {
  const stats = withFile(file, () => statSync(file));
  if (stats.size > most) throw tooLarge(file, most);
  // A pipe has no size until it ends, and it may never end.
  const chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of chunksOf(file)) {
    size += chunk.length;
    if (size > most) throw tooLarge(file, most);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function* chunksOf(file: string, from = 0): Generator<Buffer> {
  const descriptor = withFile(file, () => openSync(file, 'r'));
  try {
    let position = from;
    for (let wanted = CHUNK.first; ; wanted = Math.min(4 * wanted, CHUNK.most)) {
      const buffer = Buffer.allocUnsafe(wanted);
      const size = withFile(file, () => readSync(descriptor, buffer, 0, wanted, from > 0 ? position : null));
      if (size === 0) return;
      position += size;
      // A pipe gives little at a time, and a view would keep its whole buffer alive.
      yield size < wanted ? Buffer.from(buffer.subarray(0, size)) : buffer;
    }
  } finally {
    closeSync(descriptor);
  }
}

export function isWorkbook({ bytes }: InMemory): boolean {
  return bytes.toString('latin1', 0, 4) === 'PK\x03\x04' && bytes.includes('xl/workbook.xml');
}

/** Whether these bytes open as an age file does, binary or armored. */
export function isAge(bytes: Buffer): boolean {
  return AGE.test(bytes.toString('latin1', 0, 100));
}
