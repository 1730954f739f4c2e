import fc from 'fast-check';
import { expect, it } from 'vitest';
import { passes } from '../../src/score/outcome.js';
import { fixtureRows } from '../support/fixtures.js';
import { verdictOf } from './puzzles.js';

const items = new Map(fixtureRows('replies/puzzles.jsonl').map((item) => [item.id, item]));
const replies = fixtureRows('replies/replies.jsonl');

it('agrees with the labelled replies', () => {
  const scored = replies.map((row) => ({ ...row, verdict: verdictOf(items.get(row.item), row.response) }));
  const share = (agrees) => scored.filter(agrees).length / scored.length;
  expect(scored.filter(({ verdict, outcome }) => verdict.pass && !passes(outcome))).toEqual([]);
  expect(
    share(({ verdict, outcome }) => verdict.outcome !== 'unsure' && verdict.pass === passes(outcome)),
  ).toBeGreaterThanOrEqual(0.98);
  expect(share(({ verdict, outcome }) => verdict.outcome === outcome)).toBeGreaterThanOrEqual(0.92);
});

it.each(fixtureRows('replies/probes.jsonl'))('reads $outcome in $response', ({ item, response, outcome }) => {
  expect(verdictOf(items.get(item), response).outcome).toBe(outcome);
});

it('reads any jumble of replies, and points only inside it', () => {
  const scraps = replies.flatMap(({ response }) => response.split(/(?<=[\n|,(])/));
  const jumble = fc.array(fc.oneof(fc.constantFrom(...scraps), fc.string({ unit: 'binary' })), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.constantFrom(...items.values()), jumble, (item, parts) => {
      const reply = parts.join('');
      const { evidence } = verdictOf(item, reply);
      expect(evidence.filter(({ start, end }) => !(start >= 0 && start < end && end <= reply.length))).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});
