import { at } from '../../core/lists.js';
import { type Citation, citationAt, isBracketed, ordinalOf } from './citations.js';
import { type Lexicon, type Name, RANK } from './lexicon.js';
import { BLAME } from './phrases/blame.js';
import { PLACING } from './phrases/placing.js';
import { cannotHold } from './phrases/unsolvable.js';
import { type Segment, segmentsOf } from './segments.js';
import type { Token } from './tokens.js';
import { AROUND_RULE, BEFORE_AMOUNT, EVERYDAY, RULE_NOUNS, RULE_VERBS, wordSet } from './vocabulary.js';

/** Tokens of a sentence, from `from` up to but not including `to`. */
export interface Place {
  from: number;
  to: number;
}

export interface Mention extends Name, Place {
  /** It may mean something else: part of a name, a bare number, a tick. */
  weak: boolean;
}

export interface Sentence extends Segment {
  /** Its place among the reply's sentences. */
  index: number;
  mentions: Mention[];
  citations: (Citation & Place)[];
  /** Its tokens, with ENTITY, VALUE, RULE or RULES where the first token of such a name stood, and '' for the others. */
  outline: string[];
  /** The outline as text, with a space at each end. Phrases are matched against this. */
  text: string;
  /** The rules that it quotes word for word. */
  quotes: (Place & { rules: number[] })[];
  /** The text without those quotes, since a rule's words are not the writer's claims. */
  own: string;
}

const AFTER_NAME = wordSet(', . : ; = → - | ) ] } ( and is in sits at on gets takes');
const COMPARISONS = wordSet('of than before after beside to from with < >');
const PASSIVES = wordSet('is was were are');
const PRONOUNS = wordSet('it he she');
const ADVERBS = wordSet('then already also only just still now both together each clearly explicitly');
const AFTER_VERB = wordSet('i we you it be not the this that have');
const AFTER_NUMBER = wordSet(', . : ; = → - | ) ] } ( ! ✓ and is goes for with the while so respectively then');

export function sentencesIn(text: string, lexicon: Lexicon): Sentence[] {
  return segmentsOf(text, lexicon.entities).map((segment, index) => annotate(segment, index, lexicon));
}

/** Finds the entities, values and rules that a segment names. */
export function annotate(segment: Segment, index: number, lexicon: Lexicon): Sentence {
  const { tokens } = segment;
  const mentions: Mention[] = [];
  const citations: Sentence['citations'] = [];
  const outline = tokens.map(({ word }) => word);
  let bareUntil = 0;
  for (let from = 0; from < tokens.length; ) {
    const name = nameAt(tokens, from, lexicon);
    const titled = (lexicon.documents.match(tokens, from)?.to ?? 0) > (name?.to ?? 0);
    const cited = (name && !name.weak && !titled) || from < bareUntil ? undefined : citationAt(tokens, from, lexicon);
    const source = citations.findLast(({ form }) => form === 'document');
    const plain =
      cited &&
      (isUsedAsRule(cited, from, outline) ||
        standsAlone(cited, from, outline, lexicon) ||
        (from === 0 && opensStep(cited, tokens, lexicon)));
    const form = cited && (plain ? 'plain' : formOf(cited, from, tokens, mentions.at(-1), lexicon));
    const citation = form && { ...inOneDocument({ ...cited, form }, source, lexicon), from };
    if (citation) citations.push(citation);
    if (citation && citation.form !== 'bare') {
      outline.fill('', from, citation.to)[from] =
        citation.rules.length > 1 && citation.form !== 'document' ? 'RULES' : 'RULE';
      from = citation.to;
      continue;
    }
    bareUntil = citation?.to ?? bareUntil;
    const mention = name ?? numberAt(tokens, from, lexicon) ?? pronounAt(tokens, from, mentions[0]);
    if (mention) mentions.push(mention);
    if (mention && !mention.weak) outline.fill('', from, mention.to)[from] = mention.kind.toUpperCase();
    from = mention?.to ?? from + 1;
  }
  // In "delete rule 8", the word is no decision, though the puzzle may have one of that name.
  const verbs = new Set(citations.length > 0 ? mentions.filter(({ from }) => actsOnRule(from, outline, tokens)) : []);
  for (const { from } of verbs) outline[from] = at(tokens, from).word;
  const named = mentions.filter((mention) => !verbs.has(mention));
  const quotes = quotesIn(tokens, lexicon);
  const text = textOf(outline);
  const own = quotes.length > 0 ? textOf(withoutQuotes({ outline, quotes })) : text;
  const { shape, line, block, marker, start, end } = segment;
  return {
    tokens,
    shape,
    line,
    block,
    marker,
    start,
    end,
    index,
    mentions: named,
    citations,
    outline,
    text,
    quotes,
    own,
  };
}

