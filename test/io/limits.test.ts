import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { range } from '../../src/core/lists.js';
import { table } from '../../src/output/layout.js';
import { readPuzzles } from '../../src/puzzles/sets/puzzle-file.js';
import { loadPrompt } from '../../src/runs/prompts.js';
import { workspace } from '../support/cli.js';

const RULE = { text: 'The first is first.', logic: 'e1 == 1' };
const PUZZLE = { entities: ['e1'], values: ['v1'], distinct: false, rules: [RULE] };
const puzzlesIn = (fields) => readPuzzles(workspace().write('puzzle.json', JSON.stringify({ ...PUZZLE, ...fields })));

test.each([
  ['more entities than the limit of 200', 200, (count) => ({ entities: range(1, count).map((n) => `e${n}`) })],
  ['more values than the limit of 200', 200, (count) => ({ values: range(1, count) })],
  ['more rules than the limit of 1000', 1000, (count) => ({ rules: Array(count).fill(RULE) })],
  ['deeper than the limit of 100', 100, (count) => ({ rules: [{ ...RULE, logic: `${'!'.repeat(count)}e1` }] })],
  ['longer than the limit of 2 MB', 2 * 2 ** 20, (count) => ({ prompt: RULE.text.padEnd(count) })],
])('a puzzle is taken up to its limit, and then refused as %s', (message, limit, fieldsFor) => {
  expect(puzzlesIn(fieldsFor(limit))).toHaveLength(1);
  expect(() => puzzlesIn(fieldsFor(limit + 1))).toThrow(new RegExp(`^[^\\n]*${message}\\.$`));
});

test('too many items, or too large a file, are refused', () => {
  const file = workspace().write('puzzles.jsonl', '{}\n'.repeat(LIMITS.items + 1));
  expect(() => readPuzzles(file)).toThrow('a set is limited to 200,000 items');
  truncateSync(file, LIMITS.fileBytes + 1);
  expect(() => readPuzzles(file)).toThrow('larger than the limit of 500 MB');
});

test('a device without end is refused at the limit', () => {
  expect(() => loadPrompt('/dev/zero')).toThrow('larger than the limit of 2 MB');
});

test('a table may have a row for every item of the largest set', () => {
  expect(table(range(1, LIMITS.items).map((n) => [`${n}`, 'x']))[0]).toBe('1       x');
});
