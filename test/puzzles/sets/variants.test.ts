import { expect, test } from 'vitest';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { printLogic } from '../../../src/core/logic/print.js';
import { patternOf } from '../../../src/puzzles/own/patterns.js';
import { splice } from '../../../src/puzzles/own/splice.js';

const PUZZLE = { entities: { a: 'check', b: 'final check', c: 'deploy' }, values: ['Monday', 'Tuesday', 'Friday'] };
const IDS = Object.keys(PUZZLE.entities);
const patternFrom = (text, logic) => patternOf(text, parseLogic(logic, IDS), PUZZLE);

test.each([
  ['Check comes before final check.', 'a < b', [2, 0], [], 'Deploy comes before check.', 'c < a'],
  ['The deploy is not on Monday.', 'c != 1', [1], [3], 'The final check is not on Friday.', 'b != 3'],
  [
    'The deploy is a day after the check.',
    'c == a + 1',
    [0, 2],
    [],
    'The check is a day after the deploy.',
    'a == c + 1',
  ],
])('"%s" can be said of others', (text, logic, entities, values, newText, newLogic) => {
  const filled = patternFrom(text, logic).fill(entities, values);
  expect([filled.text, printLogic(filled.expr, (entity) => IDS[entity])]).toEqual([newText, newLogic]);
});

test.each([
  ['The deploy comes after every review step.', 'c > a && c > b'],
  ['The deploy must meet its deadline.', 'c <= 2'],
  ['The deploy is before Friday.', 'c <= 2'],
  ['The check and the deploy must fit on Monday.', '3 * (a == 1) + 4 * (c == 1) <= 5'],
])('"%s" rests on something that it does not name, so it is no pattern', (text, logic) => {
  expect(patternFrom(text, logic)).toBeUndefined();
});

test.each([
  ['Go:\n1. A.\n2. B.\n3. C.\n\nEnd', 'Go:\n1. A.\n2. C.\n3. D.\n\nEnd', [undefined, undefined, undefined]],
  ['Go:\n- A.\n- B.\n- C.\nEnd', 'Go:\n- A.\n- C.\n- D.\nEnd', [undefined, undefined, undefined]],
  ['One\n1.1 A.\n1.2 B.\nTwo\n2.1 C.\nEnd', 'One\n1.1 A.\nTwo\n2.1 C.\n2.2 D.\nEnd', ['1.1', '2.1', '2.2']],
  ['Go: A. B. C. End', 'Go: A. C. D. End', [undefined, undefined, undefined]],
])('a rule is dropped from and added to %j in its own manner', (prompt, spliced, labels) => {
  const [a, b, c, d] = ['A.', 'B.', 'C.', 'D.'].map((text) => ({ text, logic: '1' }));
  const result = splice({ prompt, rules: [a, b, c] }, [2], d);
  expect([result.prompt, result.rules.map(({ label }) => label)]).toEqual([spliced, labels]);
});
