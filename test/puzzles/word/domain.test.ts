import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FAMILY_NAMES } from '../../../generators/families.js';
import { InputError } from '../../../src/core/errors.js';
import { problemOf } from '../../../src/core/logic/puzzle.js';
import { packaged } from '../../../src/core/package.js';
import { nameLists } from '../../../src/puzzles/word/data.js';
import { builtInDomains, domainSchema, loadDomain, mostEntities } from '../../../src/puzzles/word/domain.js';
import { formsOfUnit } from '../../../src/puzzles/word/english.js';
import { plainNames, qualifiedNames } from '../../../src/puzzles/word/names.js';
import { STYLES } from '../../../src/puzzles/word/word.js';
import { workspace } from '../../support/cli.js';
import { samplePair } from './support.js';

const manual = readFileSync(packaged('docs/domains.md'), 'utf8');

test.each(FAMILY_NAMES)('%s has at least four domains', (family) => {
  expect(builtInDomains().filter((domain) => domain.family === family).length).toBeGreaterThanOrEqual(4);
});

describe.each(builtInDomains())('$name', (domain) => {
  test('survives being stored, and is in the manual', () => {
    expect(domainSchema.parse(JSON.parse(JSON.stringify(domain)))).toEqual(domain);
    expect(loadDomain(domain.name)).toEqual(domain);
    expect(manual).toMatch(new RegExp(`\\b${domain.family}\\b.*\`${domain.name}\``));
  });

  test('serves 4 to 120 entities', () => {
    expect(mostEntities(domain)).toBeGreaterThanOrEqual(120);
    for (const entities of [4, 7, 8, 13, 120]) {
      const { world, worded } = samplePair(domain, { entities, groups: 50 });
      expect(new Set(Object.values(worded[0].entities)).size).toBe(entities);
      expect(new Set(worded[0].values).size).toBe(world.values);
    }
  });

  test('has no name inside another, even as part of a word', () => {
    for (const entities of [plainNames(domain), qualifiedNames(domain)]) {
      const names = [...entities, ...(domain.values ?? []), ...nameLists().classes].map((name) => name.toLowerCase());
      expect(
        names.filter((name, index) => names.some((other, place) => place !== index && other.includes(name))),
      ).toEqual([]);
    }
  });
});

test('a misspelt domain gets a suggestion', () => {
  expect(() => loadDomain('relases')).toThrow('Did you mean "releases"?');
  expect(() => loadDomain('./ours.yaml')).toThrow('./ours.yaml: no such file');
});

