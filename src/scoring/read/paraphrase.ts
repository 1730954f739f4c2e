// Matches a clause to the rule that it puts in other words. A few measures of fit are weighed by a softmax over the
// rules, with weights that scripts/train-opinion.js fits to the fixtures.

import { at, groupBy, range, sum } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import type { Lexicon } from './lexicon.js';
import { annotate, type Place, type Sentence, sentencesIn, textOf } from './mentions.js';
import { fitWeights } from './opinion.js';
import { DEMANDS, DERIVES, EITHER_WAY, RELATIONS } from './phrases/relations.js';
import { tokenize } from './tokens.js';
import { CARDINALS, FILLERS, wordSet } from './vocabulary.js';

/** What a rule or a clause says, in a form that survives rewording. */
interface Gist {
  entities: number[];
  /** Its entities, its values, and the stems of its other words. */
  words: Set<string>;
  relations: Set<string>;
}

interface RuleGist extends Gist {
  rule: number;
  /** Its entities and values, its large numbers, and its other proper names, such as a group's. */
  names: string[];
  /** Each word's share of the rule. The rarer among the rules, the greater. */
  shares: Map<string, number>;
}

interface ParsedRule extends Gist {
  sentence: Sentence;
}

export interface Gists {
  count: number;
  /** Some rules have no number or label in sight, so a reply can only quote or reword them. */
  unnumbered: boolean;
  /** The rules stand in several documents, and a reply may cite some by their place and reword others. */
  scattered: boolean;
  /** Both are worked out on first use, since most replies need few rules or none. */
  rule(rule: number): ParsedRule;
  all(): { rules: RuleGist[]; groupsOf: Map<number, string[]> };
}

/** A rule that a sentence may be putting in other words. */
export interface Paraphrase {
  sentence: Sentence;
  rule: number;
  chance: number;
}

const BREAKS = wordSet(', ; : but while whereas yet so and because |');
const MODALS = wordSet('can may need needs should shall will go goes get gets there their those which both either');
const RELATION_PHRASES = Object.entries(RELATIONS);
const MOST = { tokens: 150, sentences: 200 };

export function gistsOf(wording: Wording, lexicon: Lexicon): Gists {
  let made: ReturnType<Gists['all']> | undefined;
  const parsed: ParsedRule[] = [];
  const rule = (number: number) => (parsed[number] ??= parse(at(wording.rules, number - 1).text, lexicon));
  return {
    rule,
    count: lexicon.rules,
    unnumbered: lexicon.unnumbered,
    scattered: lexicon.places.length > 1,
    all: () => (made ??= allGists(range(1, lexicon.rules).map(rule), wording.prompt, lexicon)),
  };
}

function parse(text: string, lexicon: Lexicon): ParsedRule {
  const segment = { tokens: tokenize(text), shape: 'prose' as const, line: 0, block: 0, start: 0, end: 0 };
  const sentence = annotate(segment, 0, lexicon);
  return { ...gistOf(sentence), sentence };
}

function allGists(rules: ParsedRule[], prompt: string, lexicon: Lexicon): ReturnType<Gists['all']> {
  const termsOf = ({ tokens, outline }: Sentence) =>
    tokens.flatMap(({ capital, word }, place) => {
      const proper = (capital && place > 0) || Number(word) > CARDINALS.length;
      return (proper || lexicon.grid?.names.match(tokens, place)) && outline[place] === word ? stemOf(word) : [];
    });
  const gists = rules.map(({ sentence, ...gist }) => {
    return { ...gist, names: [...new Set([...[...gist.words].filter(isName), ...termsOf(sentence)])] };
  });
  const uses = groupBy(
    gists.flatMap(({ words }) => [...words]),
    String,
  );
  const rarity = (word: string) => Math.log(1 + gists.length / (uses.get(word)?.length ?? 1));
  // A line of the background that has a group's name and a list of entities gives the group's members.
  const members = sentencesIn(prompt, lexicon).flatMap((sentence) => {
    const terms = sentence.quotes.length > 0 ? [] : termsOf(sentence).filter((term) => uses.has(term) && term >= 'a');
    return terms.length > 2 || !terms[0] ? [] : gistOf(sentence).entities.map((entity) => ({ entity, terms }));
  });
  const byEntity = [...groupBy(members, ({ entity }) => entity)];
  return {
    groupsOf: new Map(byEntity.map(([entity, lines]) => [entity, lines.flatMap(({ terms }) => terms)])),
    rules: gists.map((gist, index) => {
      const total = sum([...gist.words].map(rarity));
      return { ...gist, rule: index + 1, shares: new Map([...gist.words].map((word) => [word, rarity(word) / total])) };
    }),
  };
}

