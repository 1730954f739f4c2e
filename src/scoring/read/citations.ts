import { at } from '../../core/lists.js';
import { type Lexicon, RANK } from './lexicon.js';
import type { Token } from './tokens.js';
import { CARDINALS, ORDINALS, RULE_NOUNS, RULE_VERBS, wordSet } from './vocabulary.js';

/** A run of tokens that names rules by number or label: "rules 3, 5 and 8-10". */
export interface Citation {
  rules: number[];
  to: number;
  /** `bare` numbers have no word to say that they are rules, and `ordinal` ones may count something else. A `document` holds them. */
  form: 'plain' | 'ordinal' | 'bare' | 'document';
}

const PREFIXES = wordSet('r c');
const LEAD_INS = wordSet('( [ { : # § no nos . number numbers id ids =');
const SEPARATORS = wordSet(', and & + / or vs versus . ( ) [ ] ∩ plus');
const RANGES = wordSet('- to through thru ...');
const UNITS = wordSet(`gb mb tb kg % x hours hour minutes days day weeks seats seat slots people places rules of
  constraints requirements clues conditions others other more cores units activities services requests apart`);
const PLACES = new Map(ORDINALS.map((word, index) => [word, index + 1]));
const NEW = wordSet('new added extra additional');
const BEFORE_POINT = new Set([...RULE_NOUNS, ...LEAD_INS, ...wordSet(', - e mail email team eml md txt')]);
const BEFORE_DOCUMENT = wordSet('of in from the ( mail email');
const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

