import { createRequire } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { secondOpinion } from '../../../src/core/solve/certify.js';

const solver = createRequire(import.meta.url)('javascript-lp-solver');
const firstIs = (value) => ({ op: '==', left: { op: 'entity', index: 0 }, right: { op: 'number', value } });
const problemOf = (...rules) => ({ entities: 2, values: 2, distinct: true, rules });
const solution = { kind: 'solution', assignment: [1, 2] };
const wrong = { feasible: true, isIntegral: true, is0_2: 1, is1_1: 1 };

test.each([
  ['calls a solved problem infeasible', { feasible: false }, solution, problemOf(firstIs(1))],
  ['finds a second solution that breaks a rule', wrong, solution, problemOf(firstIs(1))],
  ['solves a conflict', wrong, { kind: 'conflict', rules: [1, 2] }, problemOf(firstIs(1), firstIs(2))],
])('a linear solver that %s overrules nothing', (_, result, certificate, problem) => {
  expect(secondOpinion(certificate, problem)).toBe('agrees');
  const solve = vi.spyOn(solver, 'Solve').mockReturnValue(result);
  onTestFinished(() => solve.mockRestore());
  expect(secondOpinion(certificate, problem)).toBe('undecided');
});

test('a true second solution still disagrees', () => {
  expect(secondOpinion(solution, problemOf())).toBe('disagrees');
});
