import type { Expected } from '../core/logic/expected.js';
import { expectedOf } from '../core/logic/expected.js';
import type { Item, Puzzle } from '../core/logic/puzzle.js';
/** Something to ask. A task adds whatever it needs to score it, which is stored with the rest. */
export interface Case {
  id: string;
  /** What it counts under in the statistics, and is dealt out to shards by. */
  item: string;
  /** Follows the arm's own system message. */
  system?: string;
  /** The user's messages. */
  turns: string[];
  /** Whatever the maker of the case wants to group its samples by. */
  tags?: Record<string, string>;
}

/** A case on an item of a set, with its right answer. */
export interface PuzzleCase extends Case {
  expected: Expected;
  /** The puzzle as it stands at the last turn, where that is not the item itself. */
  variant?: Puzzle;
  /** The puzzle until then, where the last turn changes the rules. */
  before?: Puzzle;
}

/** The item's prompt, asked once. An ordinary run has one such case for each item. */
export function caseOf(item: Item): PuzzleCase {
  return { id: item.id, item: item.id, turns: [item.prompt], expected: expectedOf(item) };
}
