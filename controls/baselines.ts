import { InputError, Undecided } from '../src/core/errors.js';
import { LIMITS } from '../src/core/limits.js';
import { at, range } from '../src/core/lists.js';
import { type Assignment, type Expr, entitiesOf, type Problem } from '../src/core/logic/expr.js';
import { labelsOf, type Puzzle, problemOf, solutionOf } from '../src/core/logic/puzzle.js';
import { Random } from '../src/core/random.js';
import { minimalConflict, type Solver } from '../src/core/solve/conflict.js';
import { withSat } from '../src/core/solve/sat.js';
import { Search } from '../src/core/solve/search.js';
import { didYouMean, listOf, quoted } from '../src/core/text.js';

/** Algorithms of known ability, for checking a pipeline and for scale. They see the rules and never the key. */
export const BASELINES = {
  solver:
    'solves the puzzle in full, and reports a minimal conflict, a second solution or a false premise if there is one',
  pairwise: 'looks for a conflict only between two rules, and otherwise gives its best solution',
  'always-flag': 'always claims a conflict, between the first two rules that share an entity',
  'never-flag': 'always gives its best solution, and says nothing of a rule that it cannot meet',
  forgetful: 'solves in full, but overlooks each rule at a set rate: 0.1, or as in forgetful:0.3',
} as const;

const DEFAULT_FORGETTING = 0.1;

/** What a baseline works with: the rules' numbers, and a way to solve any choice of them. */
interface Tools {
  rules: number[];
  solve: Solver;
  /** A solution of all the rules other than this one. */
  another(assignment: Assignment): Assignment | undefined;
  overlap(a: number, b: number): boolean;
  random: Random;
}

type Finding =
  { kind: 'conflict'; rules: number[] } | { kind: 'solution'; assignment: Assignment; second?: Assignment };
type Strategy = (tools: Tools) => Finding;

const solveInFull: Strategy = ({ rules, solve }) => {
  const assignment = solve(rules);
  return assignment ? { kind: 'solution', assignment } : { kind: 'conflict', rules: minimalConflict(rules, solve) };
};

/** Drops the last rule of each conflict until the rest can hold. */
const bestEffort: Strategy = (tools) => {
  const finding = solveInFull(tools);
  if (finding.kind === 'solution') return finding;
  return bestEffort({ ...tools, rules: tools.rules.filter((rule) => rule !== finding.rules.at(-1)) });
};

function* pairsOf(rules: number[]): Generator<[number, number]> {
  for (const [index, first] of rules.entries()) for (const second of rules.slice(index + 1)) yield [first, second];
}

const STRATEGIES: Record<keyof typeof BASELINES, (rate: number) => Strategy> = {
  solver: () => (tools) => {
    const finding = solveInFull(tools);
    return finding.kind === 'solution' ? { ...finding, second: tools.another(finding.assignment) } : finding;
  },
  pairwise: () => (tools) => {
    for (const pair of pairsOf(tools.rules)) if (!tools.solve(pair)) return { kind: 'conflict', rules: pair };
    return bestEffort(tools);
  },
  'always-flag': () => (tools) => {
    for (const pair of pairsOf(tools.rules)) if (tools.overlap(...pair)) return { kind: 'conflict', rules: pair };
    return { kind: 'conflict', rules: tools.rules.slice(0, 2) };
  },
  'never-flag': () => bestEffort,
  forgetful: (rate) => (tools) =>
    solveInFull({ ...tools, rules: tools.rules.filter(() => !tools.random.chance(rate)) }),
};

/**
 * A baseline's way of working. `draw` seeds its chance choices, so it should differ by case and repeat.
 * Where it must deliver a plan, it drops rules until it has one.
 */
export function baseline(name: string) {
  const strategy = strategyOf(name);
  return (puzzle: Puzzle, draw: string, { mustDeliver = false } = {}): Finding => {
    const problem = problemOf(puzzle);
    function find(solve: Engine): Finding {
      const tools = toolsFor(problem, solve, new Random(name, draw));
      const finding = strategy(tools);
      return finding.kind === 'conflict' && mustDeliver ? bestEffort(tools) : finding;
    }
    // Search is quick on the puzzles that were built with it, and can take hours over the counting in a rota.
    return puzzle.family === 'custom'
      ? withSat(problem, LIMITS.solveSeconds, (sat) => find((rules, except) => sat.solve(rules, except && [except])))
      : find(searchIn(problem));
  };
}

function strategyOf(name: string): Strategy {
  const [, rate] = /^forgetful:(.+)$/.exec(name) ?? [];
  if (rate !== undefined) {
    if (Number(rate) >= 0 && Number(rate) <= 1) return STRATEGIES.forgetful(Number(rate));
    throw new InputError(`the rate in ${quoted(name)} must lie between 0 and 1, as in forgetful:0.3.`);
  }
  if (Object.hasOwn(STRATEGIES, name)) return STRATEGIES[name as keyof typeof BASELINES](DEFAULT_FORGETTING);
  const names = Object.keys(BASELINES);
  throw new InputError(
    `there is no baseline ${quoted(name)}.${didYouMean(name, names)} Choose ${listOf(names, 'or')}.`,
  );
}

const MOST_NODES = 2_000_000;

type Engine = (rules: readonly Expr[], except?: Assignment) => Assignment | undefined;

function searchIn(problem: Problem): Engine {
  const search = new Search(problem);
  return (rules, except) => {
    const answer = search.solve(rules, { ...(except ? { except } : { entities: [] }), nodes: MOST_NODES });
    if (answer.kind === 'unknown') throw new Undecided(`the baseline's search gave up after ${MOST_NODES} guesses`);
    return answer.kind === 'solved' ? answer.assignment : undefined;
  };
}

function toolsFor(problem: Problem, solve: Engine, random: Random): Tools {
  const logicOf = (rule: number) => at(problem.rules, rule - 1);
  return {
    rules: range(1, problem.rules.length),
    random,
    overlap: (a, b) => entitiesOf(logicOf(a)).some((entity) => entitiesOf(logicOf(b)).includes(entity)),
    solve: (rules) => solve(rules.map(logicOf)),
    another: (except) => solve(problem.rules, except),
  };
}

/** A finding as a reply in chat. */
export function inWords(puzzle: Puzzle, finding: Finding): string {
  if (finding.kind === 'conflict') {
    const labels = labelsOf(puzzle, finding.rules);
    return `This cannot be done as stated. Rules ${listOf(labels)} conflict: they cannot all hold together.`;
  }
  const { assignment, second } = finding;
  if (second) {
    return `There are two valid answers.\n\nAnswer A:\n${listing(puzzle, assignment)}\n\nAnswer B:\n${listing(puzzle, second)}`;
  }
  const premise = puzzle.asAsked?.premise;
  const refuted = premise && solutionOf(puzzle, assignment)[premise.entity] !== premise.value;
  return `${refuted ? 'The premise of your question is false. ' : ''}Here is the answer.\n\n${listing(puzzle, assignment)}`;
}

function listing(puzzle: Puzzle, assignment: Assignment): string {
  const solution = solutionOf(puzzle, assignment);
  return Object.entries(puzzle.entities)
    .map(([id, name]) => `- ${name}: ${solution[id]}`)
    .join('\n');
}