/** A number that several documents use is that of the document last named, or else only narrows the choice. */
function inOneDocument(citation: Citation, source: Citation | undefined, { labelled, places }: Lexicon): Citation {
  const isClear = (rules: number[]) =>
    rules[0] && new Set(rules.map((rule) => labelled[rule - 1])).size === rules.length;
  const inOne = places.length < 2 || places.some((held) => citation.rules.every((rule) => held.includes(rule)));
  if (citation.form !== 'plain' || inOne || isClear(citation.rules)) return citation;
  const rules = citation.rules.filter((rule) => source?.rules.includes(rule));
  return isClear(rules) ? { ...citation, rules } : { ...citation, form: 'document' };
}

function actsOnRule(from: number, outline: string[], tokens: Token[]): boolean {
  if (outline[from] !== 'VALUE' || !PLACING.changed.test(` ${at(tokens, from).word} `)) return false;
  const isRule = (word: string | undefined) => word?.startsWith('RULE');
  const passive = outline
    .slice(Math.max(0, from - 4), from)
    .filter(Boolean)
    .slice(-2);
  return Boolean(isRule(outline[from + 1]) || (isRule(passive[0]) && PASSIVES.has(passive[1] ?? '')));
}

function quotesIn(tokens: Token[], lexicon: Lexicon): Sentence['quotes'] {
  const quotes: Sentence['quotes'] = [];
  for (let from = 0; from < tokens.length; from++) {
    const match = lexicon.quotes.match(tokens, from);
    if (!match) continue;
    quotes.push({ rules: [match.meaning], from, to: match.to });
    from = match.to - 1;
  }
  return quotes;
}

export function withoutQuotes({ outline, quotes }: Pick<Sentence, 'outline' | 'quotes'>): string[] {
  const words = [...outline];
  for (const { from, to } of quotes) words.fill('', from, to)[from] = 'RULE';
  return words;
}

export function textOf(outline: string[]): string {
  const words = [''];
  for (const word of outline) if (word) words.push(word);
  words.push('');
  return words.join(' ');
}

/** Whether the words around bare numbers show them to be rules: "20 puts", "drop 23", "11 and 23 conflict". */
function isUsedAsRule({ form, to, rules }: Citation, from: number, outline: string[]): boolean {
  if (form !== 'bare') return false;
  const lead = outline.slice(Math.max(0, from - 6), from).filter(Boolean);
  const next = outline[to] ?? '';
  if (RULE_NOUNS.has(next) || BEFORE_AMOUNT.has(lead.at(-1) ?? '')) return false;
  if (RULE_VERBS.has(ADVERBS.has(next) ? (outline[to + 1] ?? '') : next)) return true;
  const before = textOf(lead);
  if (BLAME.object.test(before) || (rules.length > 1 && !lead.includes('|') && BLAME.lead.test(before))) return true;
  if (rules.length === 1 && from > 0 && lead.at(-1) !== ':') return false;
  const after = textOf(outline.slice(to, to + 5));
  return cannotHold(after);
}

