import { at, groupBy } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import type { Lexicon } from './lexicon.js';
import { annotate, type Place, type Sentence, textOf } from './mentions.js';
import { DEMANDS, EITHER_WAY, PRONOUN, RELATIONS, REMARK, THERE } from './phrases/relations.js';
import { tokenize } from './tokens.js';
import { CARDINALS, FILLERS } from './vocabulary.js';

/** What a rule or a clause says, in a form that survives rewording. */
interface Gist {
  entities: number[];
  values: number[];
  relations: Set<string>;
  words: Set<string>;
  /** It reports what is asked for, and does not merely name things. */
  demands: boolean;
}

interface RuleGist extends Gist {
  rule: number;
  /** Its large numbers, and its proper names that are no entity or value, such as a group's. */
  terms: string[];
  /** The figures that it writes in digits. */
  amount: string[];
}

/** The rules of a puzzle in order, and by the first entity that each names (0 if none). */
export interface Gists {
  count: number;
  rules: RuleGist[];
  byEntity: Map<number, RuleGist[]>;
}

const BREAKS = new Set([',', ';', ':', 'but', 'while', 'whereas', 'yet', 'so', 'and', 'because', '|']);
/** The share of its words that a rule about a class, which names under two things, must have in a paraphrase. */
const LEAST_OVERLAP = 0.6;
const LOOSE_FIT = 0.5;
const MOST_TOKENS = 150;

/** Worked out on first use, since a reply that only gives a solution needs none. */
export function gistsOf(wording: Wording, lexicon: Lexicon): Gists {
  let gists: Omit<Gists, 'count'> | undefined;
  const all = () => {
    gists ??= allGists(wording, lexicon);
    return gists;
  };
  return {
    count: wording.rules.length,
    get rules() {
      return all().rules;
    },
    get byEntity() {
      return all().byEntity;
    },
  };
}

function allGists({ rules }: Wording, lexicon: Lexicon): Omit<Gists, 'count'> {
  const gists = rules.map(({ text }, index) => {
    const tokens = tokenize(text);
    const sentence = annotate({ tokens, shape: 'prose', line: 0, block: 0, start: 0, end: 0 }, 0, lexicon);
    const terms = tokens.filter(
      ({ capital, word }, place) =>
        place > 0 && (capital || Number(word) > CARDINALS.length) && sentence.outline[place] === word,
    );
    return {
      ...gistOf(sentence, { from: 0, to: tokens.length }),
      rule: index + 1,
      amount: sentence.outline.filter((word) => /^\d/.test(word)),
      terms: [...new Set(terms.map(({ word }) => stemOf(word)))],
    };
  });
  return { rules: gists, byEntity: groupBy(gists, ({ entities }) => entities[0] ?? 0) };
}

/** The rules that a sentence puts in other words. `topics` are the entities of the last sentences, which "it" may mean. */
export function paraphrasedIn(whole: Sentence, gists: Gists, topics: number[][]): number[] {
  if (whole.tokens.length > MOST_TOKENS) return [];
  const sentence = withoutRemarks(whole);
  const clauses = clausesOf(sentence);
  const found: number[] = [];
  let subject = topics.at(-1) ?? [];
  let place: number[] = [];
  for (let index = 0; index < clauses.length; index++) {
    const clause = at(clauses, index);
    const own = gistOf(sentence, clause);
    const next = clauses[index + 1];
    // "If A, then B" is one rule in two clauses.
    const joined = next && own.relations.has('implies') && own.entities.length < 2;
    const gist = joined ? gistOf(sentence, { from: clause.from, to: next.to }) : own;
    const text = textOf(sentence.outline.slice(clause.from, clause.to));
    if (own.values.length > 0) place = own.values;
    else if (THERE.test(text)) gist.values = place;
    const relates = gist.entities.length + gist.values.length + gist.relations.size > 0 || PRONOUN.test(text);
    const rule =
      bestFit(gist, gists) ??
      (relates ? bestFit(withSubject(gist, subject), gists) : undefined) ??
      (PRONOUN.test(text) ? withObject(gist, [...new Set(topics.flat())], gists) : undefined);
    found.push(...(rule ? [rule] : eachOf(gist, gists)));
    if (rule && joined) index++;
    if (own.entities.length > 1 || (own.entities.length > 0 && startsWithName(sentence, clause)))
      subject = own.entities;
  }
  return [...found, ...limitsIn(sentence, gists)];
}

