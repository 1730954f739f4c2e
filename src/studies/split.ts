import { groupBy } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import { Random } from '../core/random.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

/**
 * A share of a set, and the rest. Twins and variants of one base stay together, each kind is shared out evenly, and a
 * larger share takes in every smaller one.
 */
export function split(set: PuzzleSet, share: number): [part: PuzzleSet, rest: PuzzleSet] {
  const shuffled = new Random(set.seed, 'split').shuffle(kindred(set.items));
  const alike = groupBy(shuffled, (items) => [...new Set(items.map(({ kind }) => kind))].sort().join());
  const taken = new Set([...alike.values()].flatMap((all) => all.slice(0, Math.round(share * all.length)).flat()));
  const where = (wanted: boolean) => ({ ...set, items: set.items.filter((item) => taken.has(item) === wanted) });
  return [where(true), where(false)];
}

/** The groups of items that are linked, however indirectly, by being twins or by sharing a base. */
function kindred(items: Item[]): Item[][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string) => {
    let root = id;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    return root;
  };
  for (const { id, twin = id, base = id } of items) {
    for (const other of [twin, base]) if (rootOf(id) !== rootOf(other)) parents.set(rootOf(id), rootOf(other));
  }
  return [...groupBy(items, ({ id }) => rootOf(id)).values()];
}