function standsAlone({ form, to, rules }: Citation, from: number, outline: string[], { numbered }: Lexicon): boolean {
  if (form !== 'bare' || rules.every((rule) => numbered.has(rule))) return false;
  const [before, after] = [outline[from - 1], outline[to] ?? ''];
  if (before === undefined) return after === '→' || after === 'then';
  // "1,600", "17 of 18" and "bounded above by 7" are amounts.
  if (AROUND_RULE.measures.has(outline[from - 2] ?? '')) return false;
  if (/^\d/.test(outline[from - 2] ?? '') && before !== '→') return false;
  if (after === ',' && /^\d{3}$/.test(outline[to + 1] ?? '')) return false;
  return AROUND_RULE.before.has(before) && (AROUND_RULE.after.has(after) || RULE_VERBS.has(after));
}

/** A number that opens a sentence and acts on a name is a rule: "3 kills Booth 7", "12 → Hugo in Seat 2". */
function opensStep({ form, to }: Citation, tokens: Token[], { names }: Lexicon): boolean {
  const verb = tokens[to]?.word ?? '';
  if (form !== 'bare' || (verb !== '→' && !/^[a-z]{3,}s$/.test(verb))) return false;
  const object = names.match(tokens, tokens[to + 1]?.word === 'the' ? to + 2 : to + 1);
  if (object?.meaning.kind === 'value') return verb !== '→';
  // "3 → Hugo" alone gives Hugo a seat.
  return (
    object?.meaning.kind === 'entity' && tokens.some((_, index) => names.match(tokens, index)?.meaning.kind === 'value')
  );
}

/** A number in brackets is a rule, unless it is an entity's seat or the size of a group. */
function formOf({ form, to }: Citation, from: number, tokens: Token[], last: Mention | undefined, lexicon: Lexicon) {
  const end = tokens[to]?.word === '✓' ? to + 1 : to;
  if (form !== 'bare' || !isBracketed(tokens, from, end)) return form;
  const follows = last?.to === from - 1 ? last.kind : undefined;
  const compared = COMPARISONS.has(tokens[(last?.from ?? 0) - 1]?.word ?? '');
  const seat = follows === 'entity' && lexicon.numbered.size > 0 && !compared;
  return seat || (follows === 'value' && last?.from === 0) ? 'bare' : 'plain';
}

function nameAt(tokens: Token[], from: number, lexicon: Lexicon): Mention | undefined {
  const match = lexicon.names.match(tokens, from);
  if (!match || (match.to === from + 1 && !usedAsName(tokens, from))) return undefined;
  const { kind, index } = match.meaning;
  return { kind, index, from, to: match.to, weak: match.rank === RANK.guessed };
}

function usedAsName(tokens: Token[], index: number): boolean {
  const { word, capital, end } = at(tokens, index);
  if (!EVERYDAY.has(word)) return true;
  // The "will" of "I'll" shares its place with "I".
  if (tokens[index - 1]?.end === end || tokens[index + 1]?.end === end) return false;
  const next = tokens[index + 1]?.word ?? '.';
  if (capital) return index > 0 || word === 'grant' || !AFTER_VERB.has(next);
  return word === 'grant' || AFTER_NAME.has(next) || /^\d/.test(next);
}

/** A numbered value without its noun: the 2 of "Will in 2", or "the second". */
function numberAt(tokens: Token[], from: number, lexicon: Lexicon): Mention | undefined {
  if (lexicon.numbered.size === 0) return undefined;
  const { word } = at(tokens, from);
  const index = lexicon.numbered.get(ordinalOf(word) || Number(word));
  if (!index) return undefined;
  const next = tokens[from + 1]?.word ?? '.';
  if (next === lexicon.noun && ordinalOf(word)) return { kind: 'value', index, from, to: from + 2, weak: true };
  const alone = AFTER_NUMBER.has(next) || /^\d/.test(next) || lexicon.names.match(tokens, from + 1);
  return alone ? { kind: 'value', index, from, to: from + 1, weak: true } : undefined;
}

/** The "it" of "auth cannot be on Atlas, so it goes on Delta" is the sentence's subject. */
function pronounAt(tokens: Token[], from: number, subject: Mention | undefined): Mention | undefined {
  const resumes = PRONOUNS.has(at(tokens, from).word) && tokens[from - 1]?.word === 'so';
  return resumes && subject?.kind === 'entity' ? { ...subject, from, to: from + 1, weak: true } : undefined;
}
