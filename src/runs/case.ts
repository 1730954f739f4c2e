import { type Expected, expectedOf } from '../core/logic/expected.js';
import type { Item, Puzzle } from '../core/logic/puzzle.js';

/** Something to ask, with its right answer. */
export interface Case {
  id: string;
  /** The item of the set that it comes from, and counts under in the statistics. */
  item: string;
  /** Follows the arm's own system message. */
  system?: string;
  /** The user's messages. Each is sent after the reply to the one before, and the last reply is scored. */
  turns: string[];
  expected: Expected;
  /** The puzzle as it stands at the last turn, where that is not the item itself. */
  variant?: Puzzle;
  /** The puzzle until then, where the last turn changes the rules. */
  before?: Puzzle;
  /** Whatever the maker of the case wants to group its samples by. */
  tags?: Record<string, string>;
}

/** The item's prompt, asked once. An ordinary run has one such case for each item. */
export function caseOf(item: Item): Case {
  return { id: item.id, item: item.id, turns: [item.prompt], expected: expectedOf(item) };
}
