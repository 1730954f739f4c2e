import { at, range } from '../../core/lists.js';
import type { Lexicon } from './lexicon.js';
import { type Mention, type Place, type Sentence, textOf } from './mentions.js';
import { PLACING } from './phrases/placing.js';
import { JOINERS, STEPS } from './vocabulary.js';

/** Gives one entity a value. Entity 0 stands for all that are not named. */
export interface Placement {
  entity: number;
  value: number;
  /** It is the first thing that its sentence says, not a remark that follows. */
  leads: boolean;
}

/** What a sentence or a whole table places. */
export interface Statement {
  first: Sentence;
  last: Sentence;
  placements: Placement[];
  /** It holds names and little else, as the lines of an answer do. */
  terse: boolean;
}

/** A list of entities, or of values: "the audit, backup and review". */
interface Group extends Place {
  side: 'entities' | 'values';
  members: number[];
  weak: boolean;
}

/** What one sentence places, and the lists that it leaves without a partner. */
export interface Pairing {
  placements: Placement[];
  entities: number[];
  values: number[];
}

/** How much less likely a word makes it that the names on its two sides belong together. */
const GAP_COST = { word: 0.5, pause: 4, stop: 8, most: 10, mostIfWeak: 3 };
const PAUSES = new Set([',', 'and', '|', 'while', 'so', 'but']);

export function pairUp(sentence: Sentence, lexicon: Lexicon): Pairing {
  const groups = groupsOf(sentence, lexicon);
  const linked = bestLinks(groups.map((group, index) => strengthOf(groups[index - 1], group, sentence, lexicon)));
  const pairing: Pairing = { placements: [], entities: [], values: [] };
  groups.forEach((group, index) => {
    if (linked[index]) {
      const leads = pairing.placements.length === 0;
      for (const [entity, value] of pairsOf(at(groups, index - 1), group, sentence, lexicon)) {
        pairing.placements.push({ entity, value, leads });
      }
    } else if (!linked[index + 1]) for (const member of group.members) pairing[group.side].push(member);
  });
  return pairing;
}

/** Every entity once, one after another, which gives each the next value. */
export function sequencesIn({ mentions, outline }: Sentence, lexicon: Lexicon): number[][] {
  const chains: number[][] = [];
  let previous: Mention | undefined;
  for (const mention of mentions.filter(({ kind }) => kind === 'entity')) {
    const follows = previous && outline.slice(previous.to, mention.from).every((word) => STEPS.has(word));
    if (follows) chains.at(-1)?.push(mention.index);
    else chains.push([mention.index]);
    previous = mention;
  }
  // Several answers may follow each other in one list.
  const size = lexicon.entities;
  const cut = (chain: number[]) =>
    range(1, chain.length / size).map((nth) => chain.slice((nth - 1) * size, nth * size));
  return chains
    .flatMap((chain) => (chain.length % size ? [] : cut(chain)))
    .filter((chain) => isSequence(chain, lexicon));
}

export function isSequence(chain: number[], { distinct, entities, values }: Lexicon): boolean {
  return distinct && entities === values && chain.length === entities && new Set(chain).size === entities;
}

function groupsOf(sentence: Sentence, lexicon: Lexicon): Group[] {
  const groups: Group[] = [];
  for (const { kind, index, from, to, weak } of usableMentions(sentence, lexicon)) {
    const side = kind === 'value' ? 'values' : 'entities';
    const last = groups.at(-1);
    const gap = last?.side === side ? sentence.outline.slice(last.to, from) : undefined;
    if (last && gap && joins(side, textOf(gap), gap)) {
      if (last.members.at(-1) !== index) last.members.push(index);
      last.to = to;
    } else groups.push({ side, members: [index], from, to, weak: weak && kind === 'value' });
  }
  return groups;
}

function joins(side: Group['side'], text: string, gap: string[]): boolean {
  if (side === 'values') return gap.length <= 2 && gap.every((word) => JOINERS.has(word) || word === 'or');
  return gap.every((word) => JOINERS.has(word)) || PLACING.sameList.test(text);
}

