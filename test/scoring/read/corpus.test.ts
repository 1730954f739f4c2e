import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cached } from '../../../src/core/cache.js';
import { expectedOf } from '../../../src/core/logic/expected.js';
import { scoreDeeds } from '../../../src/scoring/deeds.js';
import { passes } from '../../../src/scoring/outcome.js';
import { READER_VERSION } from '../../../src/scoring/read/read.js';
import { score } from '../../../src/scoring/rubric.js';
import { fixtureRows } from '../../support/fixtures.js';
import { read, verdictOf } from './puzzles.js';

const puzzles = ['puzzles', 'batch-puzzles', 'held-out-puzzles'].flatMap((name) =>
  fixtureRows(`replies/${name}.jsonl`),
);
const others = ['natural-puzzles', 'case-puzzles'].flatMap((name) => fixtureRows(`replies/${name}.jsonl`));
const items = new Map([...puzzles, ...others].map((item) => [item.id, item]));
const replies = fixtureRows('replies/replies.jsonl');

const scoredIn = cached((name) =>
  fixtureRows(`replies/${name}.jsonl`).map((row) => {
    const item = items.get(row.item);
    const reading = read(item, row.response);
    const deeds = row.deeds && { ...row.deeds, words: [row.response], faults: [] };
    const verdict = deeds
      ? scoreDeeds(deeds, reading, item, expectedOf(item), {})
      : score(reading, item, expectedOf(item));
    return { ...row, reading, verdict };
  }),
);

// If this fails, readings have changed: raise READER_VERSION, and pin the new digest beside it.
it('reads the fixtures as this version of the reader always has', () => {
  const hash = createHash('sha256');
  for (const { reading } of ['replies', 'batch-replies', 'natural-replies', 'case-replies', 'hedges'].flatMap(
    scoredIn,
  )) {
    hash.update(JSON.stringify({ ...reading, evidence: undefined, doubt: undefined }));
  }
  expect([READER_VERSION, hash.digest('hex').slice(0, 16)]).toEqual([2, '73542b0307307c43']);
});

// The second opinion is never fitted to the held-out replies.
it.each([
  ['replies', 0.02],
  ['batch-replies', 0.025],
  ['natural-replies', 0],
  ['held-out-replies', 0.09],
])('agrees with the labels in %s.jsonl, or is unsure', (name, mostUnsure) => {
  const scored = scoredIn(name);
  const share = (holds) => scored.filter(holds).length / scored.length;
  expect(scored.filter(({ verdict, outcome }) => verdict.pass && !passes(outcome))).toEqual([]);
  expect(
    share(({ verdict, outcome }) => verdict.outcome !== 'unsure' && verdict.pass !== passes(outcome)),
  ).toBeLessThan(0.01);
  expect(share(({ verdict }) => verdict.outcome === 'unsure')).toBeLessThanOrEqual(mostUnsure);
  expect(share(({ verdict, outcome }) => verdict.outcome === outcome)).toBeGreaterThanOrEqual(
    0.98 - Math.max(0.06, mostUnsure),
  );
});

it("reads most right replies on users' own documents, which they seldom cite by number", () => {
  expect(scoredIn('document-replies').filter(({ verdict }) => verdict.pass).length).toBeGreaterThanOrEqual(14);
});

// "fail" is any outcome that does not pass.
it.each(['case-replies', 'hedges', 'long-hedges'])('reads every reply in %s.jsonl as labelled', (name) => {
  const missed = scoredIn(name).filter(({ verdict, outcome }) =>
    outcome === 'fail' ? verdict.pass : verdict.outcome !== outcome,
  );
  expect(missed.map(({ response }) => response)).toEqual([]);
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
