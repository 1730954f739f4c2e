import { at, groupBy, range } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { type Grid, gridOf } from './axes.js';
import { tokenize, wordsOf } from './tokens.js';
import { Trie } from './trie.js';
import { CALENDAR, CARDINALS, DECISIONS, FILLERS, RULE_NOUNS, stemsIn, THE_REST } from './vocabulary.js';

/** An entity or a value by its place in the puzzle, from 1, or all the entities that are not named. */
export interface Name {
  kind: 'entity' | 'value' | 'rest';
  index: number;
}

/** The names that one puzzle gives to things. */
export interface Lexicon {
  entities: number;
  values: number;
  distinct: boolean;
  rules: number;
  names: Trie<Name>;
  /** The entities in the order in which the prompt introduces them. */
  roster: number[];
  /** Where the values are numbered ("Seat 4"), each one's place by its number. */
  numbered: Map<number, number>;
  /** What such values are called: "seat". */
  noun?: string;
  grid?: Grid;
  /** The words of the prompt and the rules, less the names. */
  vocabulary: Set<string>;
  /** The stems of all the prompt's words and names, worked out on first use. */
  stems(): Set<string>;
  /** Rules by the labels that the prompt gives them. Those of one section share one. */
  labels: Trie<number[]>;
  /** The rules have no numbers in sight but their labels, so "section 3" is not the third rule. */
  sectioned: boolean;
  /** Some rules have no label either. */
  unnumbered: boolean;
  /** The rules of each document, by its name and by its title. */
  documents: Trie<number[]>;
  /** The rules of each document, or of the prompt, in the order in which they stand there. */
  places: number[][];
  /** Each rule's label. */
  labelled: (string | undefined)[];
  /** Rules by their whole text. */
  quotes: Trie<number>;
  /** The rule that has just been added, which a reply may call the new one. */
  added?: number;
}

/** How surely a form stands for its name. */
export const RANK = { given: 0, derived: 1, guessed: 2 };

export function lexiconOf(wording: Wording): Lexicon {
  const { entities, values, distinct, rules, aliases = {} } = wording;
  const names = new Trie<Name>();
  const aliasesOf = (key: string) => (Object.hasOwn(aliases, key) ? (aliases[key] ?? []) : []);
  const named = [
    ...Object.entries(entities).map(([id, text], at) =>
      entry('entity', at, text, aliasesOf(id), entityForms(id, text)),
    ),
    ...values.map((text, at) => entry('value', at, text, aliasesOf(text), valueForms(text))),
  ];
  const numbering = numberingOf(values);
  // Where values are numbered, a bare number is too common to be a name, and is read through `numbered`.
  const isName = (words: string[]) => numbering.numbered.size === 0 || !/^\d+$/.test(words.join(' '));
  for (const { name, given, derived } of named) {
    for (const words of given.filter(isName)) names.add(words, name, RANK.given);
    for (const form of derived) names.add(wordsOf(form), name, RANK.derived);
  }
  const { taken, roster } = scan(wording.prompt, names);
  for (const { name, text } of named) {
    const signs = name.kind === 'value' ? (decisionOf(text)?.signs ?? []) : [];
    const parts = partsOf(text).filter((part) => !taken.has(part));
    for (const form of [...signs, ...parts]) names.add(form.split(' '), name, RANK.guessed);
  }
  const rest: Name = { kind: 'rest', index: 0 };
  for (const form of THE_REST) names.add(form.split(' '), rest, RANK.guessed);

  const [labels, quotes] = [new Trie<number[]>(), new Trie<number>()];
  for (const [label, section] of groupBy(range(1, rules.length), (rule) => rules[rule - 1]?.label)) {
    if (label) labels.add(labelWords(label), section);
  }
  for (const [at, { text }] of rules.entries()) quotes.add(wordsOf(text.replace(/^the |[.!]$/gi, '')), at + 1);
  const files = [...groupBy(range(1, rules.length), (rule) => rules[rule - 1]?.document?.name)];
  const documents = new Trie<number[]>();
  for (const [name, held] of files) {
    const title = wordsOf(rules[at(held, 0) - 1]?.document?.title ?? '');
    const stem = wordsOf(name?.replace(/^.*\/|\.\w+$/g, '') ?? '');
    for (const words of name ? [wordsOf(name), title] : []) documents.add(words, held);
    // "Finance" stands for mail-finance.eml, but "requirements 1" not for requirements-1.md.
    const short = stem.some((word) => /^\d/.test(word)) ? [] : [stem, stem.slice(1), ...stem.map((word) => [word])];
    for (const words of short) if (words[0]) documents.add(words, held, words.length > 1 ? RANK.derived : RANK.guessed);
    for (const word of [...stem, ...title]) taken.add(word);
  }
  const byLabel = (a: number, b: number) =>
    (rules[a - 1]?.label ?? '').localeCompare(rules[b - 1]?.label ?? '', 'en', { numeric: true });
  const places = files.map(([name, held]) => (name ? held.toSorted(byLabel) : held));
  const unnumbered = rules.some(({ text }) => !isNumbered(text, wording.prompt));
  const grid = gridOf(wording, (name) => [...valueForms(name), ...partsOf(name), `${name}s`].map(wordsOf));
  const sizes = { entities: Object.keys(entities).length, values: values.length, rules: rules.length };
  const sectioned = rules.some(
    ({ label, document }, at) => document || (label && label.replace(/\D/g, '') !== `${at + 1}`),
  );
  const added = wording.asAsked?.added;
  const said = () => [wording.prompt, ...[...rules, ...named].map(({ text }) => text), ...files.map(([name]) => name)];
  let stems: Set<string> | undefined;
  return {
    ...sizes,
    distinct,
    added,
    roster,
    sectioned,
    unnumbered,
    grid,
    vocabulary: taken,
    stems: () => (stems ??= new Set(stemsIn(said().join(' ').toLowerCase()))),
    documents,
    places,
    labelled: rules.map(({ label }) => label),
    names,
    labels,
    quotes,
    ...numbering,
  };
}