describe("a user's pack", () => {
  const PACK = ['name: ours', 'family: allocation', 'background: Hello.', 'noun: box'];
  const NAMES = ['entities: [red box, tin box, old box, big box]', 'values: [Hut, Barn, Loft, Shed]'];
  const load = (...lines) => loadDomain(workspace().write('ours.yaml', [...PACK, ...lines].join('\n')));

  test('can be as short as the example in the manual', () => {
    const file = packaged('docs/examples/lab.yaml');
    const domain = loadDomain(file);
    expect(manual).toContain(readFileSync(file, 'utf8'));
    expect(mostEntities(domain)).toBe(8);
    const named = { ...domain, values: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'] };
    expect(samplePair(named, { entities: 5 }).worded[0].values.at(-1)).toBe('Friday');
    expect(samplePair(named, { entities: 6 }).worded[0].values.at(-1)).toBe('Day 6');
    expect(() => samplePair(domain, { entities: 9 })).toThrow('has names for at most 8 entities');
  });

  test('can be JSON, with numbers for names', () => {
    const pack = { name: 'x', family: 'seating', background: 'Hi.', noun: 'guest', people: true, values: [1, 2, 3, 4] };
    const domain = loadDomain(workspace().write('ours.json', JSON.stringify(pack)));
    expect(domain.values).toEqual(['1', '2', '3', '4']);
    expect(mostEntities(domain)).toBe(4);
  });

  test('brings its own templates', () => {
    const domain = load(...NAMES, 'templates:', '  different: "Keep {{a}} away from {{b}}."');
    const { prompt } = samplePair(domain, { entities: 4, rules: 100 }).worded[0];
    expect(prompt).toMatch(/\. Keep the \w+ box away from the \w+ box\.$/m);
  });

  test('gives an article only to names that lack one and are not proper names', () => {
    const promptWith = (entities) => samplePair(load(entities, NAMES[1]), { entities: 4 }).worded[0].prompt;
    expect(promptWith('entities: [Ada, Bo, Cy, Di]')).not.toMatch(/the (Ada|Bo|Cy|Di)\b/i);
    expect(promptWith('entities: [the urn, jar, pot, tub]')).toMatch(/^(?!.*the the)(?=.*the jar)/is);
  });

  test.each(STYLES)('keeps its names as text in a %s', (style) => {
    const entities = ['{{noun}}', '<b>R&D</b>', '__proto__', 'abs', '42', "$& o'clock", '数据', 'nginx', 'this'];
    const values = ['constructor', '{{#each x}}', 'toString', '"Q"'];
    const domain = load('article: ""', `entities: ${JSON.stringify(entities)}`, `values: ${JSON.stringify(values)}`);
    const [worded] = samplePair(domain, { style, entities: entities.length, rules: 100, padding: 200 }).worded;
    for (const name of [...entities, ...values]) expect(worded.prompt).toContain(name);
    expect(worded.prompt).not.toContain('Nginx');
    expect(Object.values(worded.entities).sort()).toEqual(entities.toSorted());
    for (const id of Object.keys(worded.entities)) expect(id).toMatch(/^(?!(abs|this)$)[a-z]\w*$/);
    expect(problemOf(worded).rules).toHaveLength(100);
  });

  test.each([
    [[...NAMES, 'verbs: sit'], 7, 'unknown key "verbs". Did you mean "verb"?'],
    [['entities: [a1, a2]', NAMES[1]], 5, 'list at least 4 names'],
    [[NAMES[0], 'values: [Hut, Barn]'], 6, 'needs at least 4 values'],
    [[NAMES[1], 'entities:', '- urn', '- jar', '- pot', '- Jar'], 10, '"Jar" is listed twice'],
    [[NAMES[1], 'entities:', '- urn', '- jar', '- jar lid', '- pot'], 9, '"jar lid" contains "jar"'],
    [[NAMES[1], 'entities:', '- urn', '- jar', '- barn door', '- pot'], 9, '"barn door" contains "Barn"'],
    [['numbered: Bay', 'entities:', '- urn', '- jar', '- bay 2', '- pot'], 9, 'could be taken for a numbered value'],
    [[NAMES[1], 'entities:', '- urn', '- "a\\nb"'], 8, 'one line of plain text'],
    [[...NAMES, 'aliases:', '  Hutt: [cabin]'], 8, 'Did you mean "Hut"?'],
    [[...NAMES, 'aliases:', '  Hut: [shed]'], 8, '"shed" already stands for "Shed"'],
    [[...NAMES, 'classPhrase: in a group'], 7, 'it needs {{name}} once'],
    [[...NAMES, 'templates:', '  sme: "{{a}} {{b}}"'], 8, 'no form "sme". Did you mean "same"?'],
    [[...NAMES, 'templates:', '  same:', '  - "{{a}} {{b}}"', '  - "{{a}} {{z}}"'], 10, 'no placeholder {{z}}'],
    [[...NAMES, 'templates:', '  at: "Put {{a}} there."'], 8, 'it needs {{v}} or {{onV}}'],
    [[...NAMES, 'templates:', '  capacity: "{{v}} holds {{n}}."'], 8, 'no placeholder {{n}}'],
    [[...NAMES, 'templates:', '  headcount: "{{v}} holds {{limit}}."'], 8, 'no placeholder {{limit}}'],
    [[...NAMES, 'templates:', '  same: "{{#if a}}{{b}}{{/if}}"'], 8, 'only text and plain placeholders'],
    [[...NAMES, 'templates:', '  same: "{{a}} {{b"'], 8, 'only text and plain placeholders'],
  ])('has its mistake reported by line: %j', (lines, line, cause) => {
    expect(() => load(...lines)).toThrow(InputError);
    expect(() => load(...lines)).toThrow(`ours.yaml, line ${line}: `);
    expect(() => load(...lines)).toThrow(cause);
  });
});

test('a unit that is a symbol has no plural', () => {
  expect(['kg', 'GB', 'kWh', 'day'].map((unit) => formsOfUnit(unit)[1])).toEqual(['kg', 'GB', 'kWh', 'days']);
});
