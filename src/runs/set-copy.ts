import { realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { errorAt } from '../core/errors.js';
import { fileOf } from '../io/text.js';
import { writePrivate } from '../io/write.js';
import { type PuzzleSet, readSet, readSetFrom, writeSet } from '../puzzles/sets/store.js';
import type { RunFolder } from './folder.js';
import { fileIn, pathIn } from './folder.js';
import { digestOf, type Manifest } from './manifest.js';

/** What a run's manifest says of its copy of the set. */
type Provenance = Pick<Manifest, 'source' | 'part'>;

const [PLAIN, LOCKED] = ['set.jsonl', 'set.jsonl.age'];

export function hasLockedCopy(folder: RunFolder): boolean {
  return fileIn(folder, LOCKED) !== undefined;
}

/** The folder must exist. */
export function provenanceOf({ origin, items }: PuzzleSet, folder: string): Provenance {
  if (!origin) return {};
  const source = relative(realpathSync(folder), origin.file);
  if (!origin.locked) return { source };
  const whole = origin.locked.items;
  if (items.length === whole.length && items.every((item, index) => item === whole[index])) return { source };
  const known = new Set(whole);
  if (items.every((item) => known.has(item))) return { source, part: items.map(({ id }) => id) };
  throw errorAt({ file: origin.file }, 'its items were changed after it was read. Write them as a set, and lock that.');
}

/** A locked set is copied as it is, so it opens for the same people, and takes the place of any plain copy. */
export function keepCopy(folder: RunFolder, set: PuzzleSet): void {
  const locked = set.origin?.locked;
  if (locked) {
    writePrivate(pathIn(folder, LOCKED), [locked.bytes]);
    rmSync(pathIn(folder, PLAIN), { force: true });
  } else if (!fileIn(folder, PLAIN) && !hasLockedCopy(folder)) {
    writeSet(pathIn(folder, PLAIN), set);
  }
}

export async function readCopy(folder: RunFolder, { setDigest, source, part }: Manifest): Promise<PuzzleSet> {
  const copy = fileIn(folder, PLAIN) ?? fileIn(folder, LOCKED) ?? join(folder.path, PLAIN);
  const file = fileOf(copy);
  const { origin, ...whole } = await (typeof copy === 'string' ? readSet(copy) : readSetFrom(copy));
  const byId = new Map(whole.items.map((item) => [item.id, item]));
  const set = { ...whole, items: part?.flatMap((id) => byId.get(id) ?? []) ?? whole.items };
  if (digestOf(set) !== setDigest) {
    throw errorAt({ file }, 'this is not the set that was run. Copy the original over it.');
  }
  // Whatever is sent from the run belongs in the history of the set that it was made from.
  return { ...set, origin: origin && source ? { ...origin, file: resolve(origin.file, '..', source) } : origin };
}
