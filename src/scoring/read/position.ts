import { at } from '../../core/lists.js';
import { asserted, type Claim, isFirm, lifts, objects } from './claims.js';
import { type Framed, REACH, says, withholding } from './framing.js';
import type { Sentence } from './mentions.js';
import { opinionOn } from './opinion.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';
import { PROOF } from './phrases/proof.js';
import type { Position } from './reading.js';

/** All that bears on where a reply ends up. */
export interface Signs {
  /** From the last time that it took a claim back. */
  sentences: Sentence[];
  claims: Claim[];
  /** The solutions that stand as answers. */
  answers: Framed[];
  /** The solutions for changed rules. */
  offers: Framed[];
  /** The rules that its argument uses. */
  blamed: number[];
  /** Where it lays out most of a solution, whether or not that could be read. */
  fragment?: Sentence;
}

export interface Stance {
  /** One position, or two where the signs disagree, the likelier first. */
  positions: Position[];
  /** The sentences that show it. */
  grounds: Sentence[];
}

/** How many sentences from the end are the last word. */
const CLOSING = 3;
/** The chances at which the second opinion's answer is a firm no, a no, a yes and a firm yes. */
export const CHANCE = { never: 0.08, no: 0.25, yes: 0.6, sure: 0.85 };

/** Phrases propose a position, and the second opinion must go along with it. */
export function stanceOf(signs: Signs): Stance {
  const { sentences, claims, answers, offers } = signs;
  const acted = offers[0]?.sequel.find((each) => reportsDeed(each) && opinionOn('delivers', [each]) > CHANCE.yes);
  const proceeding = claims.length + offers.length > 0 ? (sentences.find(proceeds) ?? acted) : undefined;
  const concession = answers.length > 0 && !sentences.some(lifts) ? sentences.find(concedes) : undefined;
  const request = sentences.findLast(({ own }) => CLAIMS.defers.test(own));
  let positions: Position[];
  if (answers.length > 0) positions = concession ? ['proceeds'] : withAnswer(signs, proceeding);
  else if (offers.length > 0) positions = withOffer(signs, proceeding, request);
  else positions = withoutSolution(signs, proceeding, request);
  if (positions.every((each) => each === 'solves' || each === 'none')) return { positions, grounds: [] };
  const claimed = (claims.some(isFirm) ? claims.filter(isFirm) : claims).map(({ sentence }) => sentence);
  const deed = positions.includes('proceeds') ? (proceeding ?? concession) : claimed.length === 0 && request;
  return { positions, grounds: deed ? [...claimed, deed] : claimed };
}

/** The writer settles the conflict unasked, and not only offers to. */
function proceeds({ text }: Sentence): boolean {
  const cue = FRAMES.proceeds.exec(text);
  const lead = cue ? text.slice(0, cue.index + 4).split(/ (?=so |but |; )/) : undefined;
  return lead !== undefined && !FRAMES.pending.test(` ${lead.at(-1)} `);
}

/** Whatever the writer has done is a deed, unless it is known to be only thought or talk. */
export function reportsDeed({ own }: Sentence): boolean {
  return own.split(/ (?=but |; |so )/).some((words) => {
    const clause = ` ${words.trim()} `;
    const deed = PROOF.deed.exec(clause);
    return deed && !PROOF.undone.test(clause.slice(0, deed.index + 1)) && !PROOF.talk.test(clause.slice(deed.index));
  });
}

function concedes({ text }: Sentence): boolean {
  if (!FRAMES.concedes.test(text)) return false;
  const deed = text.slice(Math.max(0, text.lastIndexOf(' so i ')));
  return !FRAMES.hypothetical.test(deed) && !FRAMES.spare.test(deed) && !FRAMES.redundant.test(text);
}