/** "Every Moorhen stall, which includes the dairy, is left of the bakery" is one clause. */
function withoutRemarks(sentence: Sentence): Sentence {
  const commas = sentence.outline.flatMap((word, index) => (word === ',' ? index : []));
  const remarks = commas
    .slice(1)
    .map((to, index) => ({ from: at(commas, index), to }))
    .filter(
      ({ from, to }) =>
        REMARK.test(textOf(sentence.outline.slice(from + 1, to))) && !BREAKS.has(sentence.outline[to + 1] ?? ''),
    );
  const inside = (place: number) => remarks.some(({ from, to }) => place >= from && place <= to);
  const outline = sentence.outline.map((word, index) => (inside(index) ? '' : word));
  return { ...sentence, outline, mentions: sentence.mentions.filter(({ from }) => !inside(from)) };
}

/** The "him" of "Bo sits right before him" may be anyone who was just named, if only one of them fits a rule. */
function withObject(gist: Gist, topic: number[], gists: Gists): number | undefined {
  if (gist.entities.length !== 1) return undefined;
  const others = topic.filter((entity) => !gist.entities.includes(entity));
  const rules = others.flatMap((entity) => bestFit({ ...gist, entities: [...gist.entities, entity] }, gists) ?? []);
  return rules.length === 1 ? rules[0] : undefined;
}

/** A limit is known by its amount and its place, however the sentence turns: "nothing fits under Draco's 24 GB cap". */
function limitsIn(sentence: Sentence, gists: Gists): number[] {
  if (!RELATIONS.atMost.test(textOf(sentence.outline))) return [];
  const { values, words } = gistOf(sentence, { from: 0, to: sentence.outline.length });
  const limits = gists.rules.filter(
    (rule) =>
      rule.amount.length > 0 &&
      rule.relations.has('atMost') &&
      rule.amount.every((part) => words.has(part)) &&
      rule.values.length > 0 &&
      rule.values.every((value) => values.includes(value)),
  );
  return limits.length === 1 ? [at(limits, 0).rule] : [];
}

/** "Both A and B must be on Monday" is two rules, or none. */
function eachOf(gist: Gist, gists: Gists): number[] {
  if (gist.entities.length !== 2 || !gist.words.has('both')) return [];
  const rules = gist.entities.flatMap((entity) => bestFit({ ...gist, entities: [entity] }, gists) ?? []);
  return rules.length === 2 ? rules : [];
}

/** "Amara: even seat; not beside Bo" leaves out the subject of all but its first clause. */
function withSubject(gist: Gist, subject: number[]): Gist {
  const missing = subject.slice(0, Math.max(0, 2 - gist.entities.length));
  return { ...gist, entities: [...new Set([...missing, ...gist.entities])] };
}

function startsWithName({ mentions, outline }: Sentence, { from, to }: Place): boolean {
  const first = mentions.find((mention) => mention.kind === 'entity' && mention.from >= from);
  const lead = textOf(outline.slice(from, first?.from ?? to));
  return !RELATIONS.beside.test(lead) && !RELATIONS.before.test(lead) && !RELATIONS.after.test(lead);
}

function clausesOf({ outline, mentions }: Sentence): Place[] {
  const clauses: Place[] = [];
  let from = 0;
  outline.forEach((word, index) => {
    if (!BREAKS.has(word)) return;
    const left = mentions.find(({ to }) => to === index);
    const right = mentions.find((each) => each.from > index && each.from <= index + 2);
    const listed = left && left.kind === right?.kind && (word === 'and' || (word === ',' && left.kind === 'value'));
    const lead = textOf(outline.slice(from, index));
    if (listed && !(left.kind === 'entity' && (RELATIONS.before.test(lead) || RELATIONS.after.test(lead)))) return;
    clauses.push({ from, to: index });
    from = index + 1;
  });
  return [...clauses, { from, to: outline.length }].filter((clause) => clause.to > clause.from);
}

