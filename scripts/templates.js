// Prints docs/templates.md: every sentence template beside the logic of its form. `npm run docs` rewrites it.
import { FAMILY_NAMES } from '../dist/generators/families.js';
import { termsOf } from '../dist/generators/form.js';
import { printLogic } from '../dist/src/core/logic/print.js';
import { formsOf } from '../dist/src/puzzles/word/check.js';
import { familyWords } from '../dist/src/puzzles/word/data.js';
import { builtInDomains } from '../dist/src/puzzles/word/domain.js';

// A form builds its logic from numbers, so each symbol goes in as a number that no form uses, and is named afterwards.
const ENTITIES = ['a', 'b', 'c', 'd', 'g1', 'g2', 'g3', 'h1', 'h2'];
const NUMBERS = { v: 100, w: 200, x: 300, n: 400, last: 500 };
const sizes = ENTITIES.map((_, index) => 600 + index);
const SYMBOLS = new Map([
  ...Object.entries(NUMBERS).map(([symbol, number]) => [number, symbol]),
  ...ENTITIES.map((entity, index) => [sizes[index], `size(${entity})`]),
  [NUMBERS.n + 1, 'n + 1'],
]);

function logicOf(form) {
  const world = {
    entities: 3,
    values: NUMBERS.last,
    groups: [
      [4, 5, 6],
      [7, 8],
    ],
    sizes,
  };
  const expr = form.logic(termsOf({ a: 0, b: 1, c: 2, d: 3, g: 0, h: 1, ...NUMBERS }, world));
  return printLogic(expr, (index) => ENTITIES[index]).replace(/\d{3}/g, (number) => SYMBOLS.get(Number(number)));
}

const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;

function rowsOf(form) {
  const families = FAMILY_NAMES.filter((family) => formsOf(family).includes(form));
  const sources = [
    ...families.map((family) => [family, familyWords(family).templates]),
    ...builtInDomains().map(({ name, templates = {} }) => [`the ${name} domain`, templates]),
  ];
  const users = new Map();
  for (const [source, templates] of sources) {
    for (const template of [form.name, `${form.name}OfTwo`].flatMap((name) => templates[name] ?? []))
      users.set(template, [...(users.get(template) ?? []), source]);
  }
  return [...users].map(([template, where]) => {
    const used = where.length === FAMILY_NAMES.length ? 'all' : where.join(', ');
    return `| ${form.name} | ${code(logicOf(form))} | ${template} | ${used} |`;
  });
}

console.log(`# Sentence templates

Every sentence that a generated rule can have, beside its logic. \`npm run docs\` writes this page from
\`domains/\` and \`generators/\`, and a test fails when it is out of date. [Domains](domains.md#templates) explains the
placeholders and how a pack brings its own templates.

In the logic, an entity stands for the position of its value, from 1 (the earliest, or the leftmost) to \`last\`. The class
\`g\` is shown with three members and \`h\` with two. A limit on a value counts every entity, shown as \`a\`, \`b\` and \`c\`.

| Form | Logic | Template | Used in |
|---|---|---|---|
${[...new Set(FAMILY_NAMES.flatMap(formsOf))].flatMap(rowsOf).join('\n')}`);
