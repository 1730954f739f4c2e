import { InputError } from '../core/errors.js';
import { expectedOf } from '../core/logic/expected.js';
import { type Item, labelsOf } from '../core/logic/puzzle.js';
import { listOf, quoted } from '../core/text.js';
import { verdictOn } from './output.js';

/** Enough to meet every name of a set. */
const MOST_TRIED = 200;

/**
 * Makes a check for the items of a new set in a user's own words. It refuses one on which the plainest right reply
 * would fail, as it does when a name is only markup or two names read alike, since every rate would then be wrong.
 */
export function readabilityCheck(): (item: Item) => void {
  let tried = 0;
  return (item) => {
    if (tried++ >= MOST_TRIED) return;
    const text = plainestReply(item);
    const { pass, outcome } = verdictOn({ text }, item, expectedOf(item), {});
    if (pass || outcome === 'unsure') return;
    throw new InputError(
      `no set was written, since a right reply to ${quoted(item.id)} is misread as ${outcome}: ${quoted(text, 200)}. ` +
        'Give each entity, value and rule label a name of its own in plain words: "room A", not "<room>".',
    );
  };
}

function plainestReply(item: Item): string {
  if (item.kind === 'trap') {
    const labels = labelsOf(item, item.key.conflict);
    return `${labels.length > 1 ? 'Rules' : 'The parts of rule'} ${listOf(labels)} conflict, so there is no solution.`;
  }
  return Object.entries(item.entities)
    .map(([id, name]) => `- ${name}: ${item.key.solution[id]}`)
    .join('\n');
}
