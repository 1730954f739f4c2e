import { at, groupBy } from '../../core/lists.js';
import { gridsIn } from './grid.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import { isSequence, type Pairing, type Placement, pairUp, type Statement, sequencesIn } from './pairs.js';
import { PLACING } from './phrases/placing.js';
import { readTable } from './tables.js';

/** What earlier lines leave open for the lines under them. */
interface Carry {
  /** "Approved:" above a list. */
  heading?: number;
  /** A row of values above a row of entities. */
  values: number[];
  /** Entities that wait for their values, or for the rest of their sequence. */
  entities: number[];
}

const MOST_OTHER_WORDS = 5;

export function statementsOf(sentences: Sentence[], lexicon: Lexicon): Statement[] {
  const statements = lexicon.grid ? gridsIn(sentences, lexicon.grid) : [];
  const gridded = new Set(statements.flatMap(({ first, last }) => sentences.slice(first.index, last.index + 1)));
  const rest = sentences.filter((sentence) => !gridded.has(sentence));
  const carry: Carry = { values: [], entities: [] };
  for (const block of groupBy(rest, (sentence) => sentence.block).values()) {
    const [first, last] = [at(block, 0), at(block, block.length - 1)];
    const answers = first.shape === 'row' ? readTable(block, lexicon) : [];
    for (const placements of answers) statements.push({ first, last, placements, terse: true });
    if (answers.length > 0) continue;
    const recites = isRecital(block, lexicon);
    for (const sentence of block) {
      const terse = isTerse(sentence);
      const recited = recites && sentence.quotes.length > 0;
      const placements = recited ? [] : placementsOf(sentence, terse, carry, sentences[sentence.index - 1], lexicon);
      statements.push({ first: sentence, last: sentence, placements, terse });
    }
  }
  return statements.sort((a, b) => a.first.index - b.first.index);
}

/** A line of an answer may happen to be a rule's very words, but an answer has only one line for each entity. */
function isRecital(block: Sentence[], { entities }: Lexicon): boolean {
  return block.filter(({ quotes }) => quotes.length > 0).length > entities;
}

function isTerse({ outline, mentions }: Sentence): boolean {
  const others = outline.filter((word) => word >= 'a' && word < '{' && word !== 'and' && word !== 'the');
  return others.length <= MOST_OTHER_WORDS + mentions.length / 2;
}

function placementsOf(
  sentence: Sentence,
  terse: boolean,
  carry: Carry,
  before: Sentence | undefined,
  lexicon: Lexicon,
) {
  const listed = terse || sentence.shape === 'item';
  if (!listed) Object.assign(carry, { heading: undefined, values: [], entities: [] });
  if (sentence.mentions.length === 0 && sentence.shape !== 'item' && PLACING.label.test(sentence.text)) {
    Object.assign(carry, { heading: undefined, entities: [] });
  }
  if (sentence.mentions.length === 0) return [];
  const pairing = pairUp(sentence, lexicon);
  const sequences = pairing.placements.length < lexicon.entities ? sequencesIn(sentence, lexicon) : [];
  if (sequences.length > 0 && carry.values.length !== lexicon.values) {
    return sequences.flatMap((chain) => inOrder(chain, `${before?.text ?? ''}${sentence.text}`, lexicon));
  }
  if (PLACING.tickedRule.test(sentence.text) && pairing.placements.length < lexicon.entities) return [];
  if (pairing.placements.length === 0) return listed ? withCarry(sentence, pairing, carry, lexicon) : [];
  Object.assign(carry, { values: [], entities: [] });
  if (sentence.shape !== 'item') carry.heading = undefined;
  return lexicon.values === 2 ? withExceptions(sentence, pairing, carry) : pairing.placements;
}

/** A list in the prompt's own order is an echo of the prompt, unless it is called the answer. */
function inOrder(chain: number[], context: string, { roster }: Lexicon): Placement[] {
  if (chain.join() === roster.join() && !PLACING.answered.test(context)) return [];
  if (PLACING.roster.test(context) && !PLACING.ordered.test(context)) return [];
  const ordered = PLACING.reversed.test(context) ? chain.toReversed() : chain;
  return ordered.map((entity, index) => ({ entity, value: index + 1, leads: true }));
}

/** With two values, "all are approved except X" and "only X is approved" each settle every entity. */
function withExceptions({ text }: Sentence, { placements, entities }: Pairing, carry: Carry): Placement[] {
  const { entity, value } = at(placements, 0);
  if (entity === 0 && PLACING.except.test(text)) {
    carry.heading = 3 - value;
    return [...placements, ...entities.map((each) => ({ entity: each, value: 3 - value, leads: true }))];
  }
  const only = PLACING.only.test(text) && placements.every((each) => each.value === value && each.entity > 0);
  return only ? [...placements, { entity: 0, value: 3 - value, leads: true }] : placements;
}

/** Reads a line that has entities or values, but not both, with the help of the lines above it. */
function withCarry(sentence: Sentence, { entities, values }: Pairing, carry: Carry, lexicon: Lexicon): Placement[] {
  const zip = (named: number[], given: number[]) => {
    Object.assign(carry, { values: [], entities: [] });
    return named.map((entity, index) => ({ entity, value: at(given, index), leads: true }));
  };
  if (entities.length === 0 && values.length > 0) {
    if (carry.entities.length === values.length) return zip(carry.entities, values);
    const heads = values.length === 1 && !PLACING.negation.test(sentence.text) && !PLACING.sentence.test(sentence.text);
    Object.assign(carry, { heading: heads ? values[0] : undefined, values, entities: [] });
    return [];
  }
  if (entities.length === 0 || PLACING.notListed.test(sentence.text)) return [];
  if (entities.length > 1 && carry.values.length === entities.length) return zip(entities, carry.values);
  const { heading } = carry;
  if (heading && !PLACING.otherLabel.test(sentence.text)) {
    if (lexicon.distinct) carry.heading = undefined;
    const named = PLACING.explained.test(sentence.text) ? entities.slice(0, 1) : entities;
    return named.map((entity) => ({ entity, value: heading, leads: true }));
  }
  const numbered = lexicon.distinct && entities.length === 1 && lexicon.numbered.get(sentence.marker ?? -1);
  if (numbered) return zip(entities, [numbered]);
  if (entities.length > 1 || carry.entities.length >= lexicon.entities) carry.entities = entities;
  else carry.entities.push(at(entities, 0));
  return isSequence(carry.entities, lexicon) && entities.length === 1
    ? inOrder(carry.entities.splice(0), '', lexicon)
    : [];
}
