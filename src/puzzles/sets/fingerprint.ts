import { createHash } from 'node:crypto';
import type { PuzzleSet } from './store.js';

/**
 * Names a set's puzzles and keys, and can be published before a test: without the salt, no guess at them can be checked.
 * It is the SHA-256 of the salt and a line feed, followed by every line of the set's file after the first.
 */
export function fingerprintOf({ salt, items }: Pick<PuzzleSet, 'salt' | 'items'>): string {
  const hash = createHash('sha256').update(`${salt}\n`);
  for (const item of items) hash.update(`${JSON.stringify(item)}\n`);
  return `sha256:${hash.digest('hex')}`;
}
