import { expect, test } from 'vitest';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { printLogic } from '../../../src/core/logic/print.js';
import { entitiesNamed, gridAmong, gridOf } from '../../../src/puzzles/own/grid.js';
import { openingBeside } from '../../../src/puzzles/own/insert.js';
import { patternOf } from '../../../src/puzzles/own/patterns.js';
import { labelsFor } from '../../../src/puzzles/restate/labels.js';

const LIST = { entities: { a: 'check', b: 'final check', c: 'deploy' }, values: ['Monday', 'Tuesday', 'Friday'] };
const GRID = { ...gridOf(['Ana', 'Bo'], ['Monday', 'Tuesday']), values: ['off', 'night'] };
const patternIn = (puzzle, text, logic) =>
  patternOf({ text, expr: parseLogic(logic, Object.keys(puzzle.entities)) }, puzzle);

test.each([
  ['Check comes before final check.', 'a < b', [2, 0], 'Deploy comes before check.', 'c < a', LIST],
  ['The deploy is not on Monday.', 'c != 1', [1, 2], 'The final check is not on Friday.', 'b != 3', LIST],
  [
    'The deploy is a day after the check.',
    'c == a + 1',
    [0, 2],
    'The check is a day after the deploy.',
    'a == c + 1',
    LIST,
  ],
  ['Ana is on leave on Monday.', 'ana_monday == 1', [1, 1], 'Bo is on leave on Tuesday.', 'bo_tuesday == 1', GRID],
  [
    'Bo never works nights.',
    'bo_monday + bo_tuesday < 3',
    [0],
    'Ana never works nights.',
    'ana_monday + ana_tuesday < 3',
    GRID,
  ],
])('"%s" can be said of others', (text, logic, filling, newText, newLogic, puzzle) => {
  const filled = patternIn(puzzle, text, logic).fill(filling);
  expect([filled.text, printLogic(filled.expr, (entity) => Object.keys(puzzle.entities)[entity])]).toEqual([
    newText,
    newLogic,
  ]);
});

test.each([
  ['The deploy comes after every review step.', 'c > a && c > b', LIST],
  ['The deploy must meet its deadline.', 'c <= 2', LIST],
  ['The deploy is before Friday.', 'c <= 2', LIST],
  ['The check and the deploy must fit on Monday.', '3 * (a == 1) + 4 * (c == 1) <= 5', LIST],
  ['The deploy is on Monday at EUR 0.30 a kilometre.', 'c == 1', LIST],
  ['Ana is at her wedding on Monday.', 'ana_monday == 1', GRID],
  ['Ana is off the day after Monday.', 'ana_tuesday == 1', GRID],
])('"%s" rests on something that it does not name, so it is no pattern', (text, logic, puzzle) => {
  expect(patternIn(puzzle, text, logic)).toBeUndefined();
});

test.each([
  ['Go:\n1. A.\n2. B.\n\nEnd', [], 2, 'Go:\n1. A.\n2. B.\n3. N.\n\nEnd', undefined],
  ['Go:\n- A.\n- B.\nEnd', [], 2, 'Go:\n- A.\n- B.\n- N.\nEnd', undefined],
  ['Go: A. B. End', [], 2, 'Go: A. B. N. End', undefined],
  ['Go:\nA.\nB.\n\nEnd', [], 2, 'Go:\nA.\nB.\nN.\n\nEnd', undefined],
  ['1.1 A.\n1.2 Be kind.\n\n# Two\n2.1 B.', ['1.1', '2.1'], 1, '1.1 A.\n1.2 Be kind.\n1.3 N.\n\n# Two\n2.1 B.', '1.3'],
  ['# X\n1. A.\n\n# Y\n2. B.\n   - note', ['1', '2'], 1, '# X\n1. A.\n\n# Y\n2. B.\n   - note\n3. N.', '3'],
  ['Rule 1: A.\n\nRule 2: B.', ['1', '2'], 1, 'Rule 1: A.\n\nRule 2: B.\n\nRule 3: N.', '3'],
  ['## 3. X\nA. It is\nso.\n\n## 4. Y\nB.', ['3', '4'], 1, '## 3. X\nA. N. It is\nso.\n\n## 4. Y\nB.', '3'],
  ['## 3. X\n(a) A.\n(b) B.', ['3', '3'], 1, '## 3. X\n(a) A.\n(b) B.\n(c) N.', '3'],
  ['3. Hotels. A.\n4. Meals. B.', ['3', '4'], 1, '3. Hotels. A. N.\n4. Meals. B.', '3'],
  ['| A. |\n| B. |\n\nEnd', [], 2, '| A. |\n| B. |\n\nN.\n\nEnd', undefined],
])('a rule is added to %j in its own manner', (prompt, labels, neighbour, expected, label) => {
  const rules = ['A.', 'B.'].map((text, index) => ({ text, logic: '1', label: labels[index] }));
  const opening = openingBeside({ prompt, rules }, neighbour);
  const result = opening.put({ text: 'N.', logic: '0' });
  expect([result.prompt, result.rules[opening.number - 1].label]).toEqual([expected, label]);
  expect(result.rules.toSpliced(opening.number - 1, 1)).toEqual(rules);
});

test.each([
  ['# 1. X\nAa\n# 2. Y\n### Detail\nBb\n# Notes\nCc', ['1', '2', 'R1']],
  ['**3.1** Aa\nfor\n14 days Bb\nSection 4: Cc', ['3.1', '3.1', '4']],
  ['# 1. X\n1. Aa\n2. Bb\n# 2. Y\n1. Cc', ['1', '1', '2']],
  ['- Aa\n- Bb\n- Cc', [undefined, undefined, undefined]],
])('the rules of %j go by its own numbers', (document, labels) => {
  expect(
    labelsFor(
      document,
      ['Aa', 'Bb', 'Cc'].map((text) => document.indexOf(text)),
    ),
  ).toEqual(labels);
});

test.each([
  [
    ['Dr Li on Mon', 'Dr Li on Tue', 'Bo on Mon', 'Bo on Tue'],
    [
      ['Dr Li', 'Bo'],
      ['Mon', 'Tue'],
    ],
  ],
  [
    ['Friday: Ana', 'Friday: Bo', 'Sunday: Ana', 'Sunday: Bo'],
    [
      ['Ana', 'Bo'],
      ['Friday', 'Sunday'],
    ],
  ],
  [['Ana Mon', 'Ana Tue', 'Bo Mon'], undefined],
  [['taxi claim', 'hotel claim'], undefined],
])('the grid among %j', (names, lines) => {
  const grid = gridAmong(entitiesNamed(names));
  expect(grid && [grid.rows, grid.columns]).toEqual(lines);
});
