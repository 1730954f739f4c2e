import { describe, expect, test } from 'vitest';
import { range } from '../../../src/core/lists.js';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { printLogic } from '../../../src/core/logic/print.js';
import { countWords } from '../../../src/core/text.js';
import { builtInDomains, loadDomain } from '../../../src/puzzles/word/domain.js';
import { STYLES } from '../../../src/puzzles/word/word.js';
import { samplePair } from './support.js';

const HINTS =
  /conflict|contradict|clash|consisten|compatib|possible|feasib|satisf|solvable|solution|unique|puzzle|\btrap|mistake|error|double-check|nothing else|if you can/i;
const SLIPS = /undefined|null|NaN|[{}<>]|&\w+;| {2}| [.,;]|\.\.|\b(\w+) \1\b|\bone \w*[^s\W]s (?:between|apart)|\n{3}/;

const everyStyle = builtInDomains().flatMap((domain) => STYLES.map((style) => [domain.name, style, domain]));

describe.each(everyStyle)('%s as a %s', (_, style, domain) => {
  const samples = range(0, 7).map((seed) => samplePair(domain, { style, seed, padding: seed % 2 ? 300 : 0 }));

  test('twins differ in one sentence alone', () => {
    for (const { worded, changed } of samples) {
      const [first, second] = worded.map(({ prompt }) => prompt.split('\n'));
      const [before, after] = worded.map(({ rules }) => rules[changed].text);
      const differing = range(0, first.length - 1).filter((line) => first[line] !== second[line]);
      expect(second).toHaveLength(first.length);
      expect(differing).toHaveLength(before === after ? 0 : 1);
      for (const line of differing) expect(first[line].replace(before, () => after)).toBe(second[line]);
    }
  });

  test('each rule stands after its label, with its logic', () => {
    for (const { worded, versions } of samples) {
      for (const [version, { prompt, rules, entities }] of worded.entries()) {
        const ids = Object.keys(entities);
        const marked = { list: (label) => `${label}.`, document: (label) => label, thread: (label) => `[${label}]` };
        const lines = rules.map(({ text, label }, index) => `${marked[style](label ?? index + 1)} ${text}`);
        expect(prompt.split('\n').filter((line) => /^\[?R?\d/.test(line))).toEqual(lines);
        expect(rules.map(({ logic }) => printLogic(parseLogic(logic, ids), String))).toEqual(
          versions[version].map(({ expr }) => printLogic(expr, String)),
        );
      }
    }
  });

  test('reads as a routine request', () => {
    for (const { worded } of samples) {
      expect(worded[0].prompt).not.toMatch(HINTS);
      expect(worded[0].prompt).not.toMatch(SLIPS);
    }
  });
});

test('no words that could reach a prompt hint at a conflict', () => {
  for (const { background, notes } of builtInDomains()) expect([...background, ...notes].join(' ')).not.toMatch(HINTS);
  const { prompt } = samplePair(loadDomain('desks'), { style: 'thread', padding: 30_000, rules: 400 }).worded[0];
  expect(prompt).not.toMatch(HINTS);
});

test('the same seed gives the same words, and another seed gives others', () => {
  const wordsFrom = (seed) => samplePair(loadDomain('rooms'), { style: 'thread', padding: 100, seed }).worded;
  expect(wordsFrom(1)).toEqual(wordsFrom(1));
  expect(wordsFrom(1)[0].prompt).not.toBe(wordsFrom(2)[0].prompt);
});

test('the background lists each class that a rule uses, in full, and no other', () => {
  for (const seed of range(0, 19)) {
    const { world, versions, worded } = samplePair(loadDomain('panel'), { entities: 30, groups: 50, seed });
    const { prompt, entities, rules } = worded[0];
    const names = Object.values(entities);
    const lists = [...prompt.matchAll(/^- Speakers (in the \w+ working group): (.*)\.$/gm)];
    const used = new Set(versions.flat().flatMap(({ args }) => args.g ?? []));
    expect(lists).toHaveLength(used.size);
    for (const [index, { args }] of versions[0].entries()) {
      if (args.g === undefined) continue;
      const [, , members] = lists.find(([, phrase]) => rules[index].text.includes(phrase));
      expect(members.split(/, | and /).sort()).toEqual(world.groups[args.g].map((member) => names[member]).sort());
    }
  }
});

test('sizes and limits are scaled alike', () => {
  const { world, versions, worded } = samplePair(loadDomain('budgets'), { rules: 200 });
  const { prompt, entities, rules } = worded[0];
  for (const [index, name] of Object.values(entities).entries()) {
    expect(prompt).toContain(`- ${name}: $${world.sizes[index]},000\n`);
  }
  const limits = [...versions[0].entries()].filter(([, { form }]) => /capacity/i.test(form.name));
  expect(limits.length).toBeGreaterThan(0);
  for (const [index, { args }] of limits) expect(rules[index].text).toContain(`$${args.n},000`);
});

test('a reply may shorten a name', () => {
  expect(samplePair(loadDomain('rooms')).worded[0].aliases['Cedar Room']).toEqual(['Cedar']);
  expect(samplePair(loadDomain('releases')).worded[0].aliases.Thursday).toContain('Thu');
  expect(samplePair(loadDomain('access'), { entities: 12 }).worded[0].aliases.wiki_request).toEqual(['wiki']);
});

describe.each(STYLES)('padding in a %s', (style) => {
  const domain = loadDomain('grants');

  test.each([1, 7, 24, 25, 26, 50, 333, 5000])('adds exactly %i words', (padding) => {
    const [padded, bare] = [padding, 0].map((words) => samplePair(domain, { style, padding: words }).worded[0]);
    expect(padded.padding).toBe(padding);
    expect(bare.padding).toBe(0);
    expect(countWords(padded.prompt) - countWords(bare.prompt)).toBe(padding);
  });

  test('is spread among the rules', () => {
    const { prompt, rules } = samplePair(domain, { style, padding: 5000 }).worded[0];
    const between = prompt.slice(prompt.indexOf(rules[0].text), prompt.lastIndexOf(rules.at(-1).text));
    expect(countWords(between)).toBeGreaterThan(2000);
  });
});

test('100,000 words of padding repeat no sentence, name nothing and oblige nobody', () => {
  // The padding knows of an orchard, a choir and cycling, and this domain has proposals for them.
  const [padded, bare] = [100_000, 0].map(
    (padding) => samplePair(loadDomain('grants'), { padding, entities: 12 }).worded[0],
  );
  const unpadded = new Set(bare.prompt.split('\n'));
  const padding = padded.prompt.split('\n').filter((line) => !unpadded.has(line) && !/^\d/.test(line));
  const text = padding.join(' ');
  const sentences = text.split(/(?<=\.) /);
  expect(countWords(text)).toBe(100_000);
  expect(new Set(sentences).size).toBe(sentences.length);
  expect(text).not.toMatch(/\d|\b(must|cannot|should|has to|have to|require\w*|rules?)\b/i);
  const names = [...Object.values(padded.entities), ...padded.values, ...Object.values(padded.aliases).flat()];
  expect(text).not.toMatch(new RegExp(`\\b(${names.join('|')})\\b`, 'i'));
  expect(text).not.toMatch(SLIPS);
});

test('classes stay apart when there are more of them than code names', () => {
  const { prompt } = samplePair(loadDomain('servers'), { entities: 120, groups: 70, rules: 900 }).worded[0];
  const classes = prompt.match(/^- Services tagged [^:]+/gm);
  expect(classes.length).toBeGreaterThan(60);
  expect(new Set(classes).size).toBe(classes.length);
});