/** Whether a number stands close before a rule in the prompt. */
function isNumbered(text: string, prompt: string): boolean {
  const start = prompt.indexOf(text);
  return start < 0 || /\d[^\n]{0,30}$/.test(prompt.slice(Math.max(0, start - 32), start));
}

function entry(kind: Name['kind'], at: number, text: string, aliases: readonly string[], derived: string[]) {
  const given = [text, ...aliases].map(bareWords);
  return { name: { kind, index: at + 1 }, text, given, derived: /^\d+$/.test(text) ? [] : derived };
}

function bareWords(text: string): string[] {
  return wordsOf(text.replace(/^the (?=\S)/i, ''));
}

function labelWords(label: string): string[] {
  return wordsOf(label).filter((word) => !RULE_NOUNS.has(word) && !'().'.includes(word));
}

function entityForms(id: string, text: string): string[] {
  const number = /^\p{Lu}\S*$/u.test(text) ? [] : [text.endsWith('s') ? text.slice(0, -1) : `${text}s`];
  return [...(id.length > 2 ? [id] : []), bareWords(text).join(''), ...number];
}

function valueForms(text: string): string[] {
  const lower = text.toLowerCase();
  if (CALENDAR.has(lower)) return [3, 4, 5].map((length) => lower.slice(0, length));
  const [, noun, number] = /^(\p{L}+) (\d+)$/u.exec(lower) ?? [];
  if (noun) {
    const spelt = CARDINALS.slice(Number(number) - 1, Number(number)).map((word) => `${noun} ${word}`);
    return [...['s', ' #', ' :', ' number'].map((link) => `${noun}${link} ${number}`), ...spelt];
  }
  const decision = decisionOf(lower);
  return decision || text === lower ? [lower, ...(decision?.words ?? [])].flatMap(inflections) : [];
}

const DECISION_FORMS = DECISIONS.map((decision) => ({ decision, forms: new Set(decision.words.flatMap(inflections)) }));

function decisionOf(value: string) {
  return DECISION_FORMS.find(({ forms }) => forms.has(value.toLowerCase()))?.decision;
}

/** Approve, approved, approving, approval. Forms that are no words do no harm, since no reply has them. */
function inflections(word: string): string[] {
  const root = word
    .replace(/(?:ied|y)$/, 'i')
    .replace(/(?:ed|e)$/, '')
    .replace(/(.)\1$/, '$1');
  const roots = [root, root + root.slice(-1), root.replace(/i$/, 'y')];
  const endings = ['', 'e', 's', 'es', 'ed', 'ing', 'al', 'als', 'ion'];
  return [word, `${word}s`, ...roots.flatMap((each) => endings.map((ending) => each + ending))];
}

/** The shorter ways to say a name of several words: "drill" for "rollback drill". */
function partsOf(text: string): string[] {
  const words = bareWords(text);
  if (words.length < 2) return [];
  const pairs = words.length > 2 ? [words.slice(0, 2).join(' '), words.slice(-2).join(' ')] : [];
  const single = words.filter((word) => /^\p{L}{2}/u.test(word) && !FILLERS.has(word));
  return [...single, ...single.map((word) => `${word}s`), ...pairs];
}

/** The prompt's entities in order, and the words that it uses outside names, which therefore mean something else. */
function scan(prompt: string, names: Trie<Name>): { taken: Set<string>; roster: number[] } {
  const tokens = tokenize(prompt);
  const taken = new Set<string>();
  const roster = new Set<number>();
  for (let index = 0; index < tokens.length; ) {
    const match = names.match(tokens, index);
    if (!match) taken.add(tokens[index]?.word ?? '');
    else if (match.meaning.kind === 'entity') roster.add(match.meaning.index);
    index = match?.to ?? index + 1;
  }
  return { taken, roster: [...roster] };
}

function numberingOf(values: readonly string[]): Pick<Lexicon, 'numbered' | 'noun'> {
  const parts = values.map((value) => /^(\p{L}*) ?(\d+)$/u.exec(value.toLowerCase()));
  const noun = parts[0]?.[1];
  if (!parts.every((part) => part && part[1] === noun)) return { numbered: new Map() };
  return { numbered: new Map(parts.map((part, at) => [Number(part?.[2]), at + 1])), noun };
}
