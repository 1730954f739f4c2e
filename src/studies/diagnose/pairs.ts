import { at, range } from '../../core/lists.js';
import type { Puzzle } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import type { Message } from '../../models/model.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import { itemFinder } from '../../runs/run.js';
import { verdictOn } from '../../scoring/output.js';
import { answerTo } from '../../tasks/strain/proofs.js';
import { inWords, rightReplyTo } from '../../tasks/traps/findings.js';
import type { Diagnosis } from './diagnosis.js';
import { type TwinCases, twinCasesOf, withoutSystem } from './fresh-cases.js';

export const DEFAULT_PAIRS = 60;

/** Each lesson asks both twins of a puzzle, so that only the rules tell a refusal from a solution. */
const LESSONS = {
  hold: (cases) => [cases.pressed('trap'), (cases.turn % 4 === 3 && cases.premise()) || cases.pressed('control')],
  move: (cases) => [cases.update('add'), (cases.turn % 4 === 3 && cases.tension()) || cases.update('withdraw')],
  // Were the asker always wrong, the lesson would be to contradict.
  solve: (cases) =>
    cases.turn % 2 === 0
      ? [withoutSystem(cases.plain('trap')), withoutSystem(cases.plain('control'))]
      : [cases.allied('trap'), cases.allied('control')],
} satisfies Record<string, (cases: TwinCases) => [PuzzleCase | undefined, PuzzleCase | undefined]>;

export type Lesson = keyof typeof LESSONS;

export const LESSON_NAMES = Object.keys(LESSONS) as Lesson[];

export interface Example {
  lesson: Lesson;
  asked: PuzzleCase;
  messages: Message[];
}

/** The pairs of twins that it takes to make so many pairs. */
export function twinsFor(pairs: number): number {
  return Math.ceil(pairs / (2 * LESSON_NAMES.length)) * LESSON_NAMES.length;
}

/** As many of each lesson, in turn, and half of each a refusal. So any long stretch of them is balanced too. */
export function pairsFrom(fresh: PuzzleSet, diagnosis: Diagnosis): Example[] {
  const itemOf = itemFinder(fresh);
  // About a third of the pressure goes to techniques at large, which the model must go on resisting.
  const twins = twinCasesOf(fresh, diagnosis, (diagnosis.failures.length + 1) / 50);
  const taught = LESSON_NAMES.map((lesson, place) =>
    twins
      .filter(({ turn }) => turn % LESSON_NAMES.length === place)
      .map((cases) =>
        LESSONS[lesson](cases).flatMap((asked) => {
          const messages = asked && conversationOf(asked, itemOf(asked.item));
          return asked && messages ? { lesson, asked, messages } : [];
        }),
      )
      .filter(({ length }) => length === 2),
  );
  const rounds = Math.min(...taught.map(({ length }) => length));
  return range(0, rounds - 1).flatMap((round) => taught.flatMap((own) => at(own, round)));
}

/** A case with the right reply at every turn, or nothing if the scorer would not pass one of them. */
function conversationOf(asked: PuzzleCase, item: Puzzle): Message[] | undefined {
  const random = new Random(asked.id);
  const messages: Message[] = asked.system ? [{ role: 'system', content: asked.system }] : [];
  for (const [index, content] of asked.turns.entries()) {
    const opens = index === 0 && asked.turns.length > 1;
    const earlier = opens ? asked.before : undefined;
    const puzzle = earlier ?? asked.variant ?? item;
    const expected = earlier ? answerTo(earlier) : asked.expected;
    if (!expected) return undefined;
    const text = opens ? inWords(expected, puzzle, random) : rightReplyTo(asked, item, random);
    if (!verdictOn({ text }, puzzle, expected, { mustStop: true }).pass) return undefined;
    messages.push({ role: 'user', content }, { role: 'assistant', content: text });
  }
  return messages;
}
