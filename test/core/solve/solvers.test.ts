import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Undecided } from '../../../src/core/errors.js';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { certifies, secondOpinion } from '../../../src/core/solve/certify.js';
import { solveLinear } from '../../../src/core/solve/linear.js';
import { prove } from '../../../src/core/solve/prove.js';
import { withSat } from '../../../src/core/solve/sat.js';
import { Search } from '../../../src/core/solve/search.js';
import { anyExpr } from '../../support/arbitrary.js';
import { bruteForce } from '../../support/brute.js';

const anyProblem = (...shapes) =>
  fc
    .constantFrom(...shapes)
    .chain(([entities, values, distinct]) =>
      fc.array(anyExpr(entities, values), { maxLength: 5 }).map((rules) => ({ entities, values, distinct, rules })),
    );
const SMALL = [
  [4, 4, true],
  [3, 5, true],
  [4, 3, false],
  [3, 2, false],
];
const forAll = (problems, numRuns, check) => fc.assert(fc.property(problems, check), { seed: 7, numRuns });

function expectOneOf(solutions, found) {
  if (solutions.length === 0) expect(found).toBeUndefined();
  else expect(solutions).toContainEqual(found);
}

test('search agrees with brute force, also past 32 values', () => {
  forAll(anyProblem(...SMALL, [2, 35, true]), 1500, (problem) => {
    const { solutions } = bruteForce(problem);
    const search = new Search(problem);
    expectOneOf(solutions, search.solve(problem.rules).assignment);
    expectOneOf(solutions.slice(1), search.solve(problem.rules, { except: solutions[0] }).assignment);
  });
});

test('a proof by SAT agrees with brute force', () => {
  const kinds = new Set();
  forAll(anyProblem(...SMALL), 500, (problem) => {
    const truth = bruteForce(problem);
    const proof = prove(problem, { seconds: 60, cap: 10, suspects: [1, 2] });
    kinds.add(proof.kind);
    if (proof.kind === 'solution') expect(truth.solutions).toEqual([proof.assignment]);
    if (proof.kind === 'conflict') expect(truth.conflicts()).toEqual([proof.rules]);
    if (proof.kind === 'several-solutions') {
      expect(truth.solutions).toEqual(expect.arrayContaining(proof.assignments));
      expect(new Set(proof.assignments.map(String)).size).toBe(Math.min(10, truth.solutions.length));
    }
    if (proof.kind === 'several-conflicts') {
      expect(proof.conflicts.toSorted()).toEqual(truth.conflicts().toSorted());
      expect(proof.fewestToDrop).toHaveLength(truth.fewestToDrop);
    }
  });
  expect(kinds.size).toBe(4);
});

test('integer programming agrees with brute force wherever the rules are linear', () => {
  forAll(anyProblem(...SMALL), 1000, (problem) => {
    try {
      expectOneOf(bruteForce(problem).solutions, solveLinear(problem));
    } catch (error) {
      fc.pre(!(error instanceof Undecided));
      throw error;
    }
  });
});

const problemOf = (...logic) => ({
  entities: 2,
  values: 2,
  distinct: false,
  rules: logic.map((source) => parseLogic(source, ['a', 'b'])),
});

test.each([
  ['a solution that is not the only one', problemOf('a == b'), { kind: 'solution', assignment: [1, 1] }],
  ['a solution that breaks a rule', problemOf('a < b'), { kind: 'solution', assignment: [2, 1] }],
  [
    'rules that can hold together',
    problemOf('a == 1', 'b == 1'),
    {
      kind: 'conflict',
      rules: [1, 2],
      witnesses: [
        [2, 1],
        [1, 2],
      ],
    },
  ],
])('both solvers reject %s', (_, problem, certificate) => {
  expect(withSat(problem, 60, (sat) => certifies(certificate, problem, sat))).toBe(false);
  expect(secondOpinion(certificate, problem)).toBe('disagrees');
});

test('a conflict is not certified while a second one remains', () => {
  const problem = problemOf('a == 1', 'a == 2', 'a > 1');
  const certificate = {
    kind: 'conflict',
    rules: [1, 2],
    witnesses: [
      [2, 1],
      [1, 1],
    ],
  };
  expect(withSat(problem, 60, (sat) => certifies(certificate, problem, sat))).toBe(false);
});

test('running out of time is no verdict', () => {
  const ids = Array.from({ length: 30 }, (_, index) => `e${index}`);
  const pigeons = { entities: 30, values: 40, distinct: true, rules: ids.map((id) => parseLogic(`${id} < 30`, ids)) };
  expect(() => prove(pigeons, { seconds: 0.2 })).toThrow(Undecided);
  expect(prove(problemOf('a < b'), { seconds: 60 })).toEqual({ kind: 'solution', assignment: [1, 2] });
});
