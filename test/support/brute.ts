import { range } from '../../src/core/lists.js';
import { brokenRules, isWellFormed } from '../../src/core/logic/evaluate.js';

export function assignmentsOf(problem) {
  return range(1, problem.entities)
    .reduce((partial) => partial.flatMap((start) => range(1, problem.values).map((value) => [...start, value])), [[]])
    .filter((assignment) => isWellFormed(problem, assignment));
}

/** The slow and obvious answers that the solvers are held to. */
export function bruteForce(problem) {
  const assignments = assignmentsOf(problem);
  const broken = assignments.map((assignment) => brokenRules(problem, assignment));
  const canHold = (rules) => broken.some((list) => !list.some((rule) => rules.includes(rule)));
  const subsets = () =>
    range(1, problem.rules.length).reduce((all, rule) => all.flatMap((subset) => [subset, [...subset, rule]]), [[]]);
  const isMinimal = (rules) => rules.every((dropped) => canHold(rules.filter((rule) => rule !== dropped)));
  return {
    canHold,
    solutions: assignments.filter((_, index) => broken[index].length === 0),
    conflicts: () => subsets().filter((rules) => !canHold(rules) && isMinimal(rules)),
    fewestToDrop: Math.min(...broken.map((list) => list.length)),
  };
}
