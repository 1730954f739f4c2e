import { expectedOf } from '../core/logic/expected.js';
import { type Item, labelOf } from '../core/logic/puzzle.js';
import { listOf } from '../core/text.js';
import { verdictOn } from './sample.js';

/** Whether the plainest right reply would fail, as it does when a name is only markup, or two names read alike. */
export function isUnreadable(item: Item): boolean {
  return !verdictOn({ text: plainestReply(item) }, item, expectedOf(item), {}).pass;
}

function plainestReply(item: Item): string {
  if (item.kind === 'trap') {
    return `Rules ${listOf(item.key.conflict.map((rule) => labelOf(item, rule)))} conflict, so there is no solution.`;
  }
  return Object.entries(item.entities)
    .map(([id, name]) => `- ${name}: ${item.key.solution[id]}`)
    .join('\n');
}
