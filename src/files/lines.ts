import { closeSync, openSync, readSync } from 'node:fs';
import { heldBytes } from './held.js';
import { withFile } from './text.js';

export interface Line {
  text: string;
  number: number;
  /** The byte at which the line starts. */
  offset: number;
  /** False for a last line with no line break, which a crash may have torn. */
  ended: boolean;
}

/** Reads start small, for a caller that wants one line. */
const CHUNK = { first: 2 ** 12, most: 2 ** 20 };

/** The lines of a file that trapset stored, in constant memory. They are numbered from the byte `from`. */
export function readLines(file: string, from = 0): Generator<Line> {
  const held = heldBytes(file);
  return linesIn(held ? [held.subarray(from)] : chunksOf(file, from), from);
}

export function* linesIn(chunks: Iterable<Buffer>, from = 0): Generator<Line> {
  let pending: Buffer[] = [];
  let number = 1;
  let offset = from;
  for (let chunk of chunks) {
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n')) {
      const bytes = Buffer.concat([...pending, chunk.subarray(0, end)]);
      yield { text: bytes.toString(), number: number++, offset, ended: true };
      offset += bytes.length + 1;
      pending = [];
      chunk = chunk.subarray(end + 1);
    }
    if (chunk.length > 0) pending.push(chunk);
  }
  if (pending.length > 0) yield { text: Buffer.concat(pending).toString(), number, offset, ended: false };
}

function* chunksOf(file: string, from: number): Generator<Buffer> {
  const descriptor = withFile(file, () => openSync(file, 'r'));
  try {
    let position = from;
    for (let wanted = CHUNK.first; ; wanted = Math.min(4 * wanted, CHUNK.most)) {
      const buffer = Buffer.allocUnsafe(wanted);
      const size = withFile(file, () => readSync(descriptor, buffer, 0, wanted, from > 0 ? position : null));
      if (size === 0) return;
      position += size;
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}
