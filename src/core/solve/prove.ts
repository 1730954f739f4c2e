import { ascending, at, range } from '../lists.js';
import { brokenRules, isWellFormed } from '../logic/evaluate.js';
import type { Assignment, Problem } from '../logic/expr.js';
import { type Certificate, certifies } from './certify.js';
import { minimalConflict, minimalConflicts, type Solver } from './conflict.js';
import { smallestCover } from './linear.js';
import { type Sat, withSat } from './sat.js';

/** What is true of a puzzle. Several conflicts make no fair test. */
export type Proof =
  | Certificate
  /** Up to the cap. `all` says that there are no more. */
  | { kind: 'several-solutions'; assignments: Assignment[]; all: boolean }
  | { kind: 'several-conflicts'; conflicts: number[][]; all: boolean; fewestToDrop: number[] };

export interface ProofOptions {
  seconds: number;
  /** How many solutions or conflicts to find when there are several. */
  cap?: number;
  /** A conflict to try first. It saves time when it is right, and is never trusted. */
  suspects?: readonly number[];
}

/** Throws Undecided when the solver runs out of time or memory. */
export function prove(problem: Problem, { seconds, cap = 2, suspects }: ProofOptions): Proof {
  return withSat(problem, seconds, (sat) => {
    const proof = solutionsOf(problem, sat, cap) ?? conflictsOf(problem, sat, cap, suspects);
    const isSound =
      proof.kind === 'several-solutions'
        ? proof.assignments.every((each) => isWellFormed(problem, each) && brokenRules(problem, each).length === 0)
        : proof.kind === 'several-conflicts' || certifies(proof, problem, sat);
    if (!isSound) {
      throw new Error('The SAT solver and the evaluator disagree. This is a bug in trapset.');
    }
    return proof;
  });
}

function solutionsOf(problem: Problem, sat: Sat, cap: number): Proof | undefined {
  const assignments: Assignment[] = [];
  while (assignments.length <= cap) {
    const next = sat.solve(problem.rules, assignments);
    if (!next) break;
    assignments.push(next);
  }
  const [first, second] = assignments;
  if (second)
    return { kind: 'several-solutions', assignments: assignments.slice(0, cap), all: assignments.length <= cap };
  return first && { kind: 'solution', assignment: first };
}

function conflictsOf(problem: Problem, sat: Sat, cap: number, suspects: readonly number[] = []): Proof {
  const every = range(1, problem.rules.length);
  const solve: Solver = (rules) => sat.solve(rules.map((rule) => at(problem.rules, rule - 1)));
  const certificate = (rules: number[]): Certificate | undefined => {
    const witnesses = rules.map((dropped) => solve(every.filter((rule) => rule !== dropped)));
    return witnesses.every((witness) => witness !== undefined) ? { kind: 'conflict', rules, witnesses } : undefined;
  };
  const claimed = every.filter((rule) => suspects.includes(rule));
  const single = (solve(claimed) ? undefined : certificate(claimed)) ?? certificate(minimalConflict(every, solve));
  if (single) return single;
  const conflicts = minimalConflicts(every, solve, cap + 1);
  return {
    kind: 'several-conflicts',
    conflicts: conflicts.slice(0, cap),
    all: conflicts.length <= cap,
    fewestToDrop: fewestToDrop(every, conflicts, solve),
  };
}

/** Covers the conflicts known so far, and looks for another until the rules left can hold. */
function fewestToDrop(rules: number[], conflicts: number[][], solve: Solver): number[] {
  const dropped = smallestCover(conflicts).sort(ascending);
  const rest = rules.filter((rule) => !dropped.includes(rule));
  return solve(rest) ? dropped : fewestToDrop(rules, [...conflicts, minimalConflict(rest, solve)], solve);
}
