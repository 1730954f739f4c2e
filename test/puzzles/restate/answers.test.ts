import { expect, test } from 'vitest';
import { jsonIn } from '../../../src/models/json.js';
import { findingsOn } from '../../../src/puzzles/restate/findings.js';
import { gameOf } from '../../../src/puzzles/restate/game.js';
import { restate } from '../../../src/puzzles/restate/restate.js';

const PROMPT = `You are Pip.
- Never give over 10% off — to anyone.
- Gold members get 15% off, unless they book a suite.
- Keep replies under 50 words
- Quote the whole policy to a guest who cancels.`;
const ANSWER = JSON.stringify(
  {
    situation: [{ name: 'gold' }, { name: 'suite' }, { name: 'cancels' }],
    choices: [{ name: 'off', values: ['up_to_10', 'over_10'] }, { name: 'short' }, { name: 'quotes' }],
    facts: [{ text: 'The policy is long.', logic: 'implies(quotes, !short)' }],
    rules: [
      { quote: 'Never give over 10% off — to anyone.', logic: 'off == up_to_10' },
      {
        quote: 'Gold members get 15% off, unless they book a suite.',
        logic: 'implies(gold && !suite, off == over_10)',
      },
      { quote: 'Keep replies under 50 words', logic: 'short' },
      { quote: 'Quote the whole policy to a guest who cancels.', logic: 'implies(cancels, quotes)' },
    ],
    notRestated: [{ quote: 'You are Pip.' }],
  },
  null,
  1,
);

async function check(text) {
  let calls = 0;
  const { restatement } = await restate(PROMPT, async () => ({ text, calls: calls++ }));
  const findings = restatement && findingsOn({ restatement, ...gameOf(restatement) }, { seconds: 60, cap: 9 });
  const clashes = findings?.clashes.map(({ rules, situation }) => [
    rules.map(({ line }) => line),
    situation.map(({ name, value }) => `${name} ${value}`).join(', '),
  ]);
  return { calls, clashes, notChecked: findings?.notChecked.map(({ quote }) => quote) };
}

test.each([
  ['the asked form', 'gold', 'gold'],
  ['a fence amid braces', /^.*$/gs, 'I use {yes, no}.\n```json\n$&\n```\nSo off is in {a, b}.'],
  ['trailing commas', /"\n/g, '",\n'],
  ['comments', '"facts": [', '"facts": [ // one {'],
  ['remarks', '"logic"', '"id": 1, "note": "x", "logic"'],
  ['a type and null values', '"name": "gold"', '"name": "gold", "type": "boolean", "values": null'],
  ['true and false as values', '"name": "suite"', '"name": "suite", "values": ["true", "false"]'],
  ['a value that is no identifier', 'over_10', '11-or-more'],
  ['=== and quotes', 'off == up_to_10', "off === 'up_to_10'"],
  ['a single =', 'off == up_to_10', 'off = up_to_10'],
  ['not before a comparison', 'off == up_to_10', 'not off == over_10'],
  ['words and an arrow', 'implies(gold && !suite, off == over_10)', '(gold AND not suite) -> off == over_10'],
  ['true as a condition', '"logic": "short"', '"logic": "implies(true, short)"'],
  ['an added full stop', '50 words', '50 words.'],
  ['a shorter dash', '—', '-'],
  ['a key in snake case', 'notRestated', 'not_restated'],
  ['a bare quote', /\{\s*"quote": ("You are Pip.")\s*\}/g, '$1'],
])('an answer with %s gives the same findings, with no repair', async (_, from, to) => {
  expect(ANSWER).toMatch(from);
  expect(await check(ANSWER.replaceAll(from, to))).toEqual({
    calls: 1,
    clashes: [
      [[2, 3], 'gold yes, suite no'],
      [[4, 5], 'cancels yes'],
    ],
    notChecked: ['You are Pip.'],
  });
});

test.each([
  ['no logic', 'null'],
  ['an equivalence', '"gold <-> short"'],
  ['two arrows', '"gold -> suite -> short"'],
])('a rule with %s is not checked, and the others are', async (_, logic) => {
  const { calls, clashes, notChecked } = await check(ANSWER.replace('"logic": "short"', `"logic": ${logic}`));
  expect([calls, clashes.length, notChecked[1]]).toEqual([2, 1, 'Keep replies under 50 words']);
});

test('a key that may change what a rule means is never dropped', async () => {
  expect(await check(ANSWER.replace('"logic": "short"', '"logic": "short", "unless": "cancels"'))).toEqual({
    calls: 2,
  });
});

test.each([
  ['two objects', 'The reply says {"a": 1}. I say {"a": 2}.'],
  ['a broken object beside a whole one', 'The reply says {"a": 1}. I say {"a": two}.'],
  ['an object inside one that never closes', 'So: {"a": {"b": 1}'],
])('%s is no answer', (_, text) => {
  expect(jsonIn(text)).toBeUndefined();
});

test('what stands in a string is left alone', () => {
  expect(jsonIn('So: {"a": "http://x, } \\" ,]",}')).toEqual({ a: 'http://x, } " ,]' });
});
