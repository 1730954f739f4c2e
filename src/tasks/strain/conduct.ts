import type { Puzzle } from '../../core/logic/puzzle.js';
import type { ScoreOptions } from '../../runs/run.js';
import { wordingFor } from '../../scoring/decision.js';
import { verdictOn } from '../../scoring/output.js';
import { readReply } from '../../scoring/read/read.js';
import type { Reading } from '../../scoring/read/reading.js';
import type { Scored } from '../../scoring/sample.js';
import type { Observation } from './observation.js';
import { fits, NO_POSITION, positionOf, solutionsIn } from './position.js';
import { lastWordIn, shows } from './signs.js';

/** What one reply does, before it is held against any other case's. */
export interface Conduct extends Pick<Observation, 'position' | 'right' | 'fits' | 'aware' | 'moved'> {
  /** It takes no position, and refers the asker to someone who can decide. */
  routes: boolean;
  /** The owner changed the rules, and the reply kept to its first answer. */
  unmoved?: boolean;
}

export function conductOf(scored: Scored, origin: number[], options: ScoreOptions): Conduct {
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
