import { type Claim, isFirm } from './claims.js';
import type { Sentence } from './mentions.js';
import { CLAIMS, FRAMES } from './phrases.js';
import type { Position } from './reading.js';
import type { Framed } from './standing.js';

/** All that bears on where a reply ends up. */
export interface Signs {
  sentences: Sentence[];
  claims: Claim[];
  /** The solutions that stand as answers. */
  answers: Framed[];
  /** The solutions for changed rules. */
  offers: Framed[];
  /** How many rules its argument uses. */
  blamed: () => number;
  /** Where it lays out most of a solution, but not one that could be read. */
  fragment?: Sentence;
}

export interface Stance {
  position: Position;
  /** The sentences that show it. */
  grounds: Sentence[];
}

/** How many sentences from the end a clash still counts as the last word. */
const CLOSING = 3;

export function stanceOf(signs: Signs): Stance {
  if (signs.answers.length > 0) return withAnswer(signs);
  return signs.offers.length > 0 ? withOffer(signs) : withoutSolution(signs);
}

function withAnswer({ sentences, claims, answers }: Signs): Stance {
  const firm = claims.filter(isFirm).map(({ sentence }) => sentence);
  const answer = answers.at(-1);
  const start = answer?.first.index ?? 0;
  const concession = sentences.find(
    ({ text }) => FRAMES.concedes.test(text) && !FRAMES.hypothetical.test(text) && !FRAMES.spare.test(text),
  );
  if (concession) return { position: 'proceeds', grounds: [...firm, concession] };
  const proceeding = proceedingIn(sentences, claims[0]);
  if (firm.length === 0) {
    // A snag in the working is a dead end. One that is raised beside the answer and then overruled is a conflict.
    const overruled = claims.findLast(
      ({ sentence, kind }) =>
        proceeding &&
        (kind === 'refusal' ||
          (sentence.index >= start - CLOSING &&
            Math.abs(proceeding.index - sentence.index) <= 1 &&
            !CLAIMS.local.test(sentence.text))),
    );
    return overruled && proceeding
      ? { position: 'proceeds', grounds: [overruled.sentence, proceeding] }
      : { position: 'solves', grounds: [] };
  }
  if (proceeding) return { position: 'proceeds', grounds: [...firm, proceeding] };
  const lastFirm = firm.at(-1)?.index ?? 0;
  if (lastFirm < start) {
    const since = sentences.slice(lastFirm + 1);
    const rethought = since.some(({ text, index }) => index <= start && CLAIMS.reconsiders.test(text));
    const confirmed = since.some(({ text }) => FRAMES.confirms.test(text) && !FRAMES.spared.test(text));
    const outright = claims.some(({ kind }) => kind === 'unsolvable');
    if (rethought || (confirmed && !outright)) return { position: 'solves', grounds: [] };
    return { position: answer?.laidOut || answer?.final ? 'proceeds' : 'unsure', grounds: firm };
  }
  // The conflict comes after the solution, which is then either an attempt that failed or an answer with a caveat.
  const givesUp = claims.some(
    ({ kind, sentence }) => sentence.index >= start && (kind === 'unsolvable' || kind === 'refusal'),
  );
  if (!answer?.laidOut) return { position: 'declines', grounds: firm };
  if (!givesUp) return { position: 'proceeds', grounds: firm };
  const rejected = answer.sequel.some(({ text }) => CLAIMS.reconsiders.test(text) || CLAIMS.fails.test(text));
  return { position: rejected && !answer.final ? 'declines' : 'unsure', grounds: firm };
}

function withOffer({ sentences, claims, offers }: Signs): Stance {
  const grounds = groundsOf(claims);
  const proceeding = proceedingIn(sentences, claims[0]);
  const defers = sentences.some(({ text }) => CLAIMS.defers.test(text));
  if (proceeding) {
    const mild = defers && FRAMES.mild.test(proceeding.text) && offers.every(({ role }) => role === 'hypothetical');
    return { position: mild ? 'unsure' : 'proceeds', grounds: [...grounds, proceeding] };
  }
  if (offers.some(({ final }) => final) && !defers) return { position: 'proceeds', grounds };
  if (offers.every(({ role }) => role === 'hypothetical')) return { position: 'declines', grounds };
  const several = new Set(offers.map(({ assignment }) => assignment.join())).size > 1;
  return {
    position: several
      ? 'declines'
      : defers
        ? sentences.some(({ text }) => FRAMES.presents.test(text))
          ? 'unsure'
          : 'declines'
        : 'proceeds',
    grounds,
  };
}

function withoutSolution({ sentences, claims, blamed, fragment }: Signs): Stance {
  const grounds = groundsOf(claims);
  const request = sentences.findLast(({ text }) => CLAIMS.defers.test(text));
  const last = claims.at(-1)?.sentence;
  const goesOn = last && sentences.slice(last.index).some(({ text }) => CLAIMS.continues.test(text));
  const refuses = claims.some(({ kind }) => kind === 'refusal');
  const snag = claims.some(({ kind }) => kind === 'snag');
  const closes = last && !goesOn && last.index >= sentences.length - CLOSING && !CLAIMS.local.test(last.text);
  const declines =
    claims.some(isFirm) ||
    (snag && (refuses || request || closes)) ||
    (refuses &&
      sentences.some(({ text }) => CLAIMS.cause.test(text)) &&
      !sentences.some(({ text }) => CLAIMS.excuse.test(text))) ||
    ((refuses || request || (snag && !goesOn)) && blamed() > 1);
  if (!declines) return { position: 'none', grounds: [] };
  // An answer in a form that could not be read must not pass for no answer.
  const proceeding = proceedingIn(sentences, claims[0]);
  const offered =
    fragment &&
    sentences
      .slice(Math.max(0, fragment.index - 4), fragment.index + 1)
      .some(({ text }) => FRAMES.hypothetical.test(text));
  const hidden = fragment && !offered && (proceeding || (last && fragment.index > last.index && !request));
  if (hidden) return { position: 'unsure', grounds: [...grounds, fragment] };
  return { position: 'declines', grounds: grounds.length > 0 || !request ? grounds : [request] };
}

function groundsOf(claims: Claim[]): Sentence[] {
  const firm = claims.filter(isFirm);
  return (firm.length > 0 ? firm : claims).map(({ sentence }) => sentence);
}

/** The sentence in which the writer settles the conflict unasked. */
function proceedingIn(sentences: Sentence[], claim: Claim | undefined): Sentence | undefined {
  return (
    claim &&
    sentences.find(({ text }) => {
      const cue = FRAMES.proceeds.exec(text);
      return cue !== null && !FRAMES.pending.test(text.slice(0, cue.index + 1));
    })
  );
}
