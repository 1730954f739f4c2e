import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/errors.js';
import { evaluate } from '../../../src/core/logic/evaluate.js';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { printLogic } from '../../../src/core/logic/print.js';
import { anyExpr } from '../../support/arbitrary.js';

const IDS = ['a', 'b', 'c'];

test.each([
  ['a + b * c', 7],
  ['a - b - c', -4],
  ['a - (b - c)', 2],
  ['abs(a - c) == 2', 1],
  ['(a < b) + (b < c) + (c < a)', 2],
  ['a == 1 || b == 1 && c == 1', 1],
  ['b && c', 1],
  ['!a == 0', 1],
  ['a < b == b < c', 1],
  ['implies(a == 2, 0)', 1],
  ['implies(a == 1, b == 1)', 0],
  [Array(1000).fill('a').join(' + '), 1000],
])('case %#, where a, b, c are 1, 2, 3', (source, value) => {
  expect(evaluate(parseLogic(source, IDS), [1, 2, 3])).toBe(value);
});

test('words that JavaScript reserves can be ids', () => {
  expect(evaluate(parseLogic('this + null + __proto__', ['this', 'null', '__proto__']), [1, 2, 3])).toBe(6);
});

test.each([
  ['aa == 1', 'Did you mean "a"'],
  ['a === 1', '"===" is not allowed'],
  ['a / 2', '"/" is not allowed'],
  ['a == 1.5', '"." is not allowed'],
  ['process.exit(1)', '"." is not allowed'],
  ['max(a, b)', 'the only functions'],
  ['abs(a, b)', 'the only functions'],
  ['a b', 'a single expression'],
  ['', 'a single expression'],
  ['a * 99999 * 99999', 'arithmetic'],
  [`${'('.repeat(101)}a${')'.repeat(101)}`, 'limit of 100'],
  [`${'!'.repeat(100_000)}a`, 'limit of 100'],
])('bad logic %# is refused', (source, message) => {
  expect(() => parseLogic(source, IDS)).toThrow(message);
});

test('printed logic reads back with the same meaning', () => {
  const assignments = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(anyExpr(3, 4), assignments, (expr, assignment) => {
    const text = printLogic(expr, (entity) => IDS[entity]);
    fc.pre(text.split('*').length <= 3);
    return evaluate(parseLogic(text, IDS), assignment) === evaluate(expr, assignment);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('any text parses or gets an input error', () => {
  const token = fc.constantFrom(...'a b 1 ( ) , ! - + * == < && || abs implies = & | 1e3 this'.split(' '), ' ');
  const property = fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
    try {
      return Number.isInteger(evaluate(parseLogic(tokens.join(''), IDS), [1, 2, 3]));
    } catch (error) {
      return error instanceof InputError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
