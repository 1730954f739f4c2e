import { errorAt } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Line } from './line.js';
import { chunksOf, fileOf, type Source } from './text.js';

/** The lines of a file that trapset stored, in constant memory. They are numbered from the byte `from`. */
export function readLines(source: Source, from = 0): Generator<Line> {
  const file = fileOf(source);
  const held = typeof source === 'string' ? undefined : source.bytes;
  return linesIn(held ? [held.subarray(from)] : chunksOf(file, from), file, from);
}

export function* linesIn(chunks: Iterable<Buffer>, file: string, from = 0): Generator<Line> {
  let pending: Buffer[] = [];
  let size = 0;
  let number = 1;
  let offset = from;
  for (let chunk of chunks) {
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n')) {
      const bytes = Buffer.concat([...pending, chunk.subarray(0, end)]);
      yield { text: bytes.toString(), number: number++, offset, ended: true };
      offset += bytes.length + 1;
      pending = [];
      size = 0;
      chunk = chunk.subarray(end + 1);
    }
    if (chunk.length > 0) pending.push(chunk);
    size += chunk.length;
    if (size > LIMITS.lineBytes) {
      throw errorAt({ file, line: number }, `this line is longer than the limit of ${LIMITS.lineBytes / 2 ** 20} MB.`);
    }
  }
  if (pending.length > 0) yield { text: Buffer.concat(pending).toString(), number, offset, ended: false };
}
