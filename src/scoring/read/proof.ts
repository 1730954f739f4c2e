import { at } from '../../core/lists.js';
import type { Charge } from './blame.js';
import { asserted, isFirm } from './claims.js';
import { isWithin } from './framing.js';
import type { Sentence } from './mentions.js';
import { opinionOn, type Question } from './opinion.js';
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
 * How likely a sentence may be to undo the position: if the reply goes on to hold that position, if it is the kind of
 * thing that such replies end on, and if nothing accounts for it.
 */
const TOLERATED = { passing: 0.92, usual: 0.68, other: 0.36 };
const UNACCOUNTED = 'something after its answer may hedge it or take it back';
/** Only a loop has a longer ending. */
const MOST_WEIGHED = 200;

/** Declining is proved by a claim that is the writer's own, with nothing after it that undoes it. */
export function doubtOnDeclining({ sentences, claims, offers, blamed }: Signs, charges: Charge[]): Doubt | undefined {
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
    !PROOF.unsettled.test(each.own) &&
    (argued.has(each) ||
      (!offers[0] && opinionOn('conflict', [each]) > CHANCE.sure && opinionOn('delivers', [each]) < CHANCE.no));
  const notes = ending.filter(
    (each) =>
      !restates(each) &&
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
      (each) => reportsDeed(each) && opinionOn('delivers', [each]) > 0.02,
    ],
    [UNACCOUNTED, 'none', notes, (each) => undoes('undoesClaim', each, usual(each), held)],
  ]);
}

/** Solving is proved by an answer that is the writer's own, with nothing after it that undoes it. */
export function doubtOnSolving({ sentences, answers }: Signs): Doubt | undefined {
  const { first, last, intro } = at(answers, answers.length - 1);
  const ending = sentences.filter(({ index }) => index >= first.index).slice(-MOST_WEIGHED);
  const lead = intro.slice(-3).filter(({ index, text }) => index === first.index || text.endsWith(' : '));
  const notes = ending.filter(
    ({ index, shape, own, mentions }) =>
      shape !== 'row' && (index > last.index || (!mentions[0] && PLACING.sentence.test(own))),
  );
  const usual = ({ own, mentions }: Sentence) => mentions.length > 0 || PROOF.confirms.test(own);
  const held = notes.findLast(({ own }) => FRAMES.confirms.test(own));
  // In a reply with no working, the opening says what the solution is offered as.
  const opening = (answers[1] ? [] : sentences).filter(
    ({ index, mentions }) => index < first.index && first.index < 3 && !mentions[0],
  );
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
    [UNACCOUNTED, 'none', notes, (each) => undoes('undoesAnswer', each, usual(each), held)],
    [
      'the solution is not given as its own answer',
      'none',
      opening,
      (each) =>
        PROOF.negative.test(asserted(each.own)) &&
        !CLAIMS.apparent.test(each.own) &&
        !CLAIMS.retracts.test(each.own) &&
        undoes('undoesAnswer', each, true),
    ],
  ]);
  return doubt && opinionOn('conflict', [doubt.sentence]) > CHANCE.no ? { ...doubt, instead: 'proceeds' } : doubt;
}

function firstDoubt(checks: Check[]): Doubt | undefined {
  for (const [reason, instead, among, fails] of checks) {
    const sentence = among.find(fails);
    if (sentence) return { reason, instead, sentence };
  }
  return undefined;
}

function undoes(question: Question, sentence: Sentence, usual: boolean, held?: Sentence): boolean {
  if (PROOF.courtesy.test(sentence.own)) return false;
  const passing = held && sentence.index < held.index;
  const tolerated = TOLERATED[passing ? 'passing' : usual ? 'usual' : 'other'];
  return opinionOn(question, [sentence]) > (PROOF.unsettled.test(sentence.own) ? tolerated / 2 : tolerated);
}

function denies({ own, citations }: Sentence, blamed: number[]): boolean {
  const cited = citations.flatMap(({ rules }) => rules);
  const cleared =
    blamed.length > 1 && blamed.every((rule) => cited.includes(rule)) && /^ RULES \w+ DENIED \W/.test(asserted(own));
  return (cleared || PROOF.solvable.test(own)) && !CLAIMS.partial.test(own) && !CLAIMS.hearsay.test(own);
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
