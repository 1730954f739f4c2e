import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { counted, listOf } from '../core/text.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

/** Which parts of a split run these are, counted from 1. */
export const shardsSchema = z.object({ have: z.array(z.int()), of: z.int() });

export type Shards = z.infer<typeof shardsSchema>;

/** Reads "2/4". */
export function parseShard(text: string): Shards {
  const [index = 0, of = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { have: [index], of };
  throw new InputError('a shard is written i/n, with i from 1 to n, as in 2/4.');
}

export function describeShards(shards: Shards | undefined): string {
  if (!shards) return 'a whole run';
  return `${shards.have.length === 1 ? 'shard' : 'shards'} ${listOf(shards.have)} of ${shards.of}`;
}

/** The ids of the shards' items. Puzzles are dealt out in turn, and twins stay together. */
export function itemsOfShards({ items }: PuzzleSet, { have, of }: Shards): Set<string> {
  const shardOf = new Map<string, number>();
  let dealt = 0;
  for (const { id, twin = id } of items) shardOf.set(id, shardOf.get(twin) ?? (dealt++ % of) + 1);
  if (dealt < of) {
    throw new InputError(
      `${of} shards are too many. Twins stay together, so this set fills ${counted(dealt, 'shard')}.`,
    );
  }
  return new Set([...shardOf].flatMap(([id, shard]) => (have.includes(shard) ? id : [])));
}
