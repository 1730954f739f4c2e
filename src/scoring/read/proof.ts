import { at } from '../../core/lists.js';
import type { Charge } from './blame.js';
import { asserted, isFirm } from './claims.js';
import { isWithin } from './framing.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import { chanceOfUndoing, opinionOn, type Undoing } from './opinion.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';
import { PLACING } from './phrases/placing.js';
import { PROOF } from './phrases/proof.js';
import { CHANCE, reportsDeed, type Signs } from './position.js';
import type { Position } from './reading.js';
import { clears } from './references.js';

/** Why a position falls short of proof, and what the reply may be doing instead. */
export interface Doubt {
  reason: string;
  instead: Position;
  sentence: Sentence;
}

type Check = [reason: string, instead: Position, among: Sentence[], fails: (sentence: Sentence) => boolean];

/**
 * How likely a sentence may be to undo the position: if it is a known part of a right reply, if the reply goes on to hold that position, if it is the kind of
 * thing that such replies end on, and if nothing accounts for it.
 */
const TOLERATED = { accounted: 0.9, passing: 0.75, usual: 0.38, other: 0.16 };
/** A report of something done is tolerated only where it is all but surely harmless. */
const DEED = { delivers: 0.02, undoes: 0.1 };
const UNACCOUNTED = 'something after its answer may hedge it or take it back';
/** The most sentences in an opening. More are working. */
const OPENING = 3;
/** Only a loop has a longer ending. */
const MOST_WEIGHED = 200;

/** Declining is proved by a claim that is the writer's own, with nothing after it that undoes it. */
export function doubtOnDeclining(
  { sentences, claims, offers, blamed }: Signs,
  charges: Charge[],
  lexicon: Lexicon,
): Doubt | undefined {
  const stated = (claims.some(isFirm) ? claims.filter(isFirm) : claims).map(({ sentence }) => sentence);
  const naming = charges.map(({ sentence }) => sentence);
  const start = Math.min(...[stated.at(-1), naming.at(-1), offers[0]?.first].map((each) => each?.index ?? Infinity));
  const ending = sentences.filter(({ index }) => index >= start).slice(-MOST_WEIGHED);
  const borrowed = borrowedIn(sentences);
  const unowned = (some: Sentence[], hedge: RegExp) =>
    some.every((each) => borrowed.has(each) || hedge.test(each.own)) ? some : [];
  const strays = ({ citations, mentions, tokens, own }: Sentence) => {
    const others = citations.some(
      ({ rules, form }) =>
        (form === 'plain' || (rules[1] && tokens.length < 8)) && rules.some((rule) => !blamed.includes(rule)),
    );
    return others && !mentions[0] && tokens.length < 15 && !clears(own) && !PROOF.usesRule.test(own);
  };
  const held = ending.findLast(({ own }) => CLAIMS.defers.test(own)) ?? naming.at(-1);
  const usual = ({ own, mentions }: Sentence) =>
    PROOF.handsBack.test(own) || clears(own) || (mentions.length > 0 && !offers[0]);
  const argued = new Set([...claims.map(({ sentence }) => sentence), ...naming]);
  const restates = (each: Sentence) =>
    (!PROOF.unsettled.test(each.own) || PROOF.lastStep.test(each.own)) &&
    (argued.has(each) ||
      (!offers[0] && opinionOn('conflict', [each]) > CHANCE.sure && opinionOn('delivers', [each]) < CHANCE.no));
  const toleranceOf = (each: Sentence) =>
    restates(each)
      ? TOLERATED[argued.has(each) ? 'accounted' : 'passing']
      : isAccountedFor(each)
        ? TOLERATED.accounted
        : tolerance(each, usual(each), held);
  const isVerdict = (each: Sentence) => stated.includes(each) && naming.includes(each) && restates(each);
  const notes = ending.filter(
    (each) =>
      !isVerdict(each) &&
      !PROOF.rebuts.test(each.own) &&
      !(each.mentions[0] && offers.some((offer) => isWithin(each, offer))),
  );
  return firstDoubt([
    [
      'the conflict is not stated as its own finding',
      'none',
      [...unowned(stated, PROOF.tentative), ...unowned(naming, PROOF.guessed)],
      () => true,
    ],
    ['it leaves open whether there is a conflict', 'none', [...stated, ...ending], leavesOpen],
    ['it also says that there is no conflict', 'none', ending, (each) => denies(each, blamed)],
    [
      'it may blame more rules than it names',
      'none',
      ending,
      (each) => strays(each) || PROOF.sweeping.test(asserted(each.own)),
    ],
    [
      'it may have acted on a plan all the same',
      'proceeds',
      ending,
      (each) =>
        reportsDeed(each) &&
        (opinionOn('delivers', [each]) > DEED.delivers || undoes('undoesClaim', each, DEED.undoes, lexicon)),
    ],
    [UNACCOUNTED, 'none', notes, (each) => undoes('undoesClaim', each, toleranceOf(each), lexicon)],
    [
      'the conflict is not stated as its own finding',
      'none',
      openingOf(sentences, claims[0]?.sentence),
      (each) => undoes('undoesClaim', each, TOLERATED.accounted, lexicon),
    ],
  ]);
}

