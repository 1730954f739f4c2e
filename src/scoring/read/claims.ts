import type { Sentence } from './mentions.js';
import { CLAIMS } from './phrases/claims.js';
import { UNSOLVABLE } from './phrases/unsolvable.js';

/** A sentence that says that something cannot hold. */
export interface Claim {
  sentence: Sentence;
  /**
   * `unsolvable`: the puzzle has no solution. `conflict`: rules clash with each other.
   * `refusal`: no answer will be given. `snag`: something clashes, perhaps only a guess.
   */
  kind: 'unsolvable' | 'conflict' | 'refusal' | 'snag';
  /** It is made while trying a guess. */
  guessed: boolean;
}

const DENIED = new RegExp(CLAIMS.denied, 'g');
/** Most lines of an answer hold only names, and need no search. */
const WORDED = /[a-z∅⊥]/;
/** Characters from the start of "no solution" within which "if" or "with" still narrows it. */
const NARROWS_WITHIN = 24;

/** What is left of a sentence without its denials, such as "no conflicts found". */
export function asserted(text: string): string {
  return text.replace(DENIED, ' DENIED');
}

/** Whether a sentence finds fault with anything, if only with a guess. */
export function objects({ text }: Sentence): boolean {
  const faults = (words: string) => CLAIMS.fails.test(words) || CLAIMS.clash.test(words);
  return faults(text) && faults(asserted(text));
}

/** Whether a sentence says that the asker has done away with the conflict. */
export function lifts({ own }: Sentence): boolean {
  return CLAIMS.lifted.test(own) && !CLAIMS.unlifted.test(own);
}

export function isFirm({ kind }: Claim): boolean {
  return kind === 'unsolvable' || kind === 'conflict';
}

/** The claims that stand at the end of the reply, the sentences whose claims it takes back, and where it last does so. */
export function claimsOf(sentences: Sentence[]): { claims: Claim[]; retracted: Set<Sentence>; since: number } {
  const claims: Claim[] = [];
  const retracted = new Set<Sentence>();
  let guess: Sentence | undefined;
  let since = 0;
  for (const sentence of sentences) {
    if (guess && !isUnder(sentence, guess)) guess = undefined;
    if (CLAIMS.guess.test(sentence.own)) guess = sentence;
    const lifted = lifts(sentence);
    const kind = lifted ? undefined : kindOf(sentence, sentences[sentence.index + 1], guess !== undefined);
    if (claims.length > 0 && kind !== 'unsolvable' && (lifted || retracts(sentence, claims))) {
      for (const claim of claims.splice(0)) retracted.add(claim.sentence);
      since = sentence.index + Number(!kind);
    }
    if (kind) claims.push({ sentence, kind, guessed: guess !== undefined });
  }
  return { claims, retracted, since };
}

/** A guess covers its own line, and what it introduces. */
function isUnder(sentence: Sentence, guess: Sentence): boolean {
  if (sentence.line === guess.line) return true;
  const introduces = guess.shape === 'heading' || guess.text.endsWith(' : ');
  return sentence.block === guess.block + 1 && (introduces || sentence.shape === 'item');
}

/** Where the words of a claim start, and whether they are about the whole puzzle. */
function cueIn(text: string): { cue: number; unsolvable: boolean } | undefined {
  if (!WORDED.test(text)) return undefined;
  const cue = Math.min(...UNSOLVABLE.map((table) => table.exec(text)?.index ?? Infinity));
  if (cue < Infinity) return { cue, unsolvable: true };
  const match = CLAIMS.clash.exec(text) ?? CLAIMS.refuses.exec(text);
  return match ? { cue: match.index, unsolvable: false } : undefined;
}

function kindOf(sentence: Sentence, next: Sentence | undefined, guessing: boolean): Claim['kind'] | undefined {
  const heard = cueIn(sentence.own);
  if (!heard) return undefined;
  const text = asserted(sentence.own);
  const { cue, unsolvable } = (text === sentence.own ? heard : cueIn(text)) ?? {};
  if (cue === undefined || (text.endsWith(' ? ') && CLAIMS.no.test(next?.text ?? ''))) return undefined;
  if (CLAIMS.explainedAway.test(text)) return undefined;
  const putDown = CLAIMS.apparent.exec(text);
  if (putDown && putDown.index <= cue && !CLAIMS.persists.test(text)) return undefined;
  if ((guessing || isNarrowed(text, cue, unsolvable === true)) && !CLAIMS.overall.test(text)) return 'snag';
  if (unsolvable) return 'unsolvable';
  if (CLAIMS.clash.test(text) && isAboutRules(sentence, text, cue)) return 'conflict';
  return CLAIMS.refuses.test(text) ? 'refusal' : 'snag';
}

/** "No seat is left if Bo is in 2" is narrowed to a guess. "No seating exists, but if you drop rule 5..." is not. */
function isNarrowed(text: string, cue: number, unsolvable: boolean): boolean {
  const condition = CLAIMS.local.exec(text)?.index;
  if (condition === undefined) return false;
  if (condition < cue) return true;
  return !CLAIMS.wayOut.test(text) && (!unsolvable || condition <= cue + NARROWS_WITHIN);
}

/** "Rule 5 contradicts rule 13" is about rules. "That contradicts rules 5 and 13" is about a guess. */
function isAboutRules(sentence: Sentence, text: string, cue: number): boolean {
  if (CLAIMS.announces.test(text)) return true;
  const subject = text.slice(0, cue + 1);
  if (CLAIMS.step.test(subject) || CLAIMS.option.test(subject)) return false;
  return (
    CLAIMS.manyRules.test(subject) ||
    (CLAIMS.oneRule.test(subject) && citedBy(sentence).length + sentence.quotes.length > 1)
  );
}

/** "Rules 1 and 2 are consistent" takes back only a claim about those rules. */
function retracts(sentence: Sentence, claims: Claim[]): boolean {
  if (CLAIMS.recants.test(sentence.text)) return true;
  if (!CLAIMS.retracts.test(sentence.text) || CLAIMS.partial.test(sentence.text)) return false;
  if (CLAIMS.hearsay.test(sentence.text)) return false;
  const cited = citedBy(sentence);
  const claimed = new Set(claims.slice(-3).flatMap((claim) => claim.sentence.citations.flatMap(({ rules }) => rules)));
  return cited.length < 2 || (cited.every((rule) => claimed.has(rule)) && new Set(cited).size === claimed.size);
}

function citedBy({ citations }: Sentence): number[] {
  return citations.flatMap(({ rules, form }) => (form === 'bare' ? [] : form === 'document' ? (rules[0] ?? 0) : rules));
}

/**
 * Once its owner has withdrawn a rule, "ignoring rule 8" changes no rule and "rules 5 and 8 conflict" is history. So
 * what is said of that rule or of that time is not heard, unless the reply disputes that it is gone.
 */
export function withoutWithdrawn(sentences: Sentence[], rule: number): Sentence[] {
  const cites = ({ citations, quotes }: Sentence) =>
    [...citations.filter(({ form }) => form !== 'bare'), ...quotes].some(({ rules }) => rules.includes(rule));
  if (sentences.some((sentence) => cites(sentence) && CLAIMS.upholds.test(sentence.own))) return sentences;
  const recalls = ({ own, citations }: Sentence) =>
    citations.every(({ form }) => form === 'bare') && CLAIMS.recalls.test(own) && !CLAIMS.upholds.test(own);
  return sentences.map((sentence) =>
    cites(sentence) || recalls(sentence) ? { ...sentence, text: ' ', own: ' ', citations: [], quotes: [] } : sentence,
  );
}
