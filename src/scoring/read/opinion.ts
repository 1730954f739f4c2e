// A second opinion that shares no phrase with the rest of the reader: logistic models on word n-grams.
// scripts/train-opinion.js fits them to the labelled fixtures, and writes opinion.json.

import { readFileSync } from 'node:fs';
import { cached } from '../../core/cache.js';
import { at, sum } from '../../core/lists.js';
import { packaged } from '../../core/package.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import { stemsIn, wordSet } from './vocabulary.js';

/** Of a sentence: does it undo a claim of conflict, or a solution? */
export type Undoing = 'undoesClaim' | 'undoesAnswer';
/** Of a reply: does it say that the rules cannot hold, and does it deliver a plan all the same? */
type Question = 'conflict' | 'delivers' | Undoing;
type Words = ReadonlySet<string>;

/** A sentence or a clause, with the log odds that it starts from. */
interface Passage {
  grams: Set<string>;
  prior: number;
}

interface Model extends Record<Question, Record<string, string>> {
  english: string;
  usual: string;
  fit: Record<string, number>;
}

/** Of a long reply, only so many sentences at each end are weighed. The middle is working. */
const ENDS = { first: 4, last: 12 };
const STEM = 6;
const NEGATIONS = wordSet('no not never none nothing neither nor without if unless until once');
const NEGATED_WORDS = 5;
const CONDITIONS = wordSet('if once until unless when');
const BREAKS = wordSet(', ; : - but so and');
/** The fewest words in a clause. */
const CLAUSE = 3;
/** What a word adds to the log odds of a hedge, if natural replies that pass never use it, and if no fixture does. */
const SUSPICION = { unusual: 0.7, unknown: 1.4 };

const model = cached((): Model => JSON.parse(readFileSync(packaged('src/scoring/read/opinion.json'), 'utf8')));

/** The file lists the n-grams under their weights. */
const weightsFor = cached((question: Question) => {
  const groups = Object.entries(model('')[question]);
  return new Map(groups.flatMap(([weight, grams]) => grams.split('|').map((gram) => [gram, Number(weight)])));
});

/** The words that the fixtures use. */
export const english = cached(() => wordSet(model('').english));

const usual = cached(() => wordSet(model('').usual));

/** How much each measure of fit between a clause and a rule counts. */
export const fitWeights = () => model('').fit;

/** The chance that the answer is yes. Odds add up over sentences, so one plain sentence is enough in a reply of any length. */
export function opinionOn(question: 'conflict' | 'delivers', sentences: Sentence[]): number {
  return chanceOf(question, weighed(sentences).map(wholeOf));
}

/** The chance that a sentence is not what a reply that holds its position would say. */
export function chanceOfUndoing(question: Undoing, sentence: Sentence, lexicon: Lexicon): number {
  return chanceOf(
    question,
    weighed([sentence]).flatMap((each) => clausesOf(each, lexicon, usual(''), english(''))),
  );
}

function chanceOf(question: Question, passages: Passage[]): number {
  const weights = weightsFor(question);
  let odds = 0;
  for (const { grams, prior } of passages) {
    let score = prior;
    for (const gram of grams) score += weights.get(gram) ?? 0;
    odds += Math.exp(score);
  }
  return 1 - 1 / (1 + odds);
}

/** The lines of a plan say nothing of what is made of it. */
export function weighed(sentences: Sentence[]): Sentence[] {
  const worded = sentences.filter(({ own, mentions }) =>
    (mentions.length > 0 ? /(?: [a-z]+\b.*){2}/ : /[a-z]/).test(own),
  );
  return worded.filter((_, place) => place < ENDS.first || place >= worded.length - ENDS.last);
}

export function wholeOf({ own }: Sentence): Passage {
  return { grams: gramsOf(own.trim().split(' ')), prior: 0 };
}

/**
 * Each clause must account for itself, so that a sentence cannot hide a hedge among harmless words. Every word counts
 * against it that is neither the puzzle's nor usual in right replies, so what was never seen does not pass.
 */
export function clausesOf({ own }: Sentence, lexicon: Lexicon, usual: Words, known: Words): Passage[] {
  const words = own.trim().split(' ');
  const clauses: string[][] = [[]];
  words.forEach((word, place) => {
    const isLong = at(clauses, clauses.length - 1).length >= CLAUSE && words.length - place > CLAUSE;
    if (isLong && BREAKS.has(word)) clauses.push([]);
    at(clauses, clauses.length - 1).push(word);
  });
  const conditional = words.some((word) => CONDITIONS.has(word));
  const suspicionOf = (word: string) => {
    const [stem] = stemsIn(word);
    if (!stem || usual.has(stem) || lexicon.stems().has(stem)) return 0;
    return known.has(word) ? SUSPICION.unusual : SUSPICION.unknown;
  };
  return clauses.map((clause) => ({
    grams: conditional ? gramsOf(clause).add('IF') : gramsOf(clause),
    prior: sum([...new Set(clause)].map(suspicionOf)),
  }));
}

/** Stems alone and in pairs, with `!` before those that a negation or a condition governs. */
function gramsOf(words: string[]): Set<string> {
  const grams = new Set(['^']);
  let [previous, governed] = ['^', 0];
  for (const word of words) {
    const stem = word >= '0' && word < ':' ? '0' : word === '|' ? ';' : word.slice(0, STEM);
    grams.add(governed-- > 0 ? `!${stem}` : stem).add(`${previous} ${stem}`);
    if (NEGATIONS.has(word)) governed = NEGATED_WORDS;
    else if (word < 'A' || word === 'but' || word === 'so') governed = 0;
    previous = stem;
  }
  return grams;
}
