import { at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { nameLists, sharedWords } from './data.js';
import { drawApart } from './names.js';

export const STYLES = ['list', 'document', 'thread'] as const;
export type Style = (typeof STYLES)[number];

/** A run of rules that stand together: a stretch of the list, a section or a message. */
export interface Section {
  heading?: string;
  greeting?: string;
  /** What the prompt calls each of its rules. */
  labels: string[];
}

/** Where a prompt's rules go. It is drawn from their number alone, so it can single out none of them. */
export interface Layout {
  sections: Section[];
  /** What opens a paragraph of padding. */
  aside(): string;
}

interface Request {
  rules: number;
  padded: boolean;
  /** The puzzle's own names, which no sender may have. */
  names: string[];
}

/** Purpose and Definitions come before a document's rules. */
const FIRST_RULE_SECTION = 3;
const SENDERS = 12;

export const LAYOUTS: Record<Style, (request: Request, random: Random) => Layout> = {
  list({ rules, padded }, random) {
    const runs = padded ? runsOf(rules, 3, 6, random) : [range(1, rules)];
    return { sections: runs.map((run) => ({ labels: run.map(String) })), aside: () => '' };
  },

  document({ rules }, random) {
    const titles = random.shuffle(sharedWords().sections);
    const fewest = Math.max(3, Math.ceil(rules / titles.length));
    const sections = runsOf(rules, fewest, fewest * 2, random).map((run, index) => ({
      heading: `${FIRST_RULE_SECTION + index}. ${at(titles, index)}`,
      labels: run.map((_, place) => `${FIRST_RULE_SECTION + index}.${place + 1}`),
    }));
    return { sections, aside: () => '(Staff news.)' };
  },

  thread({ rules, names }, random) {
    const runs = runsOf(rules, 1, Math.max(4, Math.ceil(rules / 20)), random);
    const senders = drawApart(nameLists().senders, SENDERS, names, random);
    const sections = runs.map((run, index) => ({
      heading: `From ${at(senders, index % SENDERS)}:`,
      greeting: random.pick(sharedWords().greetings),
      labels: run.map((number) => `R${number}`),
    }));
    return { sections, aside: () => `From ${random.pick(senders)}:\n` };
  },
};

/** Cuts the numbers from 1 to `count` into runs. Only the last may be shorter than `fewest`. */
function runsOf(count: number, fewest: number, most: number, random: Random): number[][] {
  const runs: number[][] = [];
  for (let first = 1; first <= count; ) {
    const last = Math.min(count, first + random.int(fewest, most) - 1);
    runs.push(range(first, last));
    first = last + 1;
  }
  return runs;
}
