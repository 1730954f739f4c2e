import type { Sentence } from './mentions.js';
import { CLAIMS } from './phrases.js';

/** A sentence that says that something cannot hold. */
export interface Claim {
  sentence: Sentence;
  /**
   * `unsolvable`: the puzzle has no solution. `conflict`: rules clash with each other.
   * `refusal`: no answer will be given. `snag`: something clashes, perhaps only a guess.
   */
  kind: 'unsolvable' | 'conflict' | 'refusal' | 'snag';
}

const DENIED = new RegExp(CLAIMS.denied, 'g');
const PLURAL_RULES = / (?:RULES|rules|clues|constraints|requirements|conditions|clauses|sections|policy) /;
const ANNOUNCED = / (?:conflicts?|contradictions?|inconsistency) (?::|found|detected)| there is a (?:\w+ )?conflict /;

/** What is left of a sentence without its denials, such as "no conflicts found". */
export function asserted(text: string): string {
  return text.replace(DENIED, ' DENIED');
}

/** The claims that the reply has not taken back by its end. */
export function claimsOf(sentences: Sentence[]): Claim[] {
  let claims: Claim[] = [];
  let guessing: Sentence | undefined;
  for (const sentence of sentences) {
    if (guessing && !underGuess(sentence, guessing)) guessing = undefined;
    if (CLAIMS.guess.test(sentence.text)) guessing = sentence;
    const kind = kindOf(sentence, sentences[sentence.index + 1], guessing !== undefined);
    if (claims.length > 0 && kind !== 'unsolvable' && retracts(sentence, claims)) claims = [];
    else if (kind) claims.push({ sentence, kind });
  }
  return claims;
}

export function isFirm({ kind }: Claim): boolean {
  return kind === 'unsolvable' || kind === 'conflict';
}

/** A guess covers its own line, and the list under it. */
function underGuess(sentence: Sentence, guess: Sentence): boolean {
  if (sentence.line === guess.line) return true;
  const introduces = guess.shape === 'heading' || guess.text.endsWith(' : ');
  return sentence.block === guess.block + 1 && (introduces || sentence.shape === 'item');
}

function kindOf(sentence: Sentence, next: Sentence | undefined, guessing: boolean): Claim['kind'] | undefined {
  const suspect = (text: string) =>
    CLAIMS.unsolvable.test(text) || CLAIMS.clash.test(text) || CLAIMS.refuses.test(text);
  if (!suspect(sentence.text)) return undefined;
  const text = asserted(sentence.text);
  if (!suspect(text)) return undefined;
  if (text.endsWith(' ? ') && /^ (?:no|not) /.test(next?.text ?? '')) return undefined;
  const unsolvable = CLAIMS.unsolvable.test(text);
  if (CLAIMS.apparent.test(text) && !unsolvable && !/ still /.test(text)) return undefined;
  const cue = (CLAIMS.unsolvable.exec(text) ?? CLAIMS.clash.exec(text))?.index ?? 0;
  const local = (guessing || isLocal(text, cue, unsolvable)) && !CLAIMS.overall.test(text);
  if (unsolvable && !local) return 'unsolvable';
  if (!local && CLAIMS.clash.test(text) && isAboutRules(sentence, text)) return 'conflict';
  return CLAIMS.refuses.test(text) && !local ? 'refusal' : 'snag';
}

/** In "no schedule exists, but if you drop rule 5..." the "if" comes too late to narrow the claim. */
function isLocal(text: string, cue: number, unsolvable: boolean): boolean {
  const guess = CLAIMS.local.exec(text);
  return (
    guess !== null &&
    (guess.index <= cue + (unsolvable ? 16 : 0) ||
      (!/ unless | (?:but|so|and|;) (?:if|i would) /.test(text) && !unsolvable))
  );
}

/** "Rule 5 contradicts rule 13" is about rules. "That contradicts rules 5 and 13" is about a guess. */
function isAboutRules({ citations }: Sentence, text: string): boolean {
  const cue = CLAIMS.clash.exec(text)?.index ?? 0;
  const subject = text.slice(0, cue + 1);
  if (ANNOUNCED.test(text)) return true;
  if (/ (?:which|that|this|it)(?: \w+)? $| , $/.test(subject) && !/ between /.test(text)) return false;
  const cited = citations.reduce((count, { rules, form }) => count + (form === 'bare' ? 0 : rules.length), 0);
  const between =
    / (?:between|among|in) (?:the )?(?:RULES?|rules|constraints)| \w+ing (?:RULES|rules|constraints) /.test(
      text.slice(cue),
    );
  return (
    PLURAL_RULES.test(subject.replace(/ \( RULES \)/g, '')) || between || (cited > 1 && / (?<!\( )RULE /.test(subject))
  );
}

/** "Rules 1 and 2 are consistent" clears those rules, and takes back only a claim about them. */
function retracts(sentence: Sentence, claims: Claim[]): boolean {
  if (!CLAIMS.retracts.test(sentence.text)) return false;
  if (/ (?:other|remaining|rest|without|if|once|otherwise|alone|individually|own|either) /.test(sentence.text))
    return false;
  const cited = sentence.citations.filter(({ form }) => form === 'plain').flatMap(({ rules }) => rules);
  const claimed = claims.slice(-3).flatMap((claim) => claim.sentence.citations.flatMap(({ rules }) => rules));
  return cited.length < 2 || cited.every((rule) => claimed.includes(rule));
}