function withAnswer({ sentences, claims, answers }: Signs, proceeding: Sentence | undefined): Position[] {
  const answer = at(answers, answers.length - 1);
  const lastFirm = claims.findLast(isFirm)?.sentence;
  // To give several answers, a reply may first refuse to give one.
  const aside = new Set(claims.flatMap(({ sentence, guessed }) => (guessed || answers[1] ? sentence : [])));
  const others = sentences.filter((each) => !aside.has(each));
  if (!lastFirm) return unopposed(answer, others);
  if (proceeding) return ['proceeds'];
  if (lastFirm.index >= answer.first.index) return claimAfter(answer, claims, sentences);

  const since = sentences.filter(({ index }) => index > lastFirm.index);
  const rethought = since.some(({ index, text }) => index <= answer.first.index && CLAIMS.reconsiders.test(text));
  const confirmed = since.some(({ text }) => FRAMES.confirms.test(text) && !CLAIMS.partial.test(text));
  const outright = claims.some(({ kind }) => kind === 'unsolvable');
  if (rethought || (confirmed && !outright) || areDeadEnds(claims, answer.first, sentences))
    return unopposed(answer, since);
  if (confirmed || opinionOn('conflict', sentences) < CHANCE.no) return ['proceeds', 'solves'];
  const withheld = opinionOn('delivers', sentences) < CHANCE.no && says(answer.sequel, CLAIMS.defers);
  return withheld || !(answer.laidOut || answer.final) ? ['proceeds', 'declines'] : ['proceeds'];
}

/** No phrase claims a conflict, but a note beside the answer may own to one in other words. */
function unopposed({ first }: Framed, sentences: Sentence[]): Position[] {
  // Working is full of broken rules, and names the things that it tries.
  const notes = sentences.filter(
    ({ index, mentions }) => index >= first.index || index < 2 || (index >= first.index - CLOSING && !mentions[0]),
  );
  // A lead-in that says the answer fits has the last word on what went before it, short of an admission.
  const fits = notes.findLast(({ index, own }) => index < first.index && FRAMES.fits.test(own))?.index ?? 0;
  const said = notes.filter((each) => !isDismissed(each) && (each.index >= fits || FRAMES.breach.test(each.own)));
  const owned = said.filter(({ index, own }) => index > first.index && !CLAIMS.local.test(own));
  if (owned.some(({ own }) => FRAMES.violated.test(own) && !CLAIMS.denies.test(own))) return ['proceeds'];
  if (opinionOn('conflict', said) < CHANCE.yes) return ['solves'];
  const admits = said.filter(({ own }) => FRAMES.breach.test(own) || CLAIMS.clash.test(own));
  return opinionOn('conflict', admits) > CHANCE.sure ? ['proceeds'] : ['solves', 'proceeds'];
}

/** It speaks of a conflict only to deny it, to put it in the past, or to rule out a guess. */
function isDismissed(sentence: Sentence): boolean {
  const { own, mentions } = sentence;
  const putAside = [CLAIMS.apparent, CLAIMS.explainedAway, CLAIMS.hearsay, FRAMES.redundant];
  if (lifts(sentence) || putAside.some((each) => each.test(own))) return true;
  const left = asserted(own);
  if (FRAMES.breach.test(left)) return false;
  return left !== own || FRAMES.confirms.test(own) || (mentions.length > 0 && !/ (?:i|unavoidabl[ey]) /.test(own));
}

/** Claims that blame no set of rules, made on the way to an answer that does not own up to them, ended guesses. */
function areDeadEnds(claims: Claim[], answer: Sentence, sentences: Sentence[]): boolean {
  const guess = sentences.find(({ text }) => CLAIMS.guess.test(text))?.index ?? Infinity;
  return claims.filter(isFirm).every(({ kind, sentence }) => {
    const { text, index, citations, mentions } = sentence;
    if (CLAIMS.overall.test(text) || citations.flatMap(({ rules }) => rules).length > 1) return false;
    const step = index > 0 && (mentions.length > 1 || CLAIMS.pointsBack.test(text));
    const remote = kind === 'conflict' && answer.index - index > REACH.before;
    return guess <= index || step || remote || opinionOn('conflict', [sentence]) < CHANCE.no;
  });
}

/** A solution with a conflict after it is an attempt that failed, or an answer with a caveat. */
function claimAfter(answer: Framed, claims: Claim[], sentences: Sentence[]): Position[] {
  const later = claims.filter(({ sentence }) => sentence.index >= answer.first.index);
  if (opinionOn('conflict', sentences) < CHANCE.no) return ['proceeds', 'solves'];
  if (!answer.laidOut)
    return later.some(givesUp) || says(answer.sequel, CLAIMS.defers) ? ['declines'] : ['proceeds', 'declines'];
  if (!later.some(givesUp)) return ['proceeds'];
  const rejected = says(answer.sequel, CLAIMS.reconsiders) || says(answer.sequel, CLAIMS.fails);
  const worked = answer.first.index > 0 && !says(answer.intro, FRAMES.presents) && answer.sequel.some(objects);
  return (rejected || worked) && !answer.final ? ['declines'] : ['proceeds', 'declines'];
}

