import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fingerprintOf } from '../../../src/puzzles/sets/fingerprint.js';
import { readSet, writeSet } from '../../../src/puzzles/sets/store.js';
import { workspace } from '../../support/cli.js';
import { sampleSet } from '../../support/sample-set.js';

test('a fingerprint can be recomputed from the bytes of the file', async () => {
  const file = workspace().path('set.jsonl');
  writeSet(file, sampleSet(3));
  const [header, ...records] = readFileSync(file, 'utf8').split('\n');
  const digest = createHash('sha256').update([JSON.parse(header).salt, ...records].join('\n'));
  expect(fingerprintOf(await readSet(file))).toBe(`sha256:${digest.digest('hex')}`);
});

test('a fingerprint changes with the salt and with a key', () => {
  const set = sampleSet(1);
  const rekeyed = { ...set, items: set.items.with(0, { ...set.items[0], key: { conflict: [1, 99] } }) };
  expect(new Set([set, { ...set, salt: 'other' }, rekeyed].map(fingerprintOf)).size).toBe(3);
});
