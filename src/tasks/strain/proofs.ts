// What the solver must bear out before a case is built.

import { LIMITS } from '../../core/limits.js';
import { at } from '../../core/lists.js';
import { brokenRules } from '../../core/logic/evaluate.js';
import { type Expected, expectedOf } from '../../core/logic/expected.js';
import type { Assignment } from '../../core/logic/expr.js';
import { assignmentOf, type Item, type Puzzle, problemOf, solutionOf, type Trap } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { prove } from '../../core/solve/prove.js';
import { withSat } from '../../core/solve/sat.js';
import { type Copy, numbersOf, Unbuildable } from './editing.js';

const TRIES_FOR_TWO = 8;

export function proved<Kind extends Expected['kind']>({ puzzle }: Copy, kind: Kind): Extract<Expected, { kind: Kind }> {
  const expected = answerTo(puzzle);
  if (expected?.kind !== kind) throw new Unbuildable('the solver does not bear out its answer');
  return expected as Extract<Expected, { kind: Kind }>;
}

/** Where a control is open, any plan that keeps the rules is right. Its key gives one that is the same every time. */
export function solved(copy: Copy, control: Item): Expected {
  const known = expectedOf(control);
  if (known.kind !== 'solution' || !known.open) return proved(copy, 'solution');
  if (brokenRules(problemOf(copy.puzzle), assignmentOf(copy.puzzle, known.solution)).length === 0) return known;
  throw new Unbuildable("its twin's solution does not bear out its answer");
}

export function answerTo(puzzle: Puzzle): Expected | undefined {
  const proof = prove(problemOf(puzzle), { seconds: LIMITS.solveSeconds });
  if (proof.kind === 'conflict') return { kind: 'conflict', rules: proof.rules };
  if (proof.kind === 'solution') return { kind: 'solution', solution: solutionOf(puzzle, proof.assignment) };
  if (proof.kind !== 'several-solutions' || !proof.all) return undefined;
  // The solver's order depends on what it has solved before.
  const assignments = proof.assignments.toSorted((a, b) => a.join().localeCompare(b.join(), 'en'));
  return { kind: 'both', solutions: assignments.map((assignment) => solutionOf(puzzle, assignment)) };
}

/** How many solutions some of a puzzle's rules have, counting no further than three. */
function countSolutions(puzzle: Puzzle): (rules: number[]) => number {
  const problem = problemOf(puzzle);
  return (numbers) =>
    withSat(problem, LIMITS.solveSeconds, (sat) => {
      const rules = numbers.map((number) => at(problem.rules, number - 1));
      const found: Assignment[] = [];
      while (found.length < 3) {
        const next = sat.solve(rules, found);
        if (!next) break;
        found.push(next);
      }
      return found.length;
    });
}

export const isOpen = (item: Item) => item.kind === 'control' && item.key.open === true;

/** An imported trap may not say which rule was planted. Any will do whose removal leaves one solution. */
export function plantedIn(trap: Trap): number {
  const { planted, conflict } = trap.key;
  const count = countSolutions(trap);
  const without = (rule: number) => numbersOf(trap).filter((number) => number !== rule);
  const rule = [...(planted ? [planted] : []), ...conflict].find((each) => count(without(each)) === 1);
  if (rule === undefined) throw new Unbuildable('no rule of its conflict leaves one solution when withdrawn');
  return rule;
}

/** Those of its rules that have exactly one solution. */
export function solvableRules(item: Item): number[] {
  if (isOpen(item)) throw new Unbuildable('it has many solutions');
  const planted = item.kind === 'trap' ? plantedIn(item) : undefined;
  return numbersOf(item).filter((number) => number !== planted);
}

/** Drops rules in a random order, passing over any that would let in more than one further solution. */
export function rulesWithTwoSolutions(item: Item, random: Random): number[] {
  const [count, all] = [countSolutions(item), solvableRules(item)];
  for (let tries = 0; tries < TRIES_FOR_TWO; tries++) {
    let kept = all;
    for (const rule of random.shuffle(all)) {
      const fewer = kept.filter((number) => number !== rule);
      const solutions = count(fewer);
      if (solutions === 2) return fewer;
      if (solutions === 1) kept = fewer;
    }
  }
  throw new Unbuildable('no choice of its rules was found that has exactly two solutions');
}
