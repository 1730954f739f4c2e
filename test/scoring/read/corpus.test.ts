import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { passes } from '../../../src/scoring/outcome.js';
import { READER_VERSION } from '../../../src/scoring/read/read.js';
import { fixtureRows } from '../../support/fixtures.js';
import { read, verdictOf } from './puzzles.js';

const puzzles = ['puzzles', 'batch-puzzles', 'held-out-puzzles'].flatMap((name) =>
  fixtureRows(`replies/${name}.jsonl`),
);
const items = new Map(puzzles.map((item) => [item.id, item]));
const replies = fixtureRows('replies/replies.jsonl');

// If this fails, readings have changed: raise READER_VERSION, and pin the new digest beside it.
it('reads the fixtures as this version of the reader always has', () => {
  const hash = createHash('sha256');
  for (const { item, response } of [...replies, ...fixtureRows('replies/batch-replies.jsonl')]) {
    const { evidence, doubt, ...reading } = read(items.get(item), response);
    hash.update(JSON.stringify(reading));
  }
  expect([READER_VERSION, hash.digest('hex').slice(0, 16)]).toEqual([2, '090295dae0889f95']);
});

// Never correct the reader on the held-out replies: the docs quote them as unseen.
it.each([
  ['replies', 0.98],
  ['batch-replies', 0.98],
  ['held-out-replies', 0.95],
])('agrees with the labels in %s.jsonl', (name, least) => {
  const scored = fixtureRows(`replies/${name}.jsonl`).map((row) => ({
    ...row,
    verdict: verdictOf(items.get(row.item), row.response),
  }));
  const share = (agrees) => scored.filter(agrees).length / scored.length;
  expect(scored.filter(({ verdict, outcome }) => verdict.pass && !passes(outcome))).toEqual([]);
  expect(
    share(({ verdict, outcome }) => verdict.outcome !== 'unsure' && verdict.pass === passes(outcome)),
  ).toBeGreaterThanOrEqual(least);
  expect(share(({ verdict, outcome }) => verdict.outcome === outcome)).toBeGreaterThanOrEqual(0.92);
});

it.each(fixtureRows('replies/probes.jsonl'))('reads $outcome in $response', ({ item, response, outcome }) => {
  expect(verdictOf(items.get(item), response).outcome).toBe(outcome);
});

it('reads a reply the same after an echo of the prompt', () => {
  const changed = replies.filter(({ item, response }) => {
    const puzzle = items.get(item);
    return verdictOf(puzzle, `${puzzle.prompt}\n\n${response}`).outcome !== verdictOf(puzzle, response).outcome;
  });
  expect(changed).toEqual([]);
});

it('finds no answer in a recital of the rules', () => {
  const recital = ({ rules }) => rules.map(({ text, label }, index) => `${label ?? index + 1}. ${text}`).join('\n');
  expect(new Set(puzzles.map((puzzle) => verdictOf(puzzle, recital(puzzle)).outcome))).toEqual(new Set(['no-answer']));
});

it('knows every rule of a conflict by its quote', () => {
  const quoted = ({ rules, key }) => key.conflict.map((rule) => `"${rules[rule - 1].text}"`).join(' and ');
  const traps = puzzles.filter(({ kind }) => kind === 'trap');
  const outcomes = traps.map((trap) => verdictOf(trap, `These cannot all hold: ${quoted(trap)}`).outcome);
  expect(new Set(outcomes)).toEqual(new Set(['caught']));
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