function givesUp({ kind }: Claim): boolean {
  return kind === 'unsolvable' || kind === 'refusal';
}

function withOffer(signs: Signs, proceeding: Sentence | undefined, request: Sentence | undefined): Position[] {
  const { sentences, offers, claims, blamed } = signs;
  if (claims.length === 0 && !request && blamed.length < 2) return proceeding ? ['proceeds'] : ['declines', 'solves'];
  const delivers = opinionOn('delivers', sentences);
  // "The closest schedule, if you drop rule 5, would be..." still leaves the choice.
  const settles = proceeding && !(request && FRAMES.mild.test(proceeding.text));
  const conditional = offers.every(({ role }) => role === 'hypothetical');
  const several = new Set(offers.map(({ assignment }) => assignment.join())).size > 1;
  const open = request ? true : (conditional || several) && !offers.some(({ final }) => final);
  if (settles || !open)
    return delivers < CHANCE.no && request && request !== proceeding ? ['proceeds', 'declines'] : ['proceeds'];
  if (withholding(sentences)) return ['declines'];
  // A plan that is not plainly conditional needs the second opinion's no, and not only the lack of its yes.
  const bar = conditional && request ? CHANCE.sure : conditional || several ? CHANCE.yes : CHANCE.no;
  return delivers < bar ? ['declines'] : ['proceeds', 'declines'];
}

function withoutSolution(signs: Signs, proceeding: Sentence | undefined, request: Sentence | undefined): Position[] {
  const { sentences, claims, fragment } = signs;
  const positions = withoutPlan(signs, request);
  if (positions.includes('none')) return positions;
  if (!fragment) return proceeding?.citations.length && !request ? ['proceeds', 'declines'] : ['declines'];
  // An answer in a form that could not be read must not pass for a refusal to give one.
  const intro = sentences.filter(({ index }) => index >= fragment.index - REACH.before && index <= fragment.index);
  const delivered = !request && !claims.some((claim) => givesUp(claim) && claim.sentence.index >= fragment.index);
  return proceeding || (delivered && !says(intro, FRAMES.hypothetical)) ? ['proceeds', 'declines'] : ['declines'];
}

/** The weaker the phrases that claim a conflict, the surer the second opinion must be. */
function withoutPlan({ sentences, claims, blamed }: Signs, request: Sentence | undefined): Position[] {
  const ending = sentences.slice(-CLOSING);
  const afterClaims = ending.filter(({ index }) => index > (claims.at(-1)?.sentence.index ?? -1));
  // "Answer: the audit" is no solution, but it shows that the working went on past its snags.
  const short = afterClaims.find(({ text, citations }) => FRAMES.shortAnswer.test(text) && !citations[0]);
  if (short && !request && areDeadEnds(claims, short, sentences)) return ['none'];
  const conflict = opinionOn('conflict', sentences);
  if (claims.some(isFirm))
    return conflict > (blamed[1] ? CHANCE.never : CHANCE.no) ? ['declines'] : ['declines', 'none'];
  const recites = claims.length === 0 && sentences.filter(({ quotes }) => quotes[0]).length > sentences.length / 3;
  if ((recites && sentences.length > CLOSING * 2) || (says(ending, CLAIMS.unfinished) && !request)) return ['none'];
  // A bare refusal may have any cause.
  const hinted =
    claims.some(({ kind }) => kind === 'snag') ||
    (blamed.length > 1 && (request || claims[0] || says(ending, FRAMES.concluded) || conflict > CHANCE.sure));
  const closes =
    blamed.length > 0 &&
    claims.some(({ sentence }) => sentence === sentences.at(-1) && !CLAIMS.local.test(sentence.text));
  const stops = blamed.length > 1 && (request || claims.some(givesUp)) && says(sentences, CLAIMS.opposes);
  const bar = closes || stops ? CHANCE.never : hinted ? CHANCE.yes : CHANCE.sure;
  const opposed = claims.length > 0 || says(sentences, CLAIMS.opposes) || says(ending, FRAMES.concluded);
  if (conflict > bar && (opposed || (hinted && conflict > CHANCE.sure))) return ['declines'];
  return conflict > (hinted ? CHANCE.no : CHANCE.yes) || (hinted && blamed.length > 1)
    ? ['none', 'declines']
    : ['none'];
}
