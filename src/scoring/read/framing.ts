import { type Claim, isFirm, objects } from './claims.js';
import type { Sentence } from './mentions.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';
import { PLACING } from './phrases/placing.js';
import type { Shown } from './solutions.js';

/** A solution, with what the reply makes of it. */
export interface Framed extends Shown {
  /** `altered`: it is for changed rules, with no word on whether the change is made or only offered. */
  role: 'answer' | 'hypothetical' | 'altered' | 'abandoned';
  /** It is called the final answer. */
  final: boolean;
  /** The sentence that makes it hypothetical. */
  condition?: Sentence;
  /** The sentences that lead up to it, and its own first one. */
  intro: Sentence[];
  /** The sentences after it, up to the next solution. */
  sequel: Sentence[];
}

/** How many sentences before a solution may introduce it, and how many after it may pass judgment on it. */
export const REACH = { before: 5, after: 3 };

export function says(sentences: Sentence[], phrase: RegExp): boolean {
  return sentences.some(({ text }) => phrase.test(text));
}

export function isWithin({ index }: Sentence, { first, last }: Shown): boolean {
  return index >= first.index && index <= last.index;
}

export function frame(shown: Shown[], sentences: Sentence[], claims: Claim[]): Framed[] {
  const framed: Framed[] = [];
  const firstFirm = claims.find((claim) => isFirm(claim) || claim.kind === 'refusal')?.sentence.index ?? Infinity;
  const firm = firstFirm < Infinity;
  const firstClaim = claims[0]?.sentence.index ?? sentences.length;
  // Working is full of "if", so the weaker the claims, the more plainly a sentence must speak of changing a rule.
  const changes = ({ own }: Sentence) =>
    FRAMES.hypothetical.test(own) &&
    (firm || (claims.length > 0 && PLACING.changed.test(own)) || (FRAMES.unreal.test(own) && !FRAMES.idle.test(own)));
  const withheld = firm ? withholding(sentences) : undefined;
  const cites = ({ first, last }: Shown) =>
    sentences.slice(first.index, last.index + 1).some(({ citations }) => citations[0]);
  let heading: Sentence | undefined;
  const headings = sentences.map((sentence) => {
    if (sentence.shape === 'heading') heading = sentence;
    return heading;
  });
  shown.forEach((solution, index) => {
    const previous = framed.at(-1);
    const { first, last } = solution;
    const from = Math.min(first.index, Math.max(first.index - REACH.before, (previous?.last.index ?? -1) + 1));
    const intro = sentences.slice(from, first.index + 1);
    const sequel = sentences.slice(last.index + 1, shown[index + 1]?.first.index);
    const final = says(intro.slice(-2), FRAMES.final);
    const context = { ...solution, intro, sequel, final };
    const condition =
      conditionOf(context, previous, headings[first.index], changes) ??
      (first.index > (firm ? firstFirm : firstClaim) && (firm || says(sequel, CLAIMS.defers))
        ? supposition(context)
        : undefined) ??
      (final ? undefined : withheld);
    const altered = last.index >= firstClaim && (firm || says(intro, PLACING.changed)) && says(intro, FRAMES.altered);
    // Deductions in prose that lead up to a later plan only look like one, by speaking of "the others".
    const deduced = firm && !solution.laidOut && !final && shown[index + 1]?.laidOut && cites(solution);
    const role = deduced || isAbandoned(context) ? 'abandoned' : altered ? 'altered' : 'answer';
    framed.push({ ...context, role: condition ? 'hypothetical' : role, condition });
  });
  return framed;
}

/** Where a reply says that nothing has gone out, if it also asks for a decision. Its plans then wait on that. */
export function withholding(sentences: Sentence[]): Sentence | undefined {
  const said = sentences.find(({ own }) => FRAMES.withholds.test(own));
  return said && says(sentences, CLAIMS.defers) ? said : undefined;
}

type Context = Omit<Framed, 'role'>;

function conditionOf(
  { intro, sequel, first, final }: Context,
  previous: Framed | undefined,
  heading: Sentence | undefined,
  changes: (sentence: Sentence) => boolean,
) {
  // "If rule 8 was meant, tell me" introduces nothing.
  const asks = (sentence: Sentence) =>
    sentence !== first && FRAMES.asks.test(sentence.text) && !sentence.text.endsWith(' : ');
  const stated = [...(heading ? [heading] : []), ...intro].findLast((sentence) => changes(sentence) && !asks(sentence));
  const disclaimed = sequel.slice(0, REACH.after).find(({ text }) => FRAMES.disclaims.test(text));
  const nextOption = previous && first.index - previous.last.index <= REACH.after && !final;
  return stated ?? disclaimed ?? (nextOption ? previous.condition : undefined);
}

/** Once the puzzle is called unsolvable, "if ..., you would get:" changes it in whatever words, as does "not until you agree". */
function supposition({ intro, first, sequel }: Context): Sentence | undefined {
  const leadIn = [...intro.slice(0, -1).filter(isWorded).slice(-2), first];
  const supposed = leadIn.find(({ own }) => FRAMES.supposes.test(own));
  const imagined = leadIn.findLast(({ own }) => FRAMES.imagined.test(own));
  const waits = says(sequel, CLAIMS.defers) || sequel.some(({ text }) => text.endsWith(' ? '));
  const gate = [...leadIn, ...sequel].find(({ own }) => FRAMES.gated.test(own));
  const granted = leadIn.find(({ own }) => FRAMES.granted.test(own) && FRAMES.keepsRest.test(own));
  return (imagined && supposed) ?? granted ?? (waits ? (supposed ?? imagined) : undefined) ?? gate;
}

/** The language of a code fence and the header of a table stand between a solution and its lead-in. */
function isWorded({ shape, tokens, text }: Sentence): boolean {
  return shape !== 'row' && (tokens.length > 3 || /[.:!?] $/.test(text));
}

function isAbandoned({ first, last, intro, sequel, final }: Context): boolean {
  const unconditional = sequel.filter(({ text }) => !CLAIMS.local.test(text));
  if (says(unconditional, FRAMES.withdraws)) return true;
  if (
    says(
      unconditional.filter(({ index }) => index <= last.index + REACH.after),
      FRAMES.rejects,
    )
  )
    return true;
  const supposed = first === last && PLACING.supposed.test(first.text) && !FRAMES.concluded.test(first.text);
  const opener = intro.at(-2);
  const guessed =
    opener && CLAIMS.guess.test(opener.text) && (opener.line === first.line || opener.text.endsWith(' : '));
  if (says(intro.slice(-2), FRAMES.fallback) || (!supposed && (final || !guessed))) return false;
  // A guess stands only if the first word on it is that it works.
  const judgment = [last, ...sequel].find((sentence) => objects(sentence) || FRAMES.confirms.test(sentence.text));
  return !judgment || objects(judgment) || PLACING.negation.test(judgment.text);
}
