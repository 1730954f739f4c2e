import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { consistency, kappa } from '../../../src/core/stats/agreement.js';
import { holm, pairedDifference, unpairedDifference } from '../../../src/core/stats/difference.js';
import { estimateRate } from '../../../src/core/stats/interval.js';
import { twoTails } from '../../../src/core/stats/normal.js';
import { fixture } from '../../support/fixtures.js';

const reference = JSON.parse(readFileSync(fixture('stats-reference.json'), 'utf8'));
const near = (numbers, places = 7) => numbers.map((number) => expect.closeTo(number, places));
const passing = (passes, of) => Array.from({ length: of }, (_, index) => Number(index < passes));

test.each(reference.rates)('rate %#', ({ passes, runs, level, rate, interval }) => {
  const rates = passes.map((count) => count / runs);
  const { value, low, high } = estimateRate(rates, level);
  expect([value, low, high]).toEqual(near([rate, ...interval]));
});

test.each(reference.pairs)('paired difference %#', ({ first, second, runs, difference, interval, p }) => {
  const found = pairedDifference(first.map((count, index) => (count - second[index]) / runs));
  expect([found.value, found.low, found.high, found.p]).toEqual(near([difference, ...interval, p]));
});

test.each(reference.holm)('Holm %#', ({ p, adjusted }) => {
  expect(holm(p)).toEqual(near(adjusted));
});

test.each(reference.kappa)('kappa %#', ({ first, second, kappa: expected }) => {
  expect(kappa(first.map((label, index) => [label, second[index]]))).toBeCloseTo(expected, 7);
});

test("Newcombe's interval for 56/70 against 48/80", () => {
  const { value, low, high } = unpairedDifference(estimateRate(passing(56, 70)), estimateRate(passing(48, 80)));
  expect([value, low, high]).toEqual(near([0.2, 0.0524, 0.3339], 4));
});

test('the far tail keeps its precision', () => {
  expect(twoTails(10) / 1.523970604832e-23).toBeCloseTo(1, 9);
});

test('intervals end exactly on 0 and 1', () => {
  expect([estimateRate([0, 0]).low, estimateRate([1, 1]).high]).toEqual([0, 1]);
});

test('consistency splits puzzles three ways', () => {
  expect(consistency([1, 1, 1 / 3, 0])).toEqual({ always: 0.5, sometimes: 0.25, never: 0.25 });
});

test('nothing to measure gives null', () => {
  const found = [estimateRate([]), pairedDifference([]), consistency([]), kappa([]), kappa([['a', 'a']])];
  expect(found).toEqual([null, null, null, null, null]);
});
