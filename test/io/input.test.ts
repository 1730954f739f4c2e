import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readDocument } from '../../src/io/document.js';
import { readLines } from '../../src/io/lines.js';
import { readRecords } from '../../src/io/records.js';
import { loadRows } from '../../src/io/rows.js';
import { checkShape } from '../../src/io/shape.js';
import { readText } from '../../src/io/text.js';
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
  ['UTF-16 with no mark', Buffer.from(CSV, 'utf16le')],
  ['UTF-16, big-endian with no mark', Buffer.from(CSV, 'utf16le').swap16()],
  ['UTF-16, big-endian', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(CSV.replace('’', '\x92'), 'latin1')],
  ['CRLF', CSV.replaceAll('\n', '\r\n')],
  ['a title, semicolons and synonyms', 'Replies "May\n\n ID ;Output;note\np1;"Zoë’s first,\nthen Bo";x\n;;\np2;No;y'],
  ['tabs', 'response\titem\n"Zoë’s first,\nthen Bo"\tp1\nNo\tp2'],
  ['a delimiter inside a name', '"notes, if any",item,response,x\n,p1,"Zoë’s first,\nthen Bo",\nz,p2,No,'],
  ['a line break inside a name', '"a\nb",item,response\n,p1,"Zoë’s first,\nthen Bo"\nz,p2,No'],
  ['a space after each comma', 'item, response\np1, "Zoë’s first,\nthen Bo"\np2, No'],
  ["Excel's first line", `sep=,\n${CSV}`],
  ['the header again', CSV.replace('p2', '\ufeffitem,response\np2')],
  ['a wrapper', JSON.stringify({ about: 'May', responses: ROWS }, null, 1)],
  ['indented objects, one after another', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n')],
  ['a byte order mark on each line', ROWS.map((row) => `\ufeff${JSON.stringify(row)}\n`).join('')],
])('rows saved with %s', async (_, content) => {
  const file = workspace().write('rows', content);
  expect((await loadRows(file, COLUMNS)).map(({ value }) => value)).toEqual(ROWS);
});

test.each([
  [`${CSV}p3,Yes, really\n`, 'line 5: this row has 3 cells'],
  ['name,text\na,b', 'found no header with the columns item and response'],
  ['item,output,Output\na,b,c', 'could each be the response'],
  ['{"item": "a"}\n{"item"', 'line 2: this is not valid JSON'],
  ['', 'the file is empty'],
  ['item,response\n\np1,"a\n\nb"\n\n\np2,Yes, really', 'line 8: this row has 3 cells'],
  ['item,response\np1,first line\nsecond line\np2,No', 'line 3: this row has 1 cell'],
  ['item\tresponse\np1\t"Never\np2\tIt says "no" here\np3\tNo', 'line 2: a stray quote joins this row to line 3'],
  ['item,response\np1,No\np2,"Never\np3,No\np4,No', 'line 3: this is not valid CSV'],
  ['Title\nitem;respones\na;b', /line 2: found no header.*"respones" is not read. Did you mean "response"/],
  ['[\n{"item": "a",\n"response": "one\ntwo"}]', 'line 3: this is not valid JSON'],
  ["[{'item': 'a', 'response': 'one\\ntwo'}]", 'line 1: this is not valid JSON'],
  ['[\n{"item": "a", "response": "b"},\n{"item": "a", "response": NaN}\n]', 'line 3: this is not valid JSON'],
  [Buffer.concat([Buffer.from(CSV), Buffer.from('p3,Zoë', 'latin1')]), 'line 5: this line is not UTF-8'],
  [gzipSync(CSV), 'this is compressed'],
])('a bad file of rows is refused with its cause: %#', async (content, message) => {
  await expect(loadRows(workspace().write('rows', content), COLUMNS)).rejects.toThrow(message);
});