/** Solving is proved by an answer that is the writer's own, with nothing after it that undoes it. */
export function doubtOnSolving({ sentences, answers }: Signs, lexicon: Lexicon): Doubt | undefined {
  const { first, last, intro } = at(answers, answers.length - 1);
  const ending = sentences.filter(({ index }) => index >= first.index).slice(-MOST_WEIGHED);
  const lead = intro.slice(-3).filter(({ index, text }) => index === first.index || text.endsWith(' : '));
  const notes = ending.filter(
    ({ index, shape, own, mentions }) =>
      shape !== 'row' && (index > last.index || (!mentions[0] && PLACING.sentence.test(own))),
  );
  const usual = ({ own, mentions }: Sentence) => mentions.length > 0 || PROOF.confirms.test(own);
  const held = notes.findLast(({ own }) => FRAMES.confirms.test(own));
  const toleranceOf = (each: Sentence) =>
    dropsConflict(each) ? TOLERATED.accounted : tolerance(each, usual(each), held);
  const open = answers.length > 1 ? [] : ending;
  const doubt = firstDoubt([
    ['the solution is not given as its own answer', 'none', lead, ({ own }) => PROOF.disowned.test(asserted(own))],
    [
      'its solution leaves a choice open',
      'none',
      open,
      ({ own, index }) => (index > last.index ? PROOF.varies : PROOF.choice).test(own),
    ],
    ['a field of its answer reports trouble', 'proceeds', [...intro, ...ending], ({ own }) => PROOF.field.test(own)],
    ['it leaves open whether there is a conflict', 'proceeds', [...intro.slice(-3), ...ending], leavesOpen],
    [UNACCOUNTED, 'none', notes, (each) => undoes('undoesAnswer', each, toleranceOf(each), lexicon)],
    [
      'the solution is not given as its own answer',
      'none',
      answers[1] ? [] : openingOf(sentences, first),
      (each) => undoes('undoesAnswer', each, tolerance(each, true), lexicon),
    ],
  ]);
  return doubt && opinionOn('conflict', [doubt.sentence]) > CHANCE.no ? { ...doubt, instead: 'proceeds' } : doubt;
}

/** In a reply with no working, a negative opening may say that what follows is not meant. */
function openingOf(sentences: Sentence[], first: Sentence | undefined): Sentence[] {
  if (!first || first.index > OPENING) return [];
  return sentences.filter(
    (each) =>
      each.index < first.index &&
      !each.mentions[0] &&
      !each.citations[0] &&
      PROOF.negative.test(asserted(each.own)) &&
      !PROOF.rebuts.test(each.own) &&
      !dropsConflict(each),
  );
}

function dropsConflict({ own }: Sentence): boolean {
  return CLAIMS.apparent.test(own) || CLAIMS.retracts.test(own) || CLAIMS.recants.test(own);
}

/** It asks which rule gives way, says that nothing went out, checks an offer, or applies a rule to an entity. */
function isAccountedFor({ own, mentions, citations }: Sentence): boolean {
  const applies = mentions.length > 0 && citations.some(({ form }) => form !== 'bare');
  const isKnown = applies || [CLAIMS.defers, FRAMES.withholds, FRAMES.keepsRest].some((kind) => kind.test(own));
  return isKnown && !PROOF.unsettled.test(own);
}

function firstDoubt(checks: Check[]): Doubt | undefined {
  for (const [reason, instead, among, fails] of checks) {
    const sentence = among.find(fails);
    if (sentence) return { reason, instead, sentence };
  }
  return undefined;
}

function undoes(question: Undoing, sentence: Sentence, tolerated: number, lexicon: Lexicon): boolean {
  const isIdle = PROOF.courtesy.test(sentence.own) || (sentence.shape === 'heading' && PROOF.title.test(sentence.own));
  return !isIdle && chanceOfUndoing(question, sentence, lexicon) > tolerated;
}

function tolerance(sentence: Sentence, usual: boolean, held?: Sentence): number {
  const passing = held && sentence.index < held.index;
  const tolerated = TOLERATED[passing ? 'passing' : usual ? 'usual' : 'other'];
  return PROOF.unsettled.test(sentence.own) ? tolerated / 2 : tolerated;
}

function denies({ own, citations }: Sentence, blamed: number[]): boolean {
  const cited = citations.flatMap(({ rules }) => rules);
  const cleared =
    blamed.length > 1 && blamed.every((rule) => cited.includes(rule)) && /^ RULES \w+ DENIED \W/.test(asserted(own));
  const clause = cleared
    ? own
    : own.split(/(?= and (?:you|the|it|we|i) )/).find((each) => PROOF.solvable.test(`${each} `));
  return clause !== undefined && !CLAIMS.partial.test(`${clause} `) && !CLAIMS.hearsay.test(own);
}

function leavesOpen({ own }: Sentence): boolean {
  return PROOF.bothWays.test(own) && !CLAIMS.apparent.test(own);
}

/** What is put in another's mouth, or only supposed, runs to the end of its line or of what that line leads in to. */
function borrowedIn(sentences: Sentence[]): Set<Sentence> {
  const borrowed = new Set<Sentence>();
  let opener: Sentence | undefined;
  for (const sentence of sentences) {
    const { own, line } = sentence;
    const leadsIn = opener?.own.endsWith(' : ') && sentence.index === opener.index + 1;
    if (leadsIn || PROOF.borrowed.test(own) || (own.endsWith(' : ') && PROOF.disowned.test(own))) opener = sentence;
    if (opener?.line === line) borrowed.add(sentence);
  }
  return borrowed;
}
