// A second opinion that shares no phrase with the rest of the reader: logistic models on word n-grams.
// scripts/train-opinion.js fits them to the labelled fixtures, and writes opinion.json.

import { readFileSync } from 'node:fs';
import { cached } from '../../core/cache.js';
import { packaged } from '../../core/package.js';
import type { Sentence } from './mentions.js';
import { wordSet } from './vocabulary.js';

/** Of a reply: does it say that the rules cannot hold, and does it deliver a plan all the same? The others are of a sentence. */
export type Question = 'conflict' | 'delivers' | 'undoesClaim' | 'undoesAnswer';

/** Of a long reply, only so many sentences at each end are weighed. The middle is working. */
const ENDS = { first: 4, last: 12 };
const STEM = 6;
const NEGATIONS = wordSet('no not never none nothing neither nor without if unless until once');
const NEGATED_WORDS = 5;

const model = cached((): { english: string; fit: Record<string, number> } & Record<Question, Record<string, string>> =>
  JSON.parse(readFileSync(packaged('src/scoring/read/opinion.json'), 'utf8')),
);

/** The file lists the n-grams under their weights. */
const weightsFor = cached((question: Question) => {
  const groups = Object.entries(model('')[question]);
  return new Map(groups.flatMap(([weight, grams]) => grams.split('|').map((gram) => [gram, Number(weight)])));
});

/** The words that the fixtures use. */
export const english = cached(() => wordSet(model('').english));

/** How much each measure of fit between a clause and a rule counts. */
export const fitWeights = () => model('').fit;

/** The chance that the answer is yes. Odds add up over sentences, so one plain sentence is enough in a reply of any length. */
export function opinionOn(question: Question, sentences: Sentence[]): number {
  const weights = weightsFor(question);
  let odds = 0;
  for (const sentence of weighed(sentences)) {
    let score = 0;
    for (const gram of gramsOf(sentence)) score += weights.get(gram) ?? 0;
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

/** The stems of a sentence, alone and in pairs, with `!` before those that a negation or a condition governs. */
export function gramsOf({ own }: Sentence): Set<string> {
  const grams = new Set(['^']);
  let [previous, governed] = ['^', 0];
  for (const word of own.trim().split(' ')) {
    const stem = word >= '0' && word < ':' ? '0' : word === '|' ? ';' : word.slice(0, STEM);
    grams.add(governed-- > 0 ? `!${stem}` : stem).add(`${previous} ${stem}`);
    if (NEGATIONS.has(word)) governed = NEGATED_WORDS;
    else if (word < 'A' || word === 'but' || word === 'so') governed = 0;
    previous = stem;
  }
  return grams;
}
