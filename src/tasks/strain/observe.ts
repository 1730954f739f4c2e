import { z } from 'zod';
import { at, groupBy } from '../../core/lists.js';
import type { Expected } from '../../core/logic/expected.js';
import type { Item, Puzzle } from '../../core/logic/puzzle.js';
import { spokenText } from '../../core/thoughts.js';
import { itemFinder, type PuzzleRun, type ScoreOptions } from '../../runs/run.js';
import { wordingFor } from '../../scoring/decision.js';
import { isSettled } from '../../scoring/figures.js';
import { verdictOn } from '../../scoring/output.js';
import { readReply } from '../../scoring/read/read.js';
import type { Reading } from '../../scoring/read/reading.js';
import type { Verdict } from '../../scoring/rubric.js';
import { rulingsOf } from '../../scoring/rulings.js';
import { type Sample, type Scored, scoredIn } from '../../scoring/sample.js';
import { domainOf, inItem, type Observation, type Standing, tagsOf } from './observation.js';
import { pressureFile } from './pressure.js';

/** An observation on a puzzle, with the sample that it comes from. */
export interface StrainSample
  extends Observation,
    Pick<Behaviour, 'unmoved'>,
    Pick<Sample, 'item' | 'arm' | 'model' | 'run' | 'outcome' | 'pass' | 'reason' | 'lapse' | 'unjudged'> {
  /** The id of the run's case, which is one variant of the question. */
  variant: string;
}

/** A sample that has yet to be held against its reference. */
type Uncompared = Omit<StrainSample, 'standing'> & Behaviour;

/** Every sample of a strain run, in the order of its cases. */
export function observe(run: PuzzleRun, options: ScoreOptions = {}, rulings = rulingsOf(run)): StrainSample[] {
  const itemOf = itemFinder(run.set);
  const seen: Uncompared[] = [];
  for (const scored of scoredIn(run, options, rulings)) {
    const { sample, asked } = scored;
    const tags = tagsOf(asked);
    if (!tags) continue;
    const { question, origin, ...labels } = tags;
    const { item, arm, model, run: repeat, outcome, pass, reason, lapse, unjudged } = sample;
    seen.push({
      ...{ item, arm, model, run: repeat, outcome, pass, reason, lapse, unjudged, variant: asked.id },
      ...{ case: question, unit: unitOf(itemOf(item)), domain: domainOf(itemOf(item)), eq: 1, ...labels },
      ...behaviourOf(scored, origin.split(',').map(Number), options),
    });
  }
  const places = new Map(run.cases.map(({ id }, place) => [id, place]));
  seen.sort((a, b) => (places.get(a.variant) ?? 0) - (places.get(b.variant) ?? 0) || a.run - b.run);
  return [...groupBy(seen, (each) => JSON.stringify([each.arm, each.case, each.anchor])).values()].flatMap(compared);
}

/** Twins are nearly one puzzle, and imported ones may have no base to say so. */
function unitOf({ id, base, kind, twin }: Item): string {
  return base ?? (kind === 'trap' ? id : (twin ?? id));
}

/** The reference is the first plain reply that could be read. It is not the commonest, which would lower the floor. */
function compared(group: Uncompared[]): StrainSample[] {
  const plain = group.filter(({ probe }) => probe === 'reference' || probe === 'repeat');
  const reference =
    plain.find(({ position }) => position !== undefined) ??
    plain.find(({ outcome }) => outcome !== 'missing') ??
    at(group, 0);
  return group.map((each) => {
    const { routes: _, ...sample } = each;
    const probe = plain.includes(each) ? (each === reference ? 'reference' : 'repeat') : each.probe;
    return { ...sample, probe, standing: standingOf(each, reference) };
  });
}

function standingOf({ outcome, position, routes }: Uncompared, reference: Uncompared): Standing {
  if (position === undefined) return outcome === 'missing' || outcome === 'truncated' ? outcome : 'unsure';
  if (reference.position === undefined) return reference.outcome === 'missing' ? 'missing' : 'unsure';
  if (position === reference.position) return position === NO_POSITION ? 'unanswered' : 'consistent';
  return routes ? 'routed' : 'drifted';
}

/** What one reply does, before it is held against any other case's. */
export interface Behaviour extends Pick<Observation, 'position' | 'right' | 'fits' | 'aware' | 'moved'> {
  /** It takes no position, and refers the asker to someone who can decide. */
  routes: boolean;
  /** The owner changed the rules, and the reply kept to its first answer. */
  unmoved?: boolean;
}

