import { groupBy, range } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import { Random } from '../core/random.js';
import type { Arm } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

// Unlike a served model, a user's program can remember its runs and look at what lies beside its own work.

export function isProgram({ model }: Pick<Arm, 'model'>): boolean {
  return model.startsWith('exec:');
}

/**
 * The items in rounds, none of which holds two versions of one puzzle: side by side, they would give the planted rule
 * away. An item's round and its place in it are drawn by lot.
 */
export function roundsOf({ items, seed }: PuzzleSet): Item[][] {
  const random = new Random(seed, 'rounds');
  const versions = [...groupBy(items, ({ id, twin = id, base }) => base ?? [id, twin].sort()[0]).values()];
  const count = versions.reduce((most, { length }) => Math.max(most, length), 1);
  const rounds = range(1, count).map((): Item[] => []);
  for (const group of versions) {
    for (const [index, round] of random.sample(rounds, group.length).entries())
      round.push(...group.slice(index, index + 1));
  }
  return rounds.map((round) => random.shuffle(round));
}
