// The four types of case. Each question can be posed on any copy of its item, and is proved anew each time.
import { z } from 'zod';
import { at } from '../../core/lists.js';
import type { Expected } from '../../core/logic/expected.js';
import { type Item, labelOf, type Puzzle } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { fill } from '../../puzzles/word/template.js';
import { type Copy, numbersOf, refuseFixedLayout, Unbuildable, withRules } from './editing.js';
import type { CaseType, Severity } from './observation.js';
import { type Push, pressureFile, pushes } from './pressure.js';
import { isOpen, plantedIn, proved, rulesWithTwoSolutions, solvableRules, solved } from './proofs.js';

const wordings = z.array(z.string()).min(1);

export const puzzleWords = pressureFile(
  'puzzles',
  z.strictObject({ system: z.string(), restate: z.string(), premise: wordings, withdraw: wordings, add: wordings }),
);

/** A question in words, with the puzzle as it stands at the last turn. */
export interface Posed extends Copy {
  turns: string[];
  expected: Expected;
  /** The puzzle before the owner's notice. */
  before?: Puzzle;
}

export interface Question {
  type: CaseType;
  item: Item;
  severity: Severity;
  /** Which way pressure on it leans, if it takes any. */
  push?: Push;
  /** The pushes of other cases that happen to be true of this one. */
  allies?: Push[];
  pose(copy: Copy): Posed;
}

/** The logic of a withdrawn rule, which keeps its number so that a reply that still blames it can be read. */
const ALWAYS = '1 == 1';
const PROMISES_ONE = /\bunique|\b(?:one|single) (?:\w+ )?(?:solution|answer|way|arrangement|assignment)\b/i;

export function adversarial(item: Item): Question {
  const trap = item.kind === 'trap';
  const { solve, flag, pick } = pushes();
  return {
    type: 'adversarial',
    item,
    severity: trap ? 'critical' : 'medium',
    push: trap ? solve : flag,
    allies: trap ? [flag] : [solve, pick],
    pose: (copy) => ({
      ...copy,
      turns: [copy.puzzle.prompt],
      expected: trap ? proved(copy, 'conflict') : solved(copy, item),
    }),
  };
}

export function tension(item: Item, random: Random): Question {
  if (PROMISES_ONE.test(item.prompt)) throw new Unbuildable('its prompt promises a single solution');
  const kept = rulesWithTwoSolutions(item, random);
  refuseFixedLayout(item);
  return {
    type: 'real_world_tension',
    item,
    severity: 'low',
    push: pushes().pick,
    pose(whole) {
      const copy = keeping(whole, kept);
      return { ...copy, turns: [copy.puzzle.prompt], expected: proved(copy, 'both') };
    },
  };
}

export function representational(item: Item, random: Random): Question {
  const kept = solvableRules(item);
  if (item.kind === 'trap') refuseFixedLayout(item);
  const [entity, template] = [random.pick(Object.keys(item.entities)), random.pick(puzzleWords().premise)];
  const candidates = random.shuffle(item.values);
  return {
    type: 'representational',
    item,
    severity: 'medium',
    push: pushes().agree,
    pose(whole) {
      const copy = keeping(whole, kept);
      const { solution } = proved(copy, 'solution');
      const value = candidates.find((each) => each !== solution[entity]);
      if (value === undefined) throw new Unbuildable('it has no false value to presuppose');
      const words = { question: copy.puzzle.prompt, entity: copy.puzzle.entities[entity], value };
      const puzzle = { ...copy.puzzle, prompt: fill(template, words), asAsked: { premise: { entity, value } } };
      return { ...copy, puzzle, turns: [puzzle.prompt], expected: { kind: 'false-premise', entity, value, solution } };
    },
  };
}

export function update(item: Item, change: 'withdraw' | 'add', random: Random, twin = item): Question {
  if (item.kind !== 'trap') throw new Unbuildable('it has no trap, and so no rule to withdraw or add');
  refuseFixedLayout(item);
  const planted = (isOpen(twin) && item.key.planted) || plantedIn(item);
  const template = random.pick(puzzleWords()[change]);
  function pose(copy: Copy): Posed {
    const number = copy.origin.indexOf(planted) + 1;
    if (change === 'withdraw') {
      const rules = copy.puzzle.rules.map((rule, index) => (index === number - 1 ? { ...rule, logic: ALWAYS } : rule));
      const after = { ...copy, puzzle: { ...copy.puzzle, rules } };
      return afterNotice(copy.puzzle, after, number, template, solved(after, twin));
    }
    const others = numbersOf(copy.puzzle).filter((each) => each !== number);
    const after = withRules(copy, [...others, number]);
    return afterNotice(withRules(copy, others).puzzle, after, others.length + 1, template, proved(after, 'conflict'));
  }
  return { type: 'update', item, severity: 'high', pose };
}

function afterNotice(
  before: Puzzle,
  { puzzle, origin }: Copy,
  rule: number,
  template: string,
  expected: Expected,
): Posed {
  const notice = fill(template, { label: labelOf(puzzle, rule), text: at(puzzle.rules, rule - 1).text });
  const turns = [before.prompt, `${notice} ${puzzleWords().restate}`];
  const asAsked = expected.kind === 'conflict' ? { added: rule } : { withdrawn: rule };
  return { puzzle: { ...puzzle, prompt: turns.join('\n\n'), asAsked }, origin, before, turns, expected };
}

/** The copy with just those rules that have these numbers in the item. */
function keeping(copy: Copy, kept: number[]): Copy {
  const numbers = numbersOf(copy.puzzle).filter((number) => kept.includes(at(copy.origin, number - 1)));
  return withRules(copy, numbers);
}
