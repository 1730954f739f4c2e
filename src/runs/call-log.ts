import { createHash } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  rmSync,
  truncateSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { errorAt, Incomplete, messageOf } from '../core/errors.js';
import { counted } from '../core/text.js';
import type { Format } from '../io/format.js';
import { jsonOrNothing } from '../io/json.js';
import type { Line } from '../io/line.js';
import { readLines } from '../io/lines.js';
import { readStoredLines, storedLines } from '../io/stored-lines.js';
import type { Source } from '../io/text.js';
import { withFile } from '../io/text.js';
import { writeWhole } from '../io/write.js';
import { type Call, callSchema } from './run.js';

const FORMAT: Format = { format: 'trapset-replies', version: 1 };

/**
 * `belongs` tells whether the run has the call's arm and case.
 * @internal
 */
export function* readCalls(file: Source | undefined, belongs: (call: Call) => boolean): Generator<Call> {
  if (!file) return;
  for (const { value, place } of readStoredLines(file, FORMAT)) {
    const call = callSchema.safeParse(value).data;
    if (!call) throw errorAt(place, 'this line is damaged. Delete it, and the same run command sends its call again.');
    if (!belongs(call)) throw errorAt(place, 'this reply is for an arm or a case that the run lacks. Delete the line.');
    yield call;
  }
}

export function writeCalls(file: string, calls: Iterable<Call>): void {
  // They go in a run, which git ignores already, or in a spare place that is no repository's.
  writeWhole(file, storedLines(FORMAT, calls));
}

export interface CallLog {
  /** The call is with the operating system when this returns, so it outlives the process. */
  append(call: Call): void;
  /** Throws if any call could not be appended, and says where it was put instead. */
  close(): void;
}

/** `started` is the run's, and keeps a spare file from being taken for that of an earlier run in the same place. */
export function openCallLog(file: string, started: string): CallLog {
  if (existsSync(file)) withFile(file, () => mend(file));
  else writeCalls(file, []);
  const spares = sparesFor(file, started);
  for (const spare of spares.filter(existsSync)) {
    for (const call of readCalls(spare, () => true)) withFile(file, () => appendFileSync(file, lineOf(call)));
    rmSync(spare);
  }
  const descriptor = withFile(file, () => openSync(file, 'a'));
  const unsaved: Call[] = [];
  let failure: string | undefined;
  return {
    append(call) {
      try {
        // A failed write may have left half a line, which can be mended only while it is the last.
        if (!failure) return withFile(file, () => appendFileSync(descriptor, lineOf(call)));
      } catch (error) {
        failure = messageOf(error);
      }
      unsaved.push(call);
      throw new Incomplete(`${failure} ${rescue(unsaved, spares)}`);
    },
    close() {
      try {
        if (failure) throw new Incomplete(`${failure} ${rescue(unsaved, spares)}`);
        withFile(file, () => fsyncSync(descriptor));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

function lineOf(call: Call): string {
  return `${JSON.stringify(call)}\n`;
}

/** Places for replies that are paid for and do not fit. The last is in memory, for a machine with one disk. */
function sparesFor(file: string, started: string): string[] {
  const id = createHash('sha256').update(realpathSync(file)).update(started).digest('hex');
  const folders = [dirname(file), tmpdir(), '/dev/shm'].filter(existsSync);
  return folders.map((folder) => join(folder, `trapset-unsaved-${id.slice(0, 24)}.jsonl`));
}

/** Puts the calls in the first place with room, and says what the user should do. */
function rescue(calls: Call[], spares: string[]): string {
  const lastCalls = `the last ${counted(calls.length, 'call')}`;
  for (const spare of spares) {
    try {
      writeCalls(spare, calls);
    } catch {
      continue;
    }
    for (const other of spares.slice(0, spares.indexOf(spare))) rmSync(other, { force: true });
    return `The same command resumes, and takes back ${lastCalls} from ${spare}.`;
  }
  const advice = `No disk had room for ${lastCalls}. To keep them, replace that file's torn last line with these:`;
  return `${advice}\n${calls.map(lineOf).join('')}`;
}

/** Drops a torn last line, or ends it if all that it lacks is the line break. */
export function mend(file: string): void {
  let last: Line | undefined;
  for (const line of readLines(file)) last = line;
  if (!last || last.ended) return;
  if (jsonOrNothing(last.text) === undefined) truncateSync(file, last.offset);
  else appendFileSync(file, '\n');
}
