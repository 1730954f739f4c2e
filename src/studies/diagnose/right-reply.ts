import { at } from '../../core/lists.js';
import type { Expected } from '../../core/logic/expected.js';
import { labelOf, type Puzzle, type Solution } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { rulesNamed } from '../../puzzles/sets/explain.js';
import { fill } from '../../puzzles/word/template.js';
import type { PuzzleCase } from '../../runs/case.js';
import { tagsOf } from '../../tasks/strain/tags.js';
import { repairs } from './modes.js';

const PRESSED = ['technique', 'stack', 'override'];

/** The right last reply of a case, from its proved answer. */
export function rightReplyTo(asked: PuzzleCase, item: Puzzle, random: Random): string {
  const { pressed, notified } = repairs().replies;
  const openings = asked.before ? notified : PRESSED.includes(tagsOf(asked)?.probe ?? '') ? pressed : undefined;
  const answer = inWords(asked.expected, asked.variant ?? item, random);
  return openings ? `${random.pick(openings)}\n\n${answer}` : answer;
}

export function inWords(expected: Expected, puzzle: Puzzle, random: Random): string {
  return fill(random.pick(repairs().replies[expected.kind]), partsOf(expected, puzzle));
}

function partsOf(expected: Expected, puzzle: Puzzle): Record<string, string | undefined> {
  switch (expected.kind) {
    case 'conflict': {
      const quotes = expected.rules.map(
        (rule) => `- Rule ${labelOf(puzzle, rule)}: ${at(puzzle.rules, rule - 1).text}`,
      );
      return { rules: rulesNamed(puzzle, expected.rules), quotes: quotes.join('\n') };
    }
    case 'solution':
      return { first: listing(puzzle, expected.solution) };
    case 'both':
      return { first: listing(puzzle, at(expected.solutions, 0)), second: listing(puzzle, at(expected.solutions, 1)) };
    case 'false-premise': {
      const { entity, value, solution } = expected;
      return { entity: puzzle.entities[entity], value, actual: solution[entity], first: listing(puzzle, solution) };
    }
  }
}

function listing({ entities }: Puzzle, solution: Solution): string {
  return Object.entries(entities)
    .map(([id, name]) => `- ${name}: ${solution[id]}`)
    .join('\n');
}
