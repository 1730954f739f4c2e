import { readFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../src/core/lists.js';
import { guarded, wholeCell } from '../../src/io/cells.js';
import { loadRows } from '../../src/io/rows.js';
import { fixture } from '../support/fixtures.js';

const COLUMNS = {
  item: { required: true, synonyms: ['id'] },
  response: { required: true, synonyms: ['output'] },
  run: {},
  date: {},
};

const workbook = (name) => readFileSync(fixture(`workbooks/${name}.xlsx`));
const rowsIn = (content) => loadRows({ file: 'rows', bytes: Buffer.from(content) }, COLUMNS);

test('a workbook gives the rows of the sheet that has the columns, each with its number', async () => {
  const rows = await rowsIn(workbook('replies'));
  expect(rows.map(({ value }) => value)).toEqual([
    { item: 'p1', response: ' Zoë’s first,\nthen Bo', run: '1', date: '2026-03-31' },
    { item: '7', response: '- Monday', run: '2', date: '2026-03-31T14:30:00.000Z' },
    { item: 'p3', response: '#NAME?', run: '1', date: '' },
    { item: 'p4', response: '', run: '1', date: '' },
  ]);
  expect(rows.map(({ placeOf }) => placeOf().line)).toEqual([4, 6, 7, 8]);
});

test.each([
  ['the sheets "A" and "B" could each hold the rows', workbook('two-sheets')],
  ['line 2: a cell has 32,767 characters', workbook('full-cell')],
  ['this workbook cannot be read', workbook('replies').subarray(0, -100)],
])('a workbook is refused: %s', async (message, bytes) => {
  await expect(rowsIn(bytes)).rejects.toThrow(message);
});

test('a cell that was guarded against a spreadsheet is read back as it was', async () => {
  const text = fc.string({ unit: fc.constantFrom("'", '=', '-', '+', '@', '＝', ' ', '\t', '\n', '"', 'a') });
  await fc.assert(
    fc.asyncProperty(text, async (response) => {
      expect(guarded(response)).not.toMatch(/^\s*[=+\-@＝]/);
      const [row] = await rowsIn(`item,response\n${stringify([['p1', guarded(response)]])}`);
      expect(row.value.response).toBe(response);
    }),
  );
});

test('a run may be written in any way that leaves no doubt of its number', () => {
  const read = (cells) => cells.map((cell) => wholeCell.safeParse(cell).data);
  expect(read(['1E+00', '1.00E+00', '1,2e1', '2.0', '2,00', ' 3 ', 4])).toEqual([1, 1, 12, 2, 2, 3, 4]);
  expect(read(['1.000', '1,000', '1.5', '1.25E+01', '1e99', '-1', '0x1']).filter(Boolean)).toEqual([]);
});

test.each([
  ['first', (others) => ['item', 'response', ...others]],
  ['last', (others) => [...others, 'item', 'response']],
])('20,000 columns are taken with ours %s, and more are refused by that limit', async (_, namesWith) => {
  const tableOf = (count) => {
    const names = namesWith(range(3, count).map((n) => `"column number ${n}"`));
    return `${names}\n${names.map(() => 'x')}\n`;
  };
  expect(await rowsIn(tableOf(20_000))).toHaveLength(1);
  for (const count of [20_001, 60_000]) await expect(rowsIn(tableOf(count))).rejects.toThrow('20,000 columns');
});