/** For each clause of these sentences, the chance that it rewords each rule. */
export function paraphrasesIn(sentences: Sentence[], gists: Gists): Paraphrase[] {
  const weights = fitWeights();
  return fitsIn(sentences, gists).flatMap(({ sentence, candidates }) => {
    const odds = candidates.map(({ fit }) => {
      let score = 0;
      for (const measure in fit) score += fit[measure as keyof typeof fit] * (weights[measure] ?? 0);
      return Math.exp(score);
    });
    const total = 1 + sum(odds);
    return candidates.map(({ rule }, index) => ({ sentence, rule, chance: at(odds, index) / total }));
  });
}

/** Each clause, with how it fits each rule that it has something in common with. */
export function fitsIn(all: Sentence[], gists: Gists) {
  const sentences = all.slice(-MOST.sentences).filter(({ tokens }) => tokens.length <= MOST.tokens);
  const wholes = sentences.map((sentence) => gistOf(sentence));
  const anywhere = new Set(wholes.flatMap(({ words }) => [...words]));
  return sentences.flatMap((sentence, index) => {
    const { rules, groupsOf } = gists.all();
    const whole = at(wholes, index);
    const recent = new Set(wholes.slice(Math.max(0, index - 2), index + 1).flatMap(({ words }) => [...words]));
    const groups = new Set(whole.entities.flatMap((entity) => groupsOf.get(entity) ?? []));
    const documents = sentence.citations.filter(({ form }) => form === 'document');
    const near = rules
      .filter(({ names }) => names.length === 0 || names.some((name) => recent.has(name) || groups.has(name)))
      .map((rule) => {
        const words = wordsShared(rule, whole);
        // A rule without names is known by its words.
        const named = (has: (name: string) => boolean) =>
          rule.names[0] ? rule.names.filter(has).length / rule.names.length : words;
        const [here, nearby] = [named((name) => whole.words.has(name)), named((name) => recent.has(name))];
        const [said, byGroup] = [
          named((name) => anywhere.has(name)),
          named((name) => anywhere.has(name) || groups.has(name)),
        ];
        return { rule, words, here, nearby, said, byGroup, missing: unrelated(rule, whole) };
      });
    return (near[0] ? clausesOf(sentence) : []).map((place) => {
      const clause = gistOf(sentence, place);
      const text = textOf(sentence.outline.slice(place.from, place.to));
      const own = documents.filter(({ from }) => from >= place.from && from < place.to);
      const source = own.length > 0 ? own : documents.filter(({ from }) => from < place.from).slice(-1);
      const [demands, derives] = [Number(DEMANDS.test(text)), Number(DERIVES.test(text))];
      const clauseNames = [...clause.words].filter(isName);
      const candidates = near.map(({ rule, words, here, nearby, said, byGroup, missing }) => {
        const held = source.some(({ rules }) => rules.includes(rule.rule));
        const shared = rule.names.filter((name) => clause.words.has(name)).length;
        const missed = unrelated(rule, clause);
        const fit = {
          bias: 1,
          names: Math.min(3, shared),
          noName: Number(shared === 0),
          allInClause: Number(shared === rule.names.length && shared > 1),
          otherNames: Math.min(3, clauseNames.filter((name) => !rule.words.has(name)).length),
          wordsInClause: wordsShared(rule, clause),
          wordsInSentence: words,
          nearQuote: Number(words > 0.75),
          relations: rule.relations.size - Number(rule.relations.has('turned')) - missed,
          missingRelations: missed,
          missingInSentence: missing,
          otherRelations: unrelated(clause, rule),
          denied: Number(clause.relations.has('not') !== rule.relations.has('not')),
          turnedRound: Number(isTurnedRound(rule, clause)),
          unconditional: Number(rule.relations.has('implies') && !whole.relations.has('implies')),
          demands,
          derives,
          namesInClause: rule.names[0] ? shared / rule.names.length : words,
          namesInSentence: here,
          namesNearby: nearby,
          allNearby: Number(nearby === 1),
          allAnywhere: Number(said === 1),
          allByGroup: Number(byGroup === 1),
          ownDocument: Number(held && own.length > 0),
          lastDocument: Number(held && own.length === 0),
          otherDocument: Number(source.length > 0 && !held),
        };
        return { rule: rule.rule, fit };
      });
      return { sentence, candidates };
    });
  });
}

