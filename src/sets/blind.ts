import { derive } from '../common/random.js';
import type { Item } from '../logic/puzzle.js';
import type { PuzzleSet } from './store.js';

const OPAQUE = /^p[0-9a-f]{20}$/;

/** What an item is called outside trapset. A generated id tells nothing already; a user's own may be "trap-1". */
export function blindId({ seed, settings }: PuzzleSet, id: string): string {
  return settings && OPAQUE.test(id) ? id : `p${derive(seed, 'blind', id).slice(0, 20)}`;
}

/** The items under their blind ids, and in the order of those, which owes nothing to kind or twin. */
export function blindItems(set: PuzzleSet): Item[] {
  return set.items.map((item) => ({ ...item, id: blindId(set, item.id) })).sort((a, b) => (a.id < b.id ? -1 : 1));
}
