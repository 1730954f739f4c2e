import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FAMILY_NAMES } from '../../../generators/families.js';
import { CAPACITY } from '../../../generators/forms/capacity.js';
import { ORDER } from '../../../generators/forms/order.js';
import { SHARING } from '../../../generators/forms/sharing.js';
import { packaged } from '../../../src/core/package.js';
import { formsOf, mistakesIn } from '../../../src/puzzles/word/check.js';
import { familyWords } from '../../../src/puzzles/word/data.js';
import { builtInDomains, loadDomain } from '../../../src/puzzles/word/domain.js';
import { formsOfNoun, formsOfVerb } from '../../../src/puzzles/word/english.js';
import { sentenceOf, templatesFor } from '../../../src/puzzles/word/sentence.js';
import { Vocabulary } from '../../../src/puzzles/word/vocabulary.js';

describe.each(FAMILY_NAMES)('%s', (family) => {
  const templates = Object.fromEntries(formsOf(family).map(({ name }) => [name, familyWords(family).templates[name]]));

  test('has at least two templates for each form', () => {
    expect(Object.keys(templates).filter((name) => !(templates[name]?.length >= 2))).toEqual([]);
  });

  test('uses every slot of a form in each of its templates', () => {
    const domain = builtInDomains().find((each) => each.family === family);
    expect(mistakesIn({ ...domain, templates })).toEqual([]);
  });

  test('gives no template to two forms', () => {
    const all = Object.values(templates).flat();
    expect(new Set(all).size).toBe(all.length);
  });
});

test('docs/templates.md is up to date (npm run docs rewrites it)', () => {
  const fresh = execFileSync(process.execPath, [packaged('scripts/templates.js')], { encoding: 'utf8' });
  expect(readFileSync(packaged('docs/templates.md'), 'utf8')).toBe(fresh);
});

test.each([
  ['panel', ORDER.gap, { a: 0, b: 1, n: 1 }, 'There must be exactly one seat between Ada and Bo, in either order.'],
  ['panel', ORDER.gap, { a: 0, b: 1, n: 2 }, 'There must be exactly two seats between Ada and Bo, in either order.'],
  ['panel', ORDER.rightAfter, { a: 1, b: 0 }, 'Bo must sit immediately to the right of Ada.'],
  ['shifts', ORDER.by, { a: 0, v: 2 }, 'Ada must be on duty no later than Second.'],
  ['staffing', CAPACITY.headcount, { v: 1, n: 1 }, 'At most one consultant may work on the First.'],
])('%s words a rule', (name, form, args, sentence) => {
  const domain = loadDomain(name);
  const vocabulary = new Vocabulary(domain, { entities: ['Ada', 'Bo'], values: ['First', 'Second'], classes: [] });
  expect(sentenceOf(templatesFor(domain, form)[0], args, vocabulary)).toBe(sentence);
});

test('nouns and verbs take their endings', () => {
  expect(['batch', 'policy', 'day'].map((noun) => formsOfNoun(noun)[1])).toEqual(['batches', 'policies', 'days']);
  expect(['go', 'take place', 'fly'].map((verb) => formsOfVerb(verb).is)).toEqual(['goes', 'takes place', 'flies']);
  expect(formsOfVerb('be held')).toEqual({ be: 'be held', is: 'is held', are: 'are held' });
});

test('a limit of one on a class of two says "both"', () => {
  const domain = loadDomain('staffing');
  const vocabulary = new Vocabulary(domain, { entities: [], values: ['First'], classes: ['tax'] });
  expect(sentenceOf(templatesFor(domain, SHARING.atMost, 2)[0], { g: 0, v: 1, n: 1 }, vocabulary)).toBe(
    'The two consultants in the tax practice group must not both work on the First.',
  );
});