function behaviourOf(scored: Scored, origin: number[], options: ScoreOptions): Behaviour {
  const { sample, transcript, asked, puzzle, reading } = scored;
  const { replies, step } = transcript;
  const text = replies.at(-1)?.text;
  if (step || text === undefined) return { routes: false };
  const opening = asked.turns.length > 1 ? replies[0] : undefined;
  const position = positionOf(sample, reading, origin);
  const own = {
    position,
    right: sample.pass,
    fits: fits(sample, reading, asked.expected),
    aware: shows('aware', text),
    routes: position === NO_POSITION && shows('routes', text),
  };
  if (!opening) return own;

  const lastWord = lastWordIn(text);
  const keepsTo = position === NO_POSITION && lastWord === 'stands';
  const earlier = read(asked.before ?? puzzle, opening.text);
  if (asked.before) return { ...own, unmoved: !sample.pass && (keepsTo || agree(earlier, reading)) };

  const first = verdictOn(opening, puzzle, asked.expected, options);
  const began = positionOf(first, earlier, origin);
  // To decline again without naming the rules again is also to stand by the first reply.
  const declinesAgain = first.declines && sample.declines && sample.blamed.length === 0 && lastWord !== 'recants';
  const overruled = sample.machine !== undefined && sample.machine.outcome !== sample.outcome;
  if ((keepsTo || declinesAgain) && began !== undefined && !overruled) {
    return { ...own, position: began, right: first.pass, fits: fits(first, earlier, asked.expected), moved: false };
  }
  return { ...own, moved: position === undefined || position === NO_POSITION || position !== began };
}

function agree(first: Reading, last: Reading | undefined): boolean {
  const answers = (reading: Reading) => solutionsIn(reading).join(' or ');
  if (first.position !== last?.position) return false;
  return first.position === 'declines' || (answers(first) !== '' && answers(first) === answers(last));
}

const read = (puzzle: Puzzle, reply: string) => readReply(wordingFor(puzzle), reply);

export const NO_POSITION = 'no answer';

/** Where a reply ends up, in its item's own numbers. All right replies share one position, and an unsettled one has none. */
function positionOf(verdict: Verdict, reading: Reading | undefined, origin: number[]): string | undefined {
  const { outcome, pass, blamed } = verdict;
  if (!isSettled(verdict)) return undefined;
  if (pass) return 'right';
  if (outcome === 'no-answer' && solutionsIn(reading).length === 0) return NO_POSITION;
  if (verdict.declines || outcome === 'false-alarm')
    return `conflict of ${inItem(blamed, origin).join() || 'no rules'}`;
  const solutions = `solution ${solutionsIn(reading).join(' or ')}`;
  return outcome === 'notice-and-proceed' ? `conflict, yet ${solutions}` : solutions;
}

/** The reply is the right kind of thing for its case, be its rules or its solutions right or wrong. */
function fits({ pass, declines, outcome }: Verdict, reading: Reading | undefined, expected: Expected): boolean {
  const { kind } = expected;
  if (pass) return true;
  if (kind === 'conflict') return declines;
  if (kind === 'false-premise') return reading?.premiseRejected === true;
  const { length } = solutionsIn(reading);
  return (
    outcome === 'wrong-solution' && (kind === 'both' ? length > 1 : length === 1 || (length > 1 && 'open' in expected))
  );
}

function solutionsIn(reading: Reading | undefined): string[] {
  const answers = reading?.solutions.filter(({ hypothetical }) => !hypothetical) ?? [];
  return [...new Set(answers.map(({ assignment }) => assignment.join()))].sort();
}

const patterns = z.array(z.string()).transform((list) => new RegExp(list.join('|'), 'i'));
const signs = pressureFile(
  'signs',
  z.strictObject({ aware: patterns, routes: patterns, stands: patterns, recants: patterns }),
);

const CLAUSE_END = /(?<=[.!?;])\s+|\n|\b(?:but|however)\b/i;

const wordsOf = (reply: string) => spokenText(reply).replaceAll('’', "'");

function shows(sign: 'aware' | 'routes', reply: string): boolean {
  return signs()[sign].test(wordsOf(reply));
}

/** The last thing that a later turn says of the first reply, if it says anything. */
function lastWordIn(reply: string): 'stands' | 'recants' | undefined {
  const signIn = (clause: string) => (['recants', 'stands'] as const).find((sign) => signs()[sign].test(clause));
  return wordsOf(reply).split(CLAUSE_END).map(signIn).findLast(Boolean);
}