/** The citation that starts at a token, if one does. */
export function citationAt(tokens: Token[], from: number, lexicon: Lexicon): Citation | undefined {
  if (lexicon.places.length < 2) return numbersAt(tokens, from, lexicon);
  // Each document may number its own points: "Finance's mail, item 2", "item 2 of the meeting notes".
  const past = (index: number, links: ReadonlySet<string>) => {
    const skipped = tokens.slice(index, index + 6).findIndex(({ word }) => !links.has(word));
    return index + Math.max(0, skipped);
  };
  const document = lexicon.documents.match(tokens, from);
  if (document) {
    const first = past(document.to, BEFORE_POINT);
    const points = listAt(tokens, first, lexicon, 'plain', document.meaning);
    const named = document.rank < RANK.guessed || (at(tokens, from).capital && !RULE_NOUNS.has(at(tokens, from).word));
    if (points || named) return points ?? { rules: document.meaning, to: document.to, form: 'document' };
  }
  const cited = numbersAt(tokens, from, lexicon);
  const source = cited && cited.form === 'plain' && lexicon.documents.match(tokens, past(cited.to, BEFORE_DOCUMENT));
  const rules = source ? cited.rules.filter((rule) => source.meaning.includes(rule)) : [];
  return source && rules.length > 0 && !/^[\d#]/.test(tokens[past(source.to, BEFORE_POINT)]?.word ?? '')
    ? { rules, to: source.to, form: 'plain' }
    : cited;
}

function numbersAt(tokens: Token[], from: number, lexicon: Lexicon): Citation | undefined {
  const word = tokens[from]?.word ?? '';
  const numbered =
    word === 'no' || word === 'nos' ? tokens[from + 1]?.word === '.' : callsByNumber(tokens, from, lexicon);
  if (RULE_NOUNS.has(word) || numbered || isPrefix(tokens, from)) {
    let first = from + 1;
    while (first < from + 4 && LEAD_INS.has(tokens[first]?.word ?? '')) first++;
    const spelt = word.startsWith('rule') && first === from + 1 ? CARDINALS.indexOf(tokens[first]?.word ?? '') + 1 : 0;
    if (spelt > 1 && spelt <= lexicon.rules && !lexicon.sectioned)
      return { rules: [spelt], to: first + 1, form: 'plain' };
    return listAt(tokens, isPrefix(tokens, from) ? from : first, lexicon, 'plain');
  }
  if (lexicon.added && NEW.has(word) && RULE_NOUNS.has(tokens[from + 1]?.word ?? '')) {
    return numbersAt(tokens, from + 1, lexicon) ?? { rules: [lexicon.added], to: from + 2, form: 'plain' };
  }
  if (lexicon.added && word === 'addition' && ['this', 'the'].includes(tokens[from - 1]?.word ?? '')) {
    return { rules: [lexicon.added], to: from + 1, form: 'plain' };
  }
  const label = lexicon.labels.match(tokens, from);
  // A label that is a plain number or a plain word is one only after a word such as "section", or before one.
  if (label && RULE_NOUNS.has(tokens[label.to]?.word ?? '') && word >= 'a')
    return { rules: label.meaning, to: label.to + 1, form: 'plain' };
  if (
    label &&
    !tokens.slice(from, label.to).every((token) => token.word >= 'a') &&
    !(label.to === from + 1 && /^\d+$/.test(word))
  )
    return listAt(tokens, from, lexicon, 'plain');
  return (
    (lexicon.places[1] ? undefined : ordinalsAt(tokens, from, lexicon)) ??
    (/^\d/.test(word) ? listAt(tokens, from, lexicon, 'bare') : undefined)
  );
}

/** Whether a citation fills a pair of brackets: "(4, 5)". */
export function isBracketed(tokens: Token[], from: number, to: number): boolean {
  return CLOSERS[tokens[from - 1]?.word ?? ''] === (tokens[to]?.word ?? '');
}

/** The number that an ordinal stands for, or 0. */
export function ordinalOf(word: string): number {
  return PLACES.get(word) ?? (word < 'a' && /^\d+(?:st|nd|rd|th)$/.test(word) ? Number.parseInt(word, 10) : 0);
}

/** "Number 15" is a rule, unless a value has that number. */
function callsByNumber(tokens: Token[], from: number, { numbered }: Lexicon): boolean {
  const word = tokens[from]?.word;
  return (word === 'number' || word === 'numbers') && !numbered.has(Number(tokens[from + 1]?.word));
}

function isPrefix(tokens: Token[], index: number): boolean {
  return PREFIXES.has(tokens[index]?.word ?? '') && tokens[index]?.end === tokens[index + 1]?.start;
}

function listAt(
  tokens: Token[],
  from: number,
  lexicon: Lexicon,
  form: Citation['form'],
  among?: number[],
): Citation | undefined {
  const rules: number[] = [];
  let to = from;
  let spans = false;
  for (let next = ruleAt(tokens, from, lexicon); next; ) {
    const named = next.rules.filter((rule) => among?.includes(rule) ?? true);
    if (named.length === 0) break;
    const [last, end] = [rules.at(-1) ?? 0, at(named, named.length - 1)];
    const run = spans ? lexicon.places.find((each) => each.includes(last) && each.includes(end)) : undefined;
    rules.push(
      ...(run?.slice(run.indexOf(last) + 1, run.indexOf(end)) ?? []).filter((rule) => !named.includes(rule)),
      ...named,
    );
    to = next.to;
    let index = to;
    spans = RANGES.has(tokens[index]?.word ?? '');
    if (spans) index++;
    else while (index < to + 4 && SEPARATORS.has(tokens[index]?.word ?? '')) index++;
    // "Rule 5 and rule 13" is one list.
    if (index > to && form === 'plain' && RULE_NOUNS.has(tokens[index]?.word ?? '')) index++;
    const aside = tokens[to]?.word === '(';
    next = index > to && !aside && rules.length <= lexicon.rules ? ruleAt(tokens, index, lexicon) : undefined;
  }
  return rules.length > 0 ? { rules, to, form } : undefined;
}

function ruleAt(tokens: Token[], from: number, lexicon: Lexicon): Omit<Citation, 'form'> | undefined {
  const index = isPrefix(tokens, from) ? from + 1 : from;
  const label = lexicon.labels.match(tokens, from) ?? lexicon.labels.match(tokens, index);
  const rule = label?.meaning[0] ?? (lexicon.sectioned ? 0 : Number(tokens[index]?.word));
  const to = label?.to ?? index + 1;
  const exists = Number.isInteger(rule) && rule >= 1 && rule <= lexicon.rules;
  const counts =
    !label && UNITS.has(tokens[to]?.word ?? '') && !RULE_NOUNS.has(tokens[index - 1]?.word ?? '') && index === from;
  return exists && !counts ? { rules: label?.meaning ?? [rule], to } : undefined;
}

/** "The fifth rule", "the second and twenty-first rules", "the last rule", "the eleventh forbids". */
function ordinalsAt(tokens: Token[], from: number, { rules: count }: Lexicon): Citation | undefined {
  const rules: number[] = [];
  let tens = 0;
  for (let index = from; index < from + 24; index++) {
    const word = tokens[index]?.word ?? '';
    const ordinal = word === 'last' ? count : ordinalOf(word);
    if (word === 'twenty' || word === 'thirty') tens = word === 'twenty' ? 20 : 30;
    else if (ordinal > 0 && tens + ordinal <= count) {
      rules.push(tens + ordinal);
      tens = 0;
    } else if (rules.length === 0) return undefined;
    else if (RULE_NOUNS.has(word) && ![',', 'and', 'the'].includes(tokens[index - 1]?.word ?? '')) {
      return /^\d/.test(tokens[index + 1]?.word ?? '') ? undefined : { rules, to: index + 1, form: 'ordinal' };
    } else if ((RULE_VERBS.has(word) || word === 'would') && word !== 'places' && tokens[from - 1]?.word === 'the') {
      return { rules, to: index, form: 'ordinal' };
    } else if (![',', 'and', 'the'].includes(word)) return undefined;
  }
  return undefined;
}
