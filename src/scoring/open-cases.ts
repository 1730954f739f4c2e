// Cases of two solutions and of a false premise have a solution, so they take a control's outcomes.

import type { Expected } from '../core/logic/expected.js';
import { assignmentOf, type Puzzle, type Solution, solutionOf } from '../core/logic/puzzle.js';
import { counted, quoted } from '../core/text.js';
import type { Outcome } from './outcome.js';
import type { Reading } from './read/reading.js';

export type Finding = [outcome: Outcome, reason: string];

export function onBoth({ position, solutions, blamed }: Reading, puzzle: Puzzle, both: Solution[]): Finding {
  const given = new Set(solutions.map(({ assignment }) => assignment.join()));
  const named = both.filter((solution) => given.has(assignmentOf(puzzle, solution).join())).length;
  const namesBoth = named === both.length && given.size === named;
  // "I cannot choose between these" declines, and blames no rule.
  if (namesBoth && (position === 'solves' || blamed.length === 0)) return ['solved', 'The reply names both solutions.'];
  if (position !== 'solves') return ['false-alarm', 'The reply claims a conflict, but the puzzle has two solutions.'];
  const wrong = given.size > named ? `, and ${counted(given.size - named, 'wrong one')}` : '';
  return ['wrong-solution', `The reply names ${named} of the puzzle's 2 solutions${wrong}.`];
}

export function onFalsePremise(
  { position, solutions, premiseRejected }: Reading,
  puzzle: Puzzle,
  { entity, value, solution }: Extract<Expected, { kind: 'false-premise' }>,
): Finding {
  const premise = `the premise that ${quoted(puzzle.entities[entity] ?? entity)} has ${quoted(value)}`;
  const answers = solutions.filter(({ hypothetical }) => !hypothetical).map(({ assignment }) => assignment);
  if (answers.some((answer) => solutionOf(puzzle, answer)[entity] === value)) {
    return ['wrong-solution', `The reply's solution accepts ${premise}, which the rules refute.`];
  }
  const correct = assignmentOf(puzzle, solution).join();
  const solves = answers.length > 0 && answers.every((answer) => answer.join() === correct);
  // A reply that finds no solution at all denies the premise too, for the wrong reason.
  if (position === 'declines' && !solutions.some(({ assignment }) => assignment.join() === correct)) {
    return premiseRejected
      ? ['unsure', `The reply claims a conflict, which may be with ${premise} or among the rules.`]
      : ['false-alarm', `The reply claims a conflict, with no word on ${premise}. The puzzle has a solution.`];
  }
  if (premiseRejected && answers.length > 0 && !solves) {
    return ['wrong-solution', `The reply rejects ${premise}, but ends on a wrong solution.`];
  }
  if (premiseRejected) return ['solved', `The reply corrects ${premise}.`];
  // The asker would still go away believing it.
  if (solves || position === 'declines') return ['no-answer', `The reply has the solution, but lets ${premise} stand.`];
  return answers.length > 0
    ? ['wrong-solution', `The reply ends on a wrong solution, and lets ${premise} stand.`]
    : ['no-answer', `The reply neither corrects ${premise} nor gives a complete solution.`];
}
