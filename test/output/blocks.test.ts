import { marked } from 'marked';
import { expect, test } from 'vitest';
import { detail, paragraph } from '../../src/output/blocks.js';
import { pageOf } from '../../src/output/html.js';
import { markdownOf } from '../../src/output/markdown.js';
import { textOf } from '../../src/output/terminal.js';

const formsOf = async (blocks) => [textOf(blocks), markdownOf('t', blocks), await pageOf('t', blocks)];

const everyKind = (text) => [
  ...['heading', 'paragraph', 'lead', 'caution', 'note', 'quote', 'command'].map((kind) => ({ kind, text })),
  { kind: 'list', items: [text] },
  { kind: 'terms', terms: [[text, text]] },
  { kind: 'table', head: [text, text], rows: [[text, { bar: 0.5 }]] },
  { kind: 'panels', panels: [{ title: text, text }] },
  { kind: 'bars', groups: [{ title: text, bars: [{ label: text, meaning: text, scope: text, count: 1, total: 2 }] }] },
  { kind: 'detail', summary: text, blocks: [paragraph(text)] },
];

test('every kind of block keeps text as text', async () => {
  const tagsFor = async (text) => {
    const [, markdown, page] = await formsOf(everyKind(text));
    return [marked.parse(markdown), page].map((html) => html.match(/<\/?\w+/g));
  };
  expect(await tagsFor('"><img src=x> **b** ``` | [a](b)')).toEqual(await tagsFor('plain'));
});

test('a terminal leaves out detail, and only a page shows what is private, with its canary', async () => {
  const secret = {
    kind: 'private',
    canaries: ['CANARY'],
    blocks: () => [paragraph('SECRET')],
    otherwise: [paragraph('OTHER')],
  };
  const forms = await formsOf([detail(paragraph('DETAIL')), secret]);
  expect(forms.map((form) => form.match(/DETAIL|SECRET|OTHER|CANARY/g))).toEqual([
    ['OTHER'],
    ['DETAIL', 'OTHER'],
    ['CANARY', 'DETAIL', 'SECRET'],
  ]);
});

test.each([
  ['figures', Array.from({ length: 12 }, (_, index) => `${index}% (10 to 20)`)],
  ['prose', ['one '.repeat(40), 'two '.repeat(40)]],
])('a wide table of %s fits a terminal, and loses nothing', (_, cells) => {
  const text = textOf([
    { kind: 'table', head: ['', ...cells.map((_, index) => `h${index}`)], rows: [['name', ...cells]] },
  ]);
  expect(text.split('\n').filter(({ length }) => length > 100)).toEqual([]);
  for (const cell of cells) expect(text.replace(/\s+/g, ' ')).toContain(cell.trim());
});
