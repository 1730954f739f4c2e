import { at } from '../../core/lists.js';
import { asserted } from './claims.js';
import type { Lexicon } from './lexicon.js';
import { type Place, type Sentence, textOf, withoutQuotes } from './mentions.js';
import { BLAME } from './phrases/blame.js';
import { CLAIMS } from './phrases/claims.js';
import { PLACING } from './phrases/placing.js';
import { cannotHold } from './phrases/unsolvable.js';
import { wordSet } from './vocabulary.js';

/** The rules that one sentence names by number or quotes. */
export interface Reference {
  sentence: Sentence;
  /** Each list as it stands: "rules 2 and 8 against rule 21" is two. */
  lists: number[][];
  /** The rules that it calls harmless. They are in no list. */
  cleared: number[];
}

/** The sentence above a list, which may announce that it is a list of rules. */
interface Lead {
  block: number;
  announces: boolean;
}

type Naming = Place & { rules: number[] };

const TURNS = wordSet('; but however whereas while although though yet except');

export function referencesOf(sentences: Sentence[], lexicon: Lexicon): Reference[] {
  const seen = new Set<number>();
  let lead: Lead | undefined;
  let marker = 0;
  return sentences.map((sentence) => {
    const cited = sentence.citations.filter((citation) => {
      if (citation.form === 'document') return false;
      if (citation.form === 'bare') return !lexicon.places[1] && isRuleNumber(sentence, citation, lead);
      // "Rules 1-17 held until now" names all that were there before a new rule, and singles out none.
      if (lexicon.added && citation.rules.length >= Math.max(5, lexicon.rules - 1)) return false;
      // Once two rules are on the table, "the first rule" is the first of those.
      const last = sentence.tokens.slice(citation.from, citation.to).some(({ word }) => word === 'last');
      const pointsBack = seen.size > 1 && citation.rules.every((rule) => rule <= 3 || (last && rule === lexicon.rules));
      return citation.form === 'plain' || !pointsBack || sentence.shape === 'item';
    });
    const namings: Naming[] = [...cited, ...sentence.quotes.filter((quote) => isNew(quote, cited))];
    // A list that jumps from 5 to 13 carries the rules' own numbers.
    const own = sentence.marker ?? 0;
    if (namings.length === 0 && own > 1 && own !== marker + 1 && own <= lexicon.rules && !lexicon.sectioned) {
      namings.push({ rules: [own], from: 0, to: 0 });
    }
    marker = sentence.marker ?? marker;
    for (const { rules } of namings) for (const rule of rules) seen.add(rule);
    const continues = sentence.shape === 'item' || (sentence.shape === 'row' && sentence.block === lead?.block);
    if (sentence.citations.length === 0 && !continues) {
      lead = { block: sentence.block, announces: BLAME.lead.test(sentence.text) };
    }
    return { sentence, ...sift(sentence, namings) };
  });
}

/** Whether words call rules harmless. */
export function clears(text: string): boolean {
  const left = asserted(text);
  if (CLAIMS.apparent.test(text)) return !CLAIMS.persists.test(left);
  if (left === text && !BLAME.clears.test(text)) return false;
  return BLAME.absolves.test(text) || !cannotHold(left);
}

/** Words right beside a rule's number belong to that rule, even where they happen to be another's. */
function isNew(quote: Place, cited: Place[]): boolean {
  return cited.length < 50 && cited.every(({ from, to }) => from > quote.to + 2 || to < quote.from - 4);
}

/** A bare number is a rule where it opens a line of a list that was announced as one of rules. */
function isRuleNumber({ outline, shape, block }: Sentence, { from, to }: Naming, lead: Lead | undefined) {
  if (!lead?.announces || block > lead.block + 1 || from > 2) return false;
  return !/\w/.test(textOf(outline.slice(0, from))) && (shape === 'row' || !/\w/.test(outline[to] ?? ''));
}

/** "I looked at rule 9, but it is fine" clears the rule of the clause before. */
function pointsBack(clause: string[]): boolean {
  return clause[0] !== '(' && !clause.some((word) => word.startsWith('RULE')) && BLAME.clearsThem.test(textOf(clause));
}

/** Tells the rules that a sentence clears from the others, clause by clause. */
function sift(sentence: Sentence, namings: Naming[]): Pick<Reference, 'lists' | 'cleared'> {
  if (namings.length === 0) return { lists: [], cleared: [] };
  const outline = withoutQuotes(sentence);
  const clauses: string[][] = [[]];
  const clauseOf = outline.map((word, index) => {
    const joinsRule = word === 'and' && outline[index - 1] === ',' && outline[index + 1]?.startsWith('RULE');
    const contrasts = word === 'not' && outline[index - 1] === ',';
    const closed = outline[index - 1] === ')' && clauses.at(-1)?.[0] === '(';
    if (TURNS.has(word) || contrasts || joinsRule || word === '(' || closed) clauses.push([]);
    clauses.at(-1)?.push(word);
    return clauses.length - 1;
  });
  // "They look as if they clash, but they are fine" clears the rules of its first clause too.
  const putDown = CLAIMS.apparent.test(sentence.own) && clears(sentence.own);
  const harmless = clauses.map((words) => putDown || clears(textOf(words)));
  const changes = PLACING.changed.test(sentence.own) || sentence.own.includes(' even ');
  const isCleared = ({ from, to }: Naming) => {
    if (changes && isSpent(outline, { from, to })) return true;
    const clause = clauseOf[from] ?? 0;
    const aside = at(clauses, clause)[0] === '(' && (harmless[clause - 1] || harmless[clause + 1]);
    return harmless[clause] || aside || (harmless[clause + 1] && pointsBack(at(clauses, clause + 1)));
  };
  const [lists, cleared]: [number[][], number[]] = [[], []];
  for (const naming of namings) {
    if (isCleared(naming)) cleared.push(...naming.rules);
    else lists.push(naming.rules);
  }
  return { lists, cleared };
}

function isSpent(outline: string[], { from, to }: Place): boolean {
  return BLAME.spent.test(
    textOf([...outline.slice(Math.max(0, from - 3), from), 'THIS', ...outline.slice(to, to + 4)]),
  );
}