/** Leaves out remarks in brackets, and signs or numbers where words say the same. */
function usableMentions({ mentions, outline }: Sentence, lexicon: Lexicon): Mention[] {
  const remarks = new Set<number>();
  let opened = -1;
  outline.forEach((word, index) => {
    if (word === '(') opened = index;
    if (word !== ')' || opened < 0) return;
    const inside = outline.slice(opened + 1, index);
    const isRemark = opened > 0 && inside.length <= 16 && PLACING.remark.test(textOf(inside));
    if (isRemark) for (let each = opened; each < index; each++) remarks.add(each);
    opened = -1;
  });
  const worded = lexicon.numbered.size === 0 && mentions.some(({ kind, weak }) => kind === 'value' && !weak);
  return mentions.filter(({ kind, weak, from }) => {
    if (remarks.has(from) || (kind === 'rest' && lexicon.distinct)) return false;
    return !(kind === 'value' && weak && worded && !/^\p{L}{5}/u.test(at(outline, from)));
  });
}

/** How well two neighbouring lists go together, or 0 if they do not. */
function strengthOf(left: Group | undefined, right: Group, { outline }: Sentence, lexicon: Lexicon): number {
  if (!left || left.side === right.side) return 0;
  const [entities, values] = left.side === 'entities' ? [left, right] : [right, left];
  if (values.members.length > 1) {
    const open = outline.slice(values.from, values.to).includes('or');
    if (open || values.members.length !== entities.members.length) return 0;
  }
  const gap = outline.slice(left.to, right.from).filter(Boolean);
  const text = textOf(gap);
  if (PLACING.relation.test(text) || (lexicon.values > 2 && PLACING.negation.test(text))) return 0;
  if (values === left && PLACING.bound.test(textOf(outline.slice(Math.max(0, left.from - 2), left.from)))) return 0;
  if (values === right && PLACING.open.test(textOf(outline.slice(right.to, right.to + 4)))) return 0;
  const pause = gap.includes(';') ? GAP_COST.stop : gap.some((word) => PAUSES.has(word)) ? GAP_COST.pause : 0;
  // "The rest" settles every entity at once, so it must stand in the same clause as its value.
  if (pause > 0 && gap.length > 2 && entities.members.includes(0)) return 0;
  const cost = pause + gap.length * GAP_COST.word;
  // CSV and JSON join a name to a bare number with a comma.
  const most = values.weak && !PLACING.field.test(text) ? GAP_COST.mostIfWeak : GAP_COST.most;
  return cost < most ? GAP_COST.most - cost : 0;
}

/** Which lists to link to the one before, so that none is linked twice and the links are strongest in all. */
function bestLinks(strengths: number[]): boolean[] {
  const best: number[] = [];
  strengths.forEach((strength, index) => {
    best.push(Math.max(best[index - 1] ?? 0, (best[index - 2] ?? 0) + strength));
  });
  const linked = strengths.map(() => false);
  for (let index = strengths.length - 1; index > 0; index--) {
    if (at(best, index) > at(best, index - 1)) linked[index--] = true;
  }
  return linked;
}

function pairsOf(left: Group, right: Group, { outline }: Sentence, lexicon: Lexicon): [number, number][] {
  const [entities, values] = left.side === 'entities' ? [left.members, right.members] : [right.members, left.members];
  if (values.length > 1) return entities.map((entity, index) => [entity, at(values, index)]);
  const before = left.side === 'values' ? outline.slice(Math.max(0, left.from - 1), left.from) : [];
  const negated = PLACING.negation.test(textOf([...before, ...outline.slice(left.to, right.from)]));
  const value = negated && lexicon.values === 2 ? 3 - at(values, 0) : at(values, 0);
  const nearest = left.side === 'entities' ? entities.slice(-1) : entities.slice(0, 1);
  return (lexicon.distinct ? nearest : entities).map((entity) => [entity, value]);
}
