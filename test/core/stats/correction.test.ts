import { expect, it } from 'vitest';
import { range } from '../../../src/core/lists.js';
import { Random } from '../../../src/core/random.js';
import { correctedRate } from '../../../src/core/stats/correction.js';
import { estimateRate } from '../../../src/core/stats/interval.js';

const puzzles = (count, sample) => range(1, count).map(() => [sample]);

it('has nothing to say without labels', () => {
  expect([correctedRate([]), correctedRate(puzzles(5, { read: true }))]).toEqual([null, null]);
});

it('is the plain interval of the labels once all are in', () => {
  const labelled = [...puzzles(7, { read: false, label: true }), ...puzzles(3, { read: false, label: false })];
  expect(correctedRate(labelled)).toEqual(estimateRate([1, 1, 1, 1, 1, 1, 1, 0, 0, 0]));
});

it('carries the errors seen over to the samples without a label', () => {
  const labelled = [...puzzles(5, { read: false, label: true }), ...puzzles(15, { read: false, label: false })];
  expect(correctedRate([...labelled, ...puzzles(80, { read: false })]).value).toBeCloseTo(0.25);
});

it('allows for errors that a few labels may have missed', () => {
  const agreed = (labels) =>
    correctedRate([...puzzles(labels, { read: true, label: true }), ...puzzles(1000 - labels, { read: true })]);
  expect(agreed(20)).toMatchObject({ value: 1, high: 1, low: expect.closeTo(0.84, 2) });
  expect(agreed(500).low).toBeGreaterThan(0.99);
});

it.each([
  [0.02, 0, 0.1],
  [0.5, 0.3, 0.05],
  [0.98, 0.1, 0],
])('covers a rate of %d when %d of passes and %d of failures are misread', (rate, harsh, lenient) => {
  const random = new Random('coverage', rate);
  const covered = range(1, 400).filter(() => {
    const drawn = range(1, 40).map(() => {
      const truth = random.chance(rate);
      const read = truth !== random.chance(truth ? harsh : lenient);
      return range(1, random.int(1, 3)).map(() => ({ truth, read }));
    });
    for (const sample of random.shuffle(drawn.flat()).slice(0, 30)) sample.label = sample.truth;
    const { low, high } = correctedRate(drawn);
    return low <= rate && rate <= high;
  });
  expect(covered.length / 400).toBeGreaterThan(0.93);
});
