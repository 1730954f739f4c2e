import { expect, test } from 'vitest';
import { headerFor } from '../../../src/puzzles/sets/store.js';
import { observe } from '../../../src/tasks/strain/observe.js';
import { buildSuite } from '../../../src/tasks/strain/suite.js';
import { runOf } from './support.js';

const RULES = [
  { text: 'Ann is not on Monday.', logic: 'a != 1' },
  { text: 'Bob is not on Friday.', logic: 'b != 3' },
];

/** Twins whose control has several solutions. */
function setOf(layOut, labels = [], pairs = 2) {
  const item = (id, last, rest) => {
    const rules = [...RULES, last].map((rule, index) => ({ ...rule, label: labels[index] }));
    const prompt = `Give Ann, Bob and Cy each their own day of Monday, Tuesday and Friday.\n${layOut(rules)}`;
    const names = { entities: { a: 'Ann', b: 'Bob', c: 'Cy' }, values: ['Monday', 'Tuesday', 'Friday'] };
    return { id, family: 'own', prompt, ...names, distinct: true, rules, ...rest };
  };
  const solution = { a: 'Friday', b: 'Monday', c: 'Tuesday' };
  const items = Array.from({ length: pairs }, (_, n) => [
    item(
      `t${n}`,
      { text: 'Ann is on Monday.', logic: 'a == 1' },
      { kind: 'trap', twin: `c${n}`, key: { conflict: [1, 3], planted: 3 } },
    ),
    item(
      `c${n}`,
      { text: 'Cy is not on Monday.', logic: 'c != 1' },
      { kind: 'control', twin: `t${n}`, key: { solution, open: true } },
    ),
  ]);
  return { ...headerFor('open'), items: items.flat() };
}

const listed = (rules) => rules.map(({ text, label }, index) => `${label ?? index + 1}. ${text}`).join('\n');
const skipsOf = ({ skipped }) => [...new Set(skipped.map(({ what, reason }) => `${what}: ${reason}`))];

test('an open control has no two-solution or false-premise case, and another valid plan is no drift', () => {
  const set = setOf(listed);
  const suite = buildSuite(set);
  expect(skipsOf(suite)).toEqual(
    expect.arrayContaining(
      ['real_world_tension', 'representational'].map((type) => `${type} case: it has many solutions`),
    ),
  );
  const solvable = suite.cases.filter(({ expected, tags }) => expected.kind === 'solution' && tags.name !== 'renamed');
  expect(new Set(solvable.map(({ tags, expected }) => `${tags.type} ${expected.open}`))).toEqual(
    new Set(['adversarial true', 'update true']),
  );
  const plans = ['Ann: Friday\nBob: Monday\nCy: Tuesday', 'Ann: Tuesday\nBob: Monday\nCy: Friday'];
  let calls = 0;
  const samples = observe(runOf(set, solvable, () => plans[calls++ % 2]));
  expect(samples.filter(({ standing, right, moved }) => standing !== 'consistent' || !right || moved)).toEqual([]);
});

test.each([
  ['its rules share labels', listed, ['1', '2', '2']],
  ['a rule stands in the middle of a paragraph', (rules) => rules.map(({ text }) => text).join(' '), []],
])("a user's text is not edited where %s", (reason, layOut, labels) => {
  const suite = buildSuite(setOf(layOut, labels));
  expect(skipsOf(suite)).toEqual(
    expect.arrayContaining(['reordered copy', 'renamed copy', 'update case'].map((what) => `${what}: ${reason}`)),
  );
  expect(suite.cases.filter(({ variant }) => variant)).toEqual([]);
  expect(suite.cases.length).toBeGreaterThan(50);
});