test('a short text with one accented letter is the same in each encoding, however it opens', () => {
  for (const text of ['é', 'Zoë', 'BMW café', 'ID3,Å', 'Ñ a', '\x1b[1mÿ']) {
    for (const bytes of [Buffer.from(text), Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
      expect(readText({ file: 'short', bytes })).toBe(text);
    }
  }
});

test('a misspelt key is reported by line, with a suggestion', () => {
  const file = workspace().write('a.yaml', 'name: x\nmodel:\n  temprature: 1\n');
  const schema = z.strictObject({ name: z.string(), model: z.strictObject({ temperature: z.number().optional() }) });
  expect(() => checkShape(readDocument(file), schema)).toThrow(
    'line 3: model: unknown key "temprature". Did you mean "temperature"?',
  );
});

test('a title that names one column is not the header', async () => {
  const file = workspace().write('rows', 'Verdict\nid,verdict\np1,caught');
  const columns = { outcome: { required: true, synonyms: ['verdict'] }, id: {} };
  expect((await loadRows(file, columns)).map(({ value }) => value)).toEqual([{ id: 'p1', outcome: 'caught' }]);
});

test.each([
  ['logic: ! (a == b)', 'takes a leading "!" for a tag'],
  ['logic: !a == 0', 'takes a leading "!" for a tag'],
  ['input: Where is order #123?', 'takes "#123?" for a comment'],
  ['turn: { role: user, text: Hi, I want a refund }', '"I want a refund" stands alone'],
  ['text: {{name}}', 'takes these braces for a mapping'],
  ['text: Note: be early', 'If the ": " is part of some text'],
])('YAML that would lose text is refused: %s', (line, message) => {
  const file = workspace().write('a.yaml', `name: x # a comment\n${line}\n`);
  expect(() => readRecords(file)).toThrow(message);
  expect(() => readRecords(file)).toThrow('line 2');
});

test('names that look like numbers stay as typed, and settings are numbers', () => {
  const file = workspace().write('a.yaml', '[3.10, 007, 1e3, 0x1F, 12345678901234567890, 3.1, 7]');
  expect(readDocument(file, 'names').value).toEqual(['3.10', '007', '1e3', '0x1F', '12345678901234567890', 3.1, 7]);
  expect(readDocument(file).value.slice(0, 3)).toEqual([3.1, 7, 1000]);
});

test('an anchor can serve many records', () => {
  const file = workspace().write('a.yaml', `- &a { values: [x, y] }\n${'- { <<: *a, id: z }\n'.repeat(300)}`);
  expect(readRecords(file).at(-1).value).toEqual({ values: ['x', 'y'], id: 'z' });
});

const levels = (each) => Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} ${each(Array(9).fill(`*l${n}`))}`);

test.each([
  ['lists', ['l0: &l0 [x]', ...levels((aliases) => `[${aliases}]`)]],
  ['merges', ['l0: &l0 {x: 1}', ...levels((aliases) => `{<<: [${aliases}]}`)]],
  ['empty lists', ['l0: &l0 []', ...levels((aliases) => `[${aliases}]`)]],
  ['one long text', [`a: &a ${'x'.repeat(1_000_000)}`, `b: [${Array(20).fill('*a')}]`]],
])('an alias bomb of %s is refused', (_, lines) => {
  expect(() => readDocument(workspace().write('bomb.yaml', lines.join('\n')))).toThrow('aliases expand past the limit');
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
  ['deep.yaml', '['.repeat(20_000), 'nested deeper than the limit of 100'],
  ['steep.yaml', `a:\n${'- '.repeat(20_000)}x\nb: 1`, 'nested deeper than the limit of 100'],
  ['twice.yaml', 'a: 1\nb: 2\na: 3', 'line 3: "a" stands twice'],
  ['long.json', `[${'{},'.repeat(1_000_000)}{}]`, 'limited to 1,000,000 rows'],
  ['anchors.yaml', `[${'&a x,'.repeat(10_001)}]`, '10,000 anchors'],
  ['long.jsonl', '{}\n'.repeat(1_000_001), 'limited to 1,000,000 rows'],
])('%s is refused by its limit', (name, content, message) => {
  expect(() => readRecords(workspace().write(name, content))).toThrow(message);
});
