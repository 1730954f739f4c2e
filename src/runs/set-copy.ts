import { realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { errorAt } from '../core/errors.js';
import { isStored } from '../io/held.js';
import { writePrivate } from '../io/write.js';
import { type PuzzleSet, readSet, writeSet } from '../puzzles/sets/store.js';
import { digestOf, type Manifest } from './manifest.js';

/** What a run's manifest says of its copy of the set. */
type Provenance = Pick<Manifest, 'source' | 'part'>;

const plainIn = (folder: string) => join(folder, 'set.jsonl');
const lockedIn = (folder: string) => join(folder, 'set.jsonl.age');

export function hasLockedCopy(folder: string): boolean {
  return isStored(lockedIn(folder));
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
export function keepCopy(folder: string, set: PuzzleSet): void {
  const locked = set.origin?.locked;
  if (locked) {
    writePrivate(lockedIn(folder), [locked.bytes]);
    rmSync(plainIn(folder), { force: true });
  } else if (!isStored(plainIn(folder)) && !hasLockedCopy(folder)) {
    writeSet(plainIn(folder), set);
  }
}

export async function readCopy(folder: string, { setDigest, source, part }: Manifest): Promise<PuzzleSet> {
  const file = hasLockedCopy(folder) && !isStored(plainIn(folder)) ? lockedIn(folder) : plainIn(folder);
  const { origin, ...whole } = await readSet(file);
  const byId = new Map(whole.items.map((item) => [item.id, item]));
  const set = { ...whole, items: part?.flatMap((id) => byId.get(id) ?? []) ?? whole.items };
  if (digestOf(set) !== setDigest) {
    throw errorAt({ file }, 'this is not the set that was run. Copy the original over it.');
  }
  // Whatever is sent from the run belongs in the history of the set that it was made from.
  return { ...set, origin: origin && source ? { ...origin, file: resolve(origin.file, '..', source) } : origin };
}
