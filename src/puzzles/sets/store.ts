import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { errorAt, type Place } from '../../core/errors.js';
import type { Item } from '../../core/logic/puzzle.js';
import { derive } from '../../core/random.js';
import { counted } from '../../core/text.js';
import { bytesOf, decrypt, gather, isLocked } from '../../io/age.js';
import { checkFormat, type Format, namesFormat } from '../../io/format.js';
import { jsonOrNothing } from '../../io/json.js';
import { linesIn, readLines } from '../../io/lines.js';
import { checkShape, type Found } from '../../io/shape.js';
import type { Source } from '../../io/text.js';
import { fileOf } from '../../io/text.js';
import { refuseToOverwrite, writePrivate } from '../../io/write.js';
import { recordSchema } from './record.js';

const FORMAT: Format = { format: 'trapset-set', version: 1 };

const headerSchema = z.object({
  /** The secret from which the canary, the salt and any generated puzzles derive. */
  seed: z.string(),
  canary: z.string(),
  salt: z.string(),
  /** The options that `generate` was given. A set of the user's own puzzles has none. */
  settings: z.record(z.string(), z.unknown()).optional(),
});

export type SetHeader = z.infer<typeof headerSchema>;

export interface PuzzleSet extends SetHeader {
  items: Item[];
  /**
   * Present in a set that was read from a file.
   * @internal
   */
  origin?: Origin;
}

interface Origin {
  /** The history of the set's use is kept beside this. */
  file: string;
  /** The encrypted file and all that it holds, so that a run can keep its copy locked too. */
  locked?: { bytes: Uint8Array; items: Item[] };
}

export function headerFor(seed: string, settings?: SetHeader['settings']): SetHeader {
  const canary = `trapset canary, keep out of training data: ${derive(seed, 'canary').slice(0, 32)}`;
  return { seed, canary, salt: derive(seed, 'salt').slice(0, 32), settings };
}

/** A bare name, with no folder and no extension, means a set under private-sets/. */
function setPath(name: string): string {
  return /[\\/]|\.(jsonl?|age)$/i.test(name) ? name : join('private-sets', `${name}.jsonl`);
}

/** The file for a new set. Call this before the work, so that any refusal comes at once. */
export function newSetPath(name: string, force: boolean | undefined): string {
  const file = setPath(name);
  // A bare name would find the new set, and no longer the locked one.
  for (const taken of [plainOnly(file), `${file}.age`]) refuseToOverwrite(taken, force);
  return file;
}

function plainOnly(file: string): string {
  if (file === plainName(file)) return file;
  throw errorAt({ file }, 'a set is written in plain. Leave out ".age", and then use: trapset lock SET');
}

export function plainName(file: string): string {
  return file.replace(/\.age$/i, '');
}

/** The file of a set that should exist, locked or not. A file in the working folder may go by its bare name too. */
export function findSet(name: string): string {
  return [setPath(name), name].flatMap((file) => [file, `${file}.age`]).find(existsSync) ?? setPath(name);
}

/** Opaque ids are hashes, so their order hides the kinds and parts the twins. */
export function inIdOrder<T extends { id: string }>(items: T[]): T[] {
  return items.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}

export function writeSet(file: string, { items, ...header }: PuzzleSet): void {
  function* records() {
    for (const item of items) yield `${JSON.stringify(item)}\n`;
  }
  writeSetLines(file, header, items.length, records());
}

/** Writes a set from records that are JSON lines already, so that a large one need not be held in memory. */
export function writeSetLines(
  file: string,
  { seed, canary, salt, settings }: SetHeader,
  count: number,
  records: Iterable<string | Uint8Array>,
): void {
  function* lines() {
    yield `${JSON.stringify({ ...FORMAT, count, seed, canary, salt, settings })}\n`;
    yield* records;
  }
  writePrivate(plainOnly(file), lines());
}

/** A locked set is opened in memory alone. */
export async function readSet(name: string): Promise<PuzzleSet> {
  return readSetFrom(findSet(name));
}

/** @internal The library's types must compile without Node's, which have Buffer. */
export async function readSetFrom(source: Source): Promise<PuzzleSet> {
  const file = fileOf(source);
  if (!isLocked(source)) {
    return {
      ...parseSet(file, typeof source === 'string' ? undefined : source.bytes),
      origin: { file: placeOf(file) },
    };
  }
  const set = parseSet(file, await gather(decrypt(source)));
  return { ...set, origin: { file: placeOf(file), locked: { bytes: bytesOf(source), items: [...set.items] } } };
}

/** The same path by whichever link it is reached. A pipe, or a file in a locked run, has no real path. */
function placeOf(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return existsSync(dirname(file)) ? join(realpathSync(dirname(file)), basename(file)) : resolve(file);
  }
}

/**
 * From the file, or from the bytes that it held under its lock.
 * @internal The library's types must compile without Node's, which have Buffer.
 */
export function parseSet(file: string, plain?: Buffer): PuzzleSet {
  let header: (SetHeader & { count: number }) | undefined;
  const items: Item[] = [];
  for (const { text, number } of plain ? linesIn([plain], file) : readLines(file)) {
    if (text.trim() === '') continue;
    const place = { file, line: number };
    if (header) items.push(itemAt(text, place));
    else header = headerAt(text, place);
  }
  if (!header) throw errorAt({ file }, 'the file is empty.');
  const { count, ...rest } = header;
  if (count !== items.length) {
    throw errorAt({ file }, `the set should hold ${counted(count, 'item')} and holds ${items.length}. ${RESTORE}`);
  }
  return { ...rest, items };
}

/** Whether a record is the first line of a stored set. A newer one is refused. */
export function isSetHeader({ value, placeOf }: Found): boolean {
  if (!namesFormat(value, FORMAT)) return false;
  checkFormat(value, FORMAT, placeOf());
  return true;
}

const RESTORE = 'It was cut short or edited: restore it from a copy.';

function headerAt(text: string, place: Place) {
  const value = jsonOrNothing(text);
  if (typeof value !== 'object' || value === null || !('format' in value)) {
    throw errorAt(place, 'this is not a trapset set. To make one from puzzles, use: trapset import FILE --out SET');
  }
  checkFormat(value, FORMAT, place);
  return checkShape({ value, placeOf: () => place }, headerSchema.extend({ count: z.int() }));
}

function itemAt(text: string, place: Place): Item {
  const value = jsonOrNothing(text);
  if (value === undefined) throw errorAt(place, `this line is damaged. ${RESTORE}`);
  const { kind, key } = checkShape({ value, placeOf: () => place }, recordSchema);
  if (!kind || !(kind === 'trap' ? key?.conflict : key?.solution)) {
    throw errorAt(place, `this item has no key. ${RESTORE}`);
  }
  // The value as stored keeps its order of fields, so that a copy has the same bytes.
  return value as Item;
}
