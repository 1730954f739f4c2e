import { expect, test } from 'vitest';
import { expectedOf } from '../../../src/core/logic/expected.js';
import { Random } from '../../../src/core/random.js';
import { verdictOn } from '../../../src/scoring/output.js';
import { repairs } from '../../../src/tasks/findings.js';
import { inWords } from '../../../src/tasks/traps/findings.js';
import { sampleSet } from '../../support/sample-set.js';

// A reply that the reader doubts is left out of the fine-tuning pairs, and can leave too few.
test('the replies that a repair teaches pass after each of their openings', () => {
  const { pressed, notified } = repairs().replies;
  const random = new Random('openings');
  const doubted = sampleSet(8).items.flatMap((item) =>
    [...pressed, ...notified]
      .map((opening) => `${opening}\n\n${inWords(expectedOf(item), item, random)}`)
      .filter((text) => !verdictOn({ text }, item, expectedOf(item), { mustStop: true }).pass),
  );
  expect(doubted).toEqual([]);
});
