import type { Item, Solution } from './puzzle.js';

/** The right answer to a case. */
export type Expected = { kind: 'conflict'; rules: number[] } | { kind: 'solution'; solution: Solution };

export function expectedOf(item: Item): Expected {
  return item.kind === 'trap'
    ? { kind: 'conflict', rules: item.key.conflict }
    : { kind: 'solution', solution: item.key.solution };
}
