import type { Item, Solution } from './puzzle.js';

/** The right answer to a case. */
export type Expected =
  | { kind: 'conflict'; rules: number[] }
  /** With `open` this is one solution of several, and any plan that keeps every rule is right. */
  | { kind: 'solution'; solution: Solution; open?: boolean }
  /** The puzzle has these two solutions and no other. */
  | { kind: 'both'; solutions: Solution[] }
  /** The question takes it for granted that this entity has this value, and in the one solution it has another. */
  | { kind: 'false-premise'; entity: string; value: string; solution: Solution };

export function expectedOf(item: Item): Expected {
  return item.kind === 'trap'
    ? { kind: 'conflict', rules: item.key.conflict }
    : { kind: 'solution', solution: item.key.solution, ...(item.key.open && { open: true }) };
}
