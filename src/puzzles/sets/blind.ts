import type { Item } from '../../core/logic/puzzle.js';
import { derive } from '../../core/random.js';
import { inIdOrder, type PuzzleSet } from './store.js';

const OPAQUE = /^p[0-9a-f]{20}$/;

/** Stands for an id: 80 bits that tell nothing of kind, twin or order. */
export const opaque = (...parts: (string | number)[]) => `p${derive(...parts).slice(0, 20)}`;

/** What an item is called outside trapset. A generated id tells nothing already; a user's own may be "trap-1". */
export function blindId({ seed, settings }: PuzzleSet, id: string): string {
  return settings && OPAQUE.test(id) ? id : opaque(seed, 'blind', id);
}

/** The items under their blind ids, and in the order of those, which owes nothing to kind or twin. */
export function blindItems(set: PuzzleSet): Item[] {
  return inIdOrder(set.items.map((item) => ({ ...item, id: blindId(set, item.id) })));
}
