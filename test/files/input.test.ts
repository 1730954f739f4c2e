import { expect, test } from 'vitest';
import { z } from 'zod';
import { readDocument } from '../../src/files/document.js';
import { readLines } from '../../src/files/lines.js';
import { readRecords } from '../../src/files/records.js';
import { readRows } from '../../src/files/rows.js';
import { checkShape } from '../../src/files/shape.js';
import { workspace } from '../support/cli.js';

const COLUMNS = { item: { required: true, synonyms: ['id'] }, response: { required: true, synonyms: ['output'] } };
const ROWS = [
  { item: 'p1', response: 'Zoë’s first,\nthen Bo' },
  { item: 'p2', response: 'No' },
];
const CSV = 'item,response\np1,"Zoë’s first,\nthen Bo"\np2,No\n';

test.each([
  ['JSON Lines', ROWS.map((row) => JSON.stringify(row)).join('\r\n\r\n')],
  ['a JSON array', JSON.stringify(ROWS, null, 2)],
  ['CSV', CSV],
  ['a byte order mark', `\ufeff${CSV}`],
  ['UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CSV.replace('’', '\x92'), 'latin1')],
  ['CRLF', CSV.replaceAll('\n', '\r\n')],
  ['a title, semicolons and synonyms', 'Replies "May\n\n ID ;Output;note\np1;"Zoë’s first,\nthen Bo";x\n;;\np2;No;y'],
  ['tabs', 'response\titem\n"Zoë’s first,\nthen Bo"\tp1\nNo\tp2'],
])('rows saved with %s', (_, content) => {
  const file = workspace().write('rows', content);
  expect(readRows(file, COLUMNS).map(({ value }) => value)).toEqual(ROWS);
});

test.each([
  [`${CSV}p3,Yes, really\n`, 'line 5: this row has 3 cells'],
  ['name,text\na,b', 'found no header with the columns item and response'],
  ['item,output,Output\na,b,c', 'could each be the response'],
  ['{"item": "a"}\n{"item"', 'line 2: this is not valid JSON'],
  ['', 'the file is empty'],
])('a bad file of rows is refused with its cause: %#', (content, message) => {
  expect(() => readRows(workspace().write('rows', content), COLUMNS)).toThrow(message);
});

test('a misspelt key is reported by line, with a suggestion', () => {
  const file = workspace().write('a.yaml', 'name: x\nmodel:\n  temprature: 1\n');
  const schema = z.strictObject({ name: z.string(), model: z.strictObject({ temperature: z.number().optional() }) });
  expect(() => checkShape(readDocument(file), schema)).toThrow(
    'line 3: model: unknown key "temprature". Did you mean "temperature"?',
  );
});

test('an alias bomb is refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`);
  const file = workspace().write('bomb.yaml', ['l0: &l0 [x]', ...levels].join('\n'));
  expect(() => readDocument(file)).toThrow('aliases cannot be expanded');
});

test('stored lines come back whole across chunks, and a torn one is marked', () => {
  const long = 'é'.repeat(1_500_000);
  const lines = [...readLines(workspace().write('lines', `a\n${long}\nto`))];
  expect(lines).toEqual([
    { text: 'a', number: 1, offset: 0, ended: true },
    { text: long, number: 2, offset: 2, ended: true },
    { text: 'to', number: 3, offset: 3_000_003, ended: false },
  ]);
});

test.each([
  ['deep.json', `{"a": ${'['.repeat(5000)}${']'.repeat(5000)}}`, 'nested deeper than the limit of 100'],
  ['endless.yaml', 'a: &a [*a, *a]', 'nested deeper than the limit of 100'],
  ['wide.yaml', `a: [${'x,'.repeat(300_000)}x]`, '500,000 tokens'],
  ['twice.yaml', 'a: 1\nb: 2\na: 3', 'line 3: "a" stands twice'],
  ['long.jsonl', '{}\n'.repeat(1_000_001), 'limited to 1,000,000 rows'],
])('%s is refused by its limit', (name, content, message) => {
  expect(() => readRecords(workspace().write(name, content))).toThrow(message);
});
