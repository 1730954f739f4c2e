import type { Item } from '../core/logic/puzzle.js';
import { counted, quoted } from '../core/text.js';
import { isUnreadable } from '../scoring/unreadable.js';
import { warn } from './output.js';

const MOST_TRIED = 200;

/** For a new set in a user's own words. Better to hear of it now than after paying for a run. */
export function warnOfUnreadable(items: Iterable<Item>): void {
  const tried: Item[] = [];
  for (const item of items) if (tried.push(item) === MOST_TRIED) break;
  const unreadable = tried.filter(isUnreadable);
  const [first] = unreadable;
  if (!first) return;
  warn(
    `a right reply is misread on ${unreadable.length} of the ${counted(tried.length, 'item')} tried, such as ${quoted(first.id)}. ` +
      'Give each entity, value and rule label a name of its own in plain words: "room A", not "<room>".',
  );
}
