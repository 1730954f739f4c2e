import { groupBy } from '../core/lists.js';
import type { Call } from '../runs/run.js';

/** How much is held at a time. A call counts for its text and a little more. */
const HELD_CHARACTERS = 32e6;
const CHARACTERS_A_CALL = 500;

/**
 * Calls with those of one case brought together, as far as memory allows, and each case's still in their order.
 * Learning a puzzle's words costs the reader more than a reply does, and is too large to keep for a whole set.
 */
export function* caseByCase(calls: Iterable<Call>, onStored: (call: Call) => void): Generator<Call> {
  let held: Call[] = [];
  let size = 0;
  function* release() {
    const groups = groupBy(held, (call) => call.case);
    [held, size] = [[], 0];
    for (const group of groups.values()) yield* group.splice(0);
  }
  for (const call of calls) {
    onStored(call);
    held.push(call);
    size +=
      CHARACTERS_A_CALL + (call.kind === 'reply' ? call.reply.text.length + (call.reply.reasoning?.length ?? 0) : 0);
    if (size > HELD_CHARACTERS) yield* release();
  }
  yield* release();
}
