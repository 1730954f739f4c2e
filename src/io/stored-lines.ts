import { errorAt, type Place } from '../core/errors.js';
import { checkFormat, type Format } from './format.js';
import { jsonOrNothing } from './json.js';
import { readLines } from './lines.js';
import { fileOf, type Source } from './text.js';
import { writePrivate } from './write.js';

export function writeStoredLines(file: string, format: Format, rows: Iterable<unknown>): void {
  writePrivate(file, storedLines(format, rows));
}

/** A line that names the format, then a line for each row. */
export function* storedLines(format: Format, rows: Iterable<unknown>): Generator<string> {
  yield `${JSON.stringify(format)}\n`;
  for (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** The rows of such a file, without a last line that a crash has torn. A damaged line gives `undefined`. */
export function* readStoredLines(source: Source, format: Format): Generator<{ value: unknown; place: Place }> {
  const file = fileOf(source);
  let checked = false;
  for (const { text, number, ended } of readLines(source)) {
    const value = jsonOrNothing(text);
    const place = { file, line: number };
    if (!checked) checkFormat(value, format, place);
    else if (value !== undefined || (ended && text.trim() !== '')) yield { value, place };
    checked = true;
  }
  if (!checked) throw errorAt({ file }, 'the file is empty. Restore it from a copy, or delete it and run again.');
}