function gistOf({ mentions, outline }: Sentence, { from, to }: Place): Gist {
  const inside = mentions.filter((mention) => mention.from >= from && mention.to <= to);
  const named = (kind: string) => [...new Set(inside.filter((each) => each.kind === kind).map(({ index }) => index))];
  const entities = named('entity');
  const text = textOf(outline.slice(from, to));
  const relations = new Set(Object.entries(RELATIONS).flatMap(([name, phrase]) => (phrase.test(text) ? [name] : [])));
  if (EITHER_WAY.test(text)) for (const way of ['before', 'after', 'directly']) relations.delete(way);
  // "A after B" is "B before A", and "not the same" is "different".
  if (relations.delete('after')) relations.add('before').add('turned');
  if (relations.has('same') && relations.has('not')) {
    relations.delete('same');
    relations.delete('not');
    relations.add('different');
  }
  const words = outline
    .slice(from, to)
    .filter((word) => /^[a-z\d]/.test(word) && !FILLERS.has(word))
    .map(stemOf);
  return { entities, values: named('value'), relations, words: new Set(words), demands: DEMANDS.test(text) };
}

function stemOf(word: string): string {
  return CARDINALS.includes(word) ? String(CARDINALS.indexOf(word) + 1) : word.replace(/s$/, '');
}

/** The one rule that fits better than every other. */
function bestFit(clause: Gist, { byEntity }: Gists): number | undefined {
  const fits = [0, ...clause.entities]
    .flatMap((entity) => byEntity.get(entity) ?? [])
    .map((rule) => ({ rule: rule.rule, fit: fitOf(rule, clause) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  return fits[0] && fits[0].fit !== fits[1]?.fit ? fits[0].rule : undefined;
}

/** How well a clause fits a rule: 0 if it says something else, under 1 if it has the names but not the relation. */
function fitOf(rule: RuleGist, clause: Gist): number {
  if (!rule.entities.every((entity) => clause.entities.includes(entity))) return 0;
  const sharedValues = rule.values.filter((value) => clause.values.includes(value)).length;
  const terms = rule.terms.filter((term) => clause.words.has(term)).length;
  if (rule.terms.length > 0 && terms === 0) return 0;
  // "Exactly one is approved" needs no word of approval, once the relation is there. Nor do two classes compared.
  const implied = rule.relations.has('different') || (rule.relations.has('more') && terms > 1);
  if ((sharedValues < rule.values.length && !implied) || opposes(rule, clause)) return 0;
  const anchors = rule.entities.length + rule.values.length + Math.min(1, terms);
  const relations = [...rule.relations].filter((relation) => relation !== 'turned');
  if (!relations.every((relation) => clause.relations.has(relation))) {
    // Words that the reader does not know may state the relation, unless known ones state another.
    const other = [...clause.relations].some((relation) => !rule.relations.has(relation));
    const sameNames = clause.entities.length === rule.entities.length && clause.values.length === sharedValues;
    return anchors > 1 && sameNames && !other && !rule.relations.has('implies') && clause.demands ? LOOSE_FIT : 0;
  }
  const overlap = [...rule.words].filter((word) => clause.words.has(word)).length / Math.max(1, rule.words.size);
  const parity = rule.relations.has('even') || rule.relations.has('odd');
  const thin = (anchors < 2 && !(parity && anchors > 0)) || (relations.length === 0 && rule.values.length === 0);
  return thin && overlap < LEAST_OVERLAP ? 0 : anchors + relations.length + overlap;
}

/** Whether a clause has a rule's names, but denies it or turns it round. */
function opposes(rule: Gist, clause: Gist): boolean {
  if (clause.relations.has('not') !== rule.relations.has('not')) return true;
  const order = clause.entities.filter((entity) => rule.entities.includes(entity));
  const sameOrder = order[0] === rule.entities[0];
  const sameWay = rule.relations.has('turned') === clause.relations.has('turned');
  const ordered = order.length > 1 && rule.relations.has('before') && clause.relations.has('before');
  if (ordered && sameOrder !== sameWay) return true;
  return rule.relations.has('implies') && (!sameOrder || clause.values.some((value) => !rule.values.includes(value)));
}
