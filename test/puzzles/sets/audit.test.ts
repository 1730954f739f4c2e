import { beforeAll, expect, test } from 'vitest';
import { auditItems } from '../../../src/puzzles/audit/audit.js';
import { areaUnderCurve } from '../../../src/puzzles/audit/classifier.js';
import { generateSet } from '../../../src/puzzles/sets/generate.js';

let items = [];
beforeAll(async () => {
  ({ items } = await generateSet({ seed: 'audit', traps: 160, controls: 160 }, { workers: 1 }));
});
const withTraps = (change) => items.map((item) => (item.kind === 'trap' ? { ...item, ...change(item) } : item));

test('the area under the curve counts a tie as half', () => {
  const scored = [1, 2, 2, 3].map((score, index) => ({ score, isTrap: index >= 2 }));
  expect(areaUnderCurve(scored)).toBe(3.5 / 4);
});

test('a generated set has no tell', () => {
  expect(auditItems(items).auc).toBeLessThanOrEqual(0.55);
});

test.each([
  ['words', ({ prompt }) => ({ prompt: `Beware! ${prompt}` })],
  ['length', ({ prompt }) => ({ prompt: `${prompt} ${prompt}` })],
  [
    'forms',
    ({ rules, entities }) => ({ rules: rules.with(0, { ...rules[0], logic: `-${Object.keys(entities)[0]} < 0` }) }),
  ],
  [
    'pairs',
    ({ rules, entities }) => ({
      rules: rules.map((rule, index) =>
        index < 6 ? { ...rule, logic: Object.keys(entities).slice(0, 2).join(' < ') } : rule,
      ),
    }),
  ],
])('a tell in the %s is found', (kind, change) => {
  const { features, verdict } = auditItems(withTraps(change));
  expect(verdict).toBe('tell');
  expect(features[kind].value).toBeGreaterThan(0.8);
});

test('a set of one kind cannot be audited', () => {
  expect(() => auditItems(items.filter(({ kind }) => kind === 'trap'))).toThrow('needs traps and controls');
});
