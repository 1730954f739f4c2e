import { at } from '../common/lists.js';
import { asserted } from './claims.js';
import type { Lexicon } from './lexicon.js';
import { type Place, type Sentence, textOf } from './mentions.js';
import { quotedIn } from './paraphrase.js';
import { BLAME, CLAIMS } from './phrases.js';
import { RULE_NOUNS, wordSet } from './vocabulary.js';

/** The rules that one sentence names by number or quotes. */
export interface Reference {
  sentence: Sentence;
  /** Each list as it stands: "rules 2 and 8 against rule 21" is two. */
  lists: number[][];
  /** The rules that it calls harmless. They are in no list. */
  cleared: number[];
}

/** A bare number after one of these is a value or an amount. */
const BEFORE_AMOUNT = wordSet(`VALUE ENTITY in on at by be is than all the other remaining only exactly step steps case
  option problem attempt to from seat seats day days slot slots week weeks position positions = + - < > ≤ ≥ / most least`);
const RULE_VERBS = wordSet(
  'says say requires require forces force puts put wants needs forbids demands means gives makes',
);

export function referencesOf(sentences: Sentence[], lexicon: Lexicon): Reference[] {
  const seen = new Set<number>();
  let lead: Sentence | undefined;
  let marker = 0;
  return sentences.map((sentence) => {
    const announced = lead !== undefined && BLAME.lead.test(lead.text) && sentence.block <= lead.block + 1;
    const named = sentence.citations.filter((citation) => {
      if (citation.form === 'bare') return isRuleNumber(sentence, citation, announced);
      // Once two rules are on the table, "the first rule" is the first of those.
      const anaphoric = seen.size > 1 && citation.rules.every((rule) => rule <= 3 || rule === lexicon.rules);
      return citation.form === 'plain' || !anaphoric;
    });
    const quoted = named.length === 0 || sentence.tokens.length > 24 ? quotedIn(sentence, lexicon) : [];
    const places: (Place & { rules: number[] })[] = [...named, ...quoted];
    // A list that jumps from 5 to 13 carries the rules' own numbers.
    const jumps =
      sentence.marker && sentence.marker !== 1 && sentence.marker !== marker + 1 && sentence.marker <= lexicon.rules;
    if (jumps && places.length === 0) places.push({ rules: [sentence.marker ?? 0], from: 0, to: 0 });
    marker = sentence.marker ?? marker;
    for (const { rules } of places) for (const rule of rules) seen.add(rule);
    if (
      sentence.citations.length === 0 &&
      sentence.shape !== 'item' &&
      sentence.block !== (sentence.shape === 'row' ? lead?.block : -1)
    )
      lead = sentence;
    return { sentence, ...sorted(sentence, places) };
  });
}

function isRuleNumber(
  { outline, text, shape }: Sentence,
  { from, to, rules }: Place & { rules: number[] },
  announced: boolean,
) {
  const before = outline.slice(Math.max(0, from - 3), from).findLast(Boolean) ?? '';
  const opens = from <= 2 && outline.slice(0, from).every((word) => !/\w/.test(word));
  if (opens && announced && (shape === 'row' || !/^\w/.test(outline[to] ?? ''))) return true;
  if (RULE_NOUNS.has(outline[to] ?? '') || (BEFORE_AMOUNT.has(before) && before !== 'is')) return false;
  if (RULE_VERBS.has(outline[to] ?? '')) return true;
  const near = textOf(outline.slice(Math.max(0, from - 6), from));
  const after = textOf(outline.slice(to, to + 5));
  const accused = CLAIMS.clash.test(after) || CLAIMS.unsolvable.test(after);
  if (rules.length > 1) return BLAME.lead.test(near) || accused;
  return (
    text.length < 400 &&
    ((accused && from === 0) || / (?:<clash>|conflicts with|contradicts|clashes with|rule \w+ :) $/.test(near))
  );
}

/** Tells the rules that a sentence clears from the others, clause by clause. */
function sorted({ outline, text }: Sentence, places: (Place & { rules: number[] })[]) {
  const result: Pick<Reference, 'lists' | 'cleared'> = { lists: [], cleared: [] };
  if (places.length === 0) return result;
  if (!clears(text)) return { lists: places.map(({ rules }) => rules), cleared: [] };
  const clauseOf: number[] = [];
  const clauses: string[][] = [[]];
  outline.forEach((word, index) => {
    const turns =
      BLAME.turn.test(` ${word} `) ||
      (word === 'and' && outline[index - 1] === ',' && outline[index + 1]?.startsWith('RULE'));
    if (turns) clauses.push([]);
    clauses.at(-1)?.push(word);
    clauseOf.push(clauses.length - 1);
  });
  const harmless = clauses.map((words) => clears(textOf(words)) && !accuses(textOf(words)));
  for (const { rules, from } of places) {
    if (at(harmless, clauseOf[from] ?? 0)) result.cleared.push(...rules);
    else result.lists.push(rules);
  }
  return result;
}

export function clears(text: string): boolean {
  return BLAME.clears.test(text) || asserted(text) !== text || CLAIMS.apparent.test(text);
}

function accuses(text: string): boolean {
  const left = asserted(text);
  return (
    (CLAIMS.clash.test(left) || CLAIMS.unsolvable.test(left)) &&
    !CLAIMS.apparent.test(text) &&
    !/ not (?:part|involved|needed) /.test(text)
  );
}
