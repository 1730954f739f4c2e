import { appendFileSync, closeSync, existsSync, fsyncSync, openSync, truncateSync } from 'node:fs';
import { errorAt } from '../common/errors.js';
import type { Format } from '../files/format.js';
import { jsonOrNothing } from '../files/json.js';
import { type Line, readLines } from '../files/lines.js';
import { withFile } from '../files/text.js';
import { type Call, callSchema } from './run.js';
import { readStoredLines, writeStoredLines } from './stored-lines.js';

const FORMAT: Format = { format: 'trapset-replies', version: 1 };

/** `belongs` tells whether the run has the call's arm and case. */
export function* readCalls(file: string, belongs: (call: Call) => boolean): Generator<Call> {
  if (!existsSync(file)) return;
  for (const { value, place } of readStoredLines(file, FORMAT)) {
    const call = callSchema.safeParse(value).data;
    if (!call) throw errorAt(place, 'this line is damaged. Delete it, and the same run command sends its call again.');
    if (!belongs(call)) throw errorAt(place, 'this reply is for an arm or a case that the run lacks. Delete the line.');
    yield call;
  }
}

export interface CallLog {
  /** The call is with the operating system when this returns, so it outlives the process. */
  append(call: Call): void;
  close(): void;
}

export function openCallLog(file: string): CallLog {
  if (existsSync(file)) withFile(file, () => mend(file));
  else writeStoredLines(file, FORMAT, []);
  const descriptor = withFile(file, () => openSync(file, 'a'));
  let failure: unknown;
  return {
    append(call) {
      // A failed write may have left half a line, which can be mended only while it is the last.
      if (failure) throw failure;
      try {
        withFile(file, () => appendFileSync(descriptor, `${JSON.stringify(call)}\n`));
      } catch (error) {
        failure = error;
        throw error;
      }
    },
    close() {
      try {
        withFile(file, () => fsyncSync(descriptor));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

/** Drops a torn last line, or ends it if all that it lacks is the line break. */
function mend(file: string): void {
  let last: Line | undefined;
  for (const line of readLines(file)) last = line;
  if (!last || last.ended) return;
  if (jsonOrNothing(last.text) === undefined) truncateSync(file, last.offset);
  else appendFileSync(file, '\n');
}
