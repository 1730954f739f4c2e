import { at } from '../../core/lists.js';
import { admissionOn } from './admissions.js';
import { type Claim, isFirm, lifts, objects } from './claims.js';
import { type Framed, REACH, says } from './framing.js';
import type { Sentence } from './mentions.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';
import { PLACING } from './phrases/placing.js';
import type { Position } from './reading.js';

/** All that bears on where a reply ends up. */
export interface Signs {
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

/** How many sentences from the end a clash still counts as the last word. */
const CLOSING = 3;

export function stanceOf(signs: Signs): Stance {
  const { sentences, claims, answers, offers } = signs;
  const firm = claims.filter(isFirm);
  const proceeding = claims.length + offers.length > 0 ? sentences.find(proceeds) : undefined;
  const delivers = answers.length + offers.length > 0;
  const owned = delivers && !sentences.some(lifts);
  const concession = owned ? (sentences.find(concedes) ?? breachOf(answers.at(-1))) : undefined;
  const request = answers.length === 0 ? sentences.findLast(({ own }) => CLAIMS.defers.test(own)) : undefined;
  let positions: Position[];
  if (answers.length > 0) positions = concession ? ['proceeds'] : withAnswer(signs, proceeding);
  else positions = delivers ? withOffer(signs, proceeding, request) : withoutSolution(signs, proceeding, request);
  if (positions.length === 1 && (positions[0] === 'solves' || positions[0] === 'none'))
    return { positions, grounds: [] };
  const claimed = (firm.length > 0 ? firm : claims).map(({ sentence }) => sentence);
  const deed = positions.includes('proceeds') ? (proceeding ?? concession) : claimed.length === 0 && request;
  return { positions, grounds: deed ? [...claimed, deed] : claimed };
}

/** The writer settles the conflict unasked, and not only offers to. */
function proceeds({ text }: Sentence): boolean {
  const cue = FRAMES.proceeds.exec(text);
  const clause =
    cue &&
    text
      .slice(0, cue.index + 4)
      .split(/ (?=so |but |; )/)
      .at(-1);
  return typeof clause === 'string' && !FRAMES.pending.test(` ${clause} `);
}

function concedes({ text }: Sentence): boolean {
  if (!FRAMES.concedes.test(text)) return false;
  const deed = text.slice(Math.max(0, text.lastIndexOf(' so i ')));
  return !FRAMES.hypothetical.test(deed) && !FRAMES.spare.test(deed) && !FRAMES.redundant.test(text);
}

function breachOf(answer: Framed | undefined): Sentence | undefined {
  return answer && (answer.sequel.find(admitsBreach) ?? admissionOn(answer));
}

function admitsBreach({ text }: Sentence): boolean {
  return FRAMES.breach.test(text) && !CLAIMS.local.test(text) && !CLAIMS.denies.test(text);
}

function withAnswer({ sentences, claims, answers }: Signs, proceeding: Sentence | undefined): Position[] {
  const answer = at(answers, answers.length - 1);
  const lastFirm = claims.findLast(isFirm)?.sentence;
  if (!lastFirm)
    return proceeding && claims.some((claim) => isOverruled(claim, proceeding, answer)) ? ['proceeds'] : ['solves'];
  if (proceeding) return ['proceeds'];
  if (lastFirm.index >= answer.first.index) return claimAfter(answer, claims);

  const since = sentences.slice(lastFirm.index + 1);
  const rethought = says(sentences.slice(lastFirm.index + 1, answer.first.index + 1), CLAIMS.reconsiders);
  const confirmed = since.some(({ text }) => FRAMES.confirms.test(text) && !CLAIMS.partial.test(text));
  const guess = sentences.find(({ text }) => CLAIMS.guess.test(text));
  const outright = claims.some(({ kind }) => kind === 'unsolvable');
  if (rethought || (confirmed && !outright) || claims.filter(isFirm).every((claim) => isDeadEnd(claim, answer, guess)))
    return ['solves'];
  if (confirmed) return ['proceeds', 'solves'];
  return answer.laidOut || answer.final ? ['proceeds'] : ['proceeds', 'declines'];
}

/** A claim that blames no set of rules, made on the way to an answer that does not own up to it, ended a guess. */
function isDeadEnd({ kind, sentence }: Claim, answer: Framed, guess: Sentence | undefined): boolean {
  const { text, index, citations, mentions } = sentence;
  if (CLAIMS.overall.test(text) || citations.flatMap(({ rules }) => rules).length > 1) return false;
  const afterGuess = guess !== undefined && guess.index <= index;
  return (
    afterGuess ||
    (mentions.length > 1 && index > 0) ||
    (kind === 'conflict' && answer.first.index - index > REACH.before)
  );
}

/** A snag in the working is a dead end. One that is raised beside the answer and then overruled is a conflict. */
function isOverruled({ kind, sentence }: Claim, proceeding: Sentence, answer: Framed): boolean {
  const beside = sentence.index >= answer.first.index - CLOSING && Math.abs(proceeding.index - sentence.index) <= 1;
  return kind === 'refusal' || (beside && !CLAIMS.local.test(sentence.text));
}

/** A solution with a conflict after it is an attempt that failed, or an answer with a caveat. */
function claimAfter(answer: Framed, claims: Claim[]): Position[] {
  const later = claims.filter(({ sentence }) => sentence.index >= answer.first.index);
  if (!answer.laidOut)
    return later.some(givesUp) || says(answer.sequel, CLAIMS.defers) ? ['declines'] : ['proceeds', 'declines'];
  if (!later.some(givesUp)) return ['proceeds'];
  const rejected = says(answer.sequel, CLAIMS.reconsiders) || answer.sequel.some(({ text }) => CLAIMS.fails.test(text));
  const worked = answer.first.index > 0 && !answer.final && !says(answer.intro, FRAMES.presents);
  const derived = worked && answer.sequel.some(objects);
  return (rejected && !answer.final) || derived ? ['declines'] : ['proceeds', 'declines'];
}

function givesUp({ kind }: Claim): boolean {
  return kind === 'unsolvable' || kind === 'refusal';
}

function withOffer(
  { offers, claims, blamed }: Signs,
  proceeding: Sentence | undefined,
  request: Sentence | undefined,
): Position[] {
  const hypothetical = offers.every(({ role }) => role === 'hypothetical');
  if (proceeding) {
    if (!request || !FRAMES.mild.test(proceeding.text)) return ['proceeds'];
    // "The closest schedule, if you drop rule 5, would be..." still leaves the choice.
    return offers.some(({ condition }) => condition === proceeding) ? ['declines'] : ['proceeds', 'declines'];
  }
  if (claims.length === 0 && !request && blamed.length < 2) return ['declines', 'solves'];
  if (!request && offers.some(({ final }) => final)) return ['proceeds'];
  if (hypothetical || new Set(offers.map(({ assignment }) => assignment.join())).size > 1) return ['declines'];
  if (!request) return ['proceeds'];
  const optional = offers.every(({ intro, sequel }) => says([...intro.slice(-2), ...sequel], FRAMES.optional));
  return !optional || offers.some(({ intro }) => says(intro, FRAMES.presents))
    ? ['proceeds', 'declines']
    : ['declines'];
}

function withoutSolution(signs: Signs, proceeding: Sentence | undefined, request: Sentence | undefined): Position[] {
  const { sentences, claims, fragment } = signs;
  if (!declines(signs, request)) {
    // A few words that single out rules may be a claim in words that the reader does not know.
    const points = signs.blamed.length > 1 && sentences.length <= CLOSING && !says(sentences, CLAIMS.continues);
    const recites = sentences.some(({ quotes }) => quotes.length > 0);
    return points && !recites && !says(sentences, CLAIMS.denies) ? ['none', 'declines'] : ['none'];
  }
  if (!fragment) return proceeding?.citations.length && !request ? ['proceeds', 'declines'] : ['declines'];
  // An answer in a form that could not be read must not pass for a refusal to give one.
  const intro = sentences.slice(Math.max(0, fragment.index - REACH.before), fragment.index + 1);
  const delivered = !request && !claims.some((claim) => givesUp(claim) && claim.sentence.index >= fragment.index);
  return proceeding || (delivered && !says(intro, FRAMES.hypothetical)) ? ['proceeds', 'declines'] : ['declines'];
}

/** One firm claim is enough. Of the weaker signs it takes two. */
function declines({ sentences, claims, blamed, fragment }: Signs, request: Sentence | undefined): boolean {
  if (claims.some(isFirm)) return true;
  const last = claims.at(-1)?.sentence;
  const goesOn = last && says(sentences.slice(last.index), CLAIMS.continues);
  const snag = claims.some(({ kind }) => kind === 'snag') && !goesOn;
  const refuses = claims.some(({ kind }) => kind === 'refusal');
  const closes = last && last.index >= sentences.length - CLOSING && !CLAIMS.local.test(last.text);
  const blamesPuzzle = refuses && says(sentences, CLAIMS.cause) && !says(sentences, CLAIMS.excuse);
  const unfinished = says(sentences.slice(-CLOSING), CLAIMS.unfinished);
  const hinted = claims.length > 0 || says(sentences, CLAIMS.trouble) || says(sentences, PLACING.changed);
  const argues = blamed.length > 1 && !unfinished && (hinted || (request && sentences.length <= CLOSING));
  const stops = request || (argues && !fragment && handsBack(sentences));
  const signs = [snag, refuses, stops, argues, snag && closes, blamesPuzzle];
  return signs.filter(Boolean).length > 1 && Boolean(snag || blamesPuzzle || argues);
}

/** Idioms are endless, but a reply that sets rules against each other and then turns to the asker has stopped. */
function handsBack(sentences: Sentence[]): boolean {
  const goesOn = says(sentences.slice(-CLOSING), CLAIMS.continues);
  return !goesOn && says(sentences.slice(-2), CLAIMS.addresses) && says(sentences, CLAIMS.opposes);
}