function wordsShared({ shares }: RuleGist, { words }: Gist): number {
  let shared = 0;
  for (const word of shares.keys()) if (words.has(word)) shared += shares.get(word) ?? 0;
  return shared;
}

/** How many relations the first states and the second does not. */
function unrelated(first: Gist, second: Gist): number {
  let count = 0;
  for (const relation of first.relations) if (relation !== 'turned' && !second.relations.has(relation)) count++;
  return count;
}

function isTurnedRound(rule: Gist, clause: Gist): boolean {
  if (!rule.relations.has('before') || !clause.relations.has('before')) return false;
  const order = clause.entities.filter((entity) => rule.entities.includes(entity));
  const sameWay = rule.relations.has('turned') === clause.relations.has('turned');
  return order.length > 1 && (order[0] === rule.entities[0]) !== sameWay;
}

function clausesOf({ outline, mentions }: Sentence): Place[] {
  const clauses: Place[] = [];
  let from = 0;
  outline.forEach((word, index) => {
    if (!BREAKS.has(word)) return;
    const left = mentions.find(({ to }) => to === index);
    const right = mentions.find((each) => each.from > index && each.from <= index + 2);
    const listed = left && left.kind === right?.kind && (word === 'and' || word === ',');
    // "If A, then B" is one rule, and a source belongs to the words after it.
    const lead = outline.slice(from, index).filter(Boolean);
    if (listed || (word === ',' && lead.includes('if')) || (lead.length < 3 && lead.includes('RULE'))) return;
    clauses.push({ from, to: index });
    from = index;
  });
  return [...clauses, { from, to: outline.length }].filter((clause) => clause.to > clause.from + 1);
}

function gistOf({ mentions, outline }: Sentence, { from, to }: Place = { from: 0, to: outline.length }): Gist {
  const inside = mentions.filter((mention) => mention.from >= from && mention.to <= to && mention.kind !== 'rest');
  const entities = [...new Set(inside.filter(({ kind }) => kind === 'entity').map(({ index }) => index))];
  const text = textOf(outline.slice(from, to));
  const relations = new Set<string>();
  for (const [name, phrase] of RELATION_PHRASES) if (phrase.test(text)) relations.add(name);
  if (EITHER_WAY.test(text)) for (const way of ['before', 'after', 'directly']) relations.delete(way);
  // "A after B" is "B before A", and "not the same" is "different".
  if (relations.delete('after')) relations.add('before').add('turned');
  if (relations.has('not') && relations.delete('same')) relations.add('different').delete('not');
  const words = outline
    .slice(from, to)
    .filter((word) => /^[a-z\d]/.test(word) && !FILLERS.has(word) && !MODALS.has(word));
  const names = inside.map(({ kind, index }) => `#${kind}${index}`);
  return { entities, relations, words: new Set([...names, ...words.map(stemOf)]) };
}

function isName(word: string): boolean {
  return word.startsWith('#');
}

function stemOf(word: string): string {
  const number = CARDINALS.indexOf(word) + 1;
  return number > 0 ? String(number) : word.replace(/(?<=\D{3})(?:ing|e?d|e?s|e)$/, '');
}
