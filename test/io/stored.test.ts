import { cpSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { promptfooScorer } from '../../src/harness/shim.js';
import { readSet, scoreRun } from '../../src/index.js';
import { auditLedger } from '../../src/ledger/audit.js';
import { record } from '../../src/ledger/record.js';
import { parseAnchor, verifyLedger } from '../../src/ledger/verify.js';
import { readRestatement } from '../../src/puzzles/restate/file.js';
import { admit } from '../../src/puzzles/sets/admit.js';
import { fingerprintOf } from '../../src/puzzles/sets/fingerprint.js';
import { sendsOf } from '../../src/puzzles/sets/history.js';
import { readPuzzles } from '../../src/puzzles/sets/puzzle-file.js';
import { readLabelRows } from '../../src/scoring/review/label-rows.js';
import { beginStudy } from '../../src/studies/study.js';
import { puzzlesInWords } from '../../src/tasks/positions.js';
import { proseRunOf } from '../../src/tasks/prose/store.js';
import { readFrozenCases, skippedIn } from '../../src/tasks/strain/suite.js';
import { workspace } from '../support/cli.js';
import { fixture } from '../support/fixtures.js';

const FINGERPRINT = 'sha256:9fb138758d2d2d507e43a24866d6823e5d54b5f23be3b5774ca30e4d07f20108';
const ANCHOR = '8:05fc04e4b13130904be0ef33a63340d18b0a520a72e0205743f4eac5ebdb387d';

function withFixtures() {
  const space = workspace();
  cpSync(fixture('stored/v1'), space.folder, { recursive: true });
  vi.stubEnv('TRAPSET_PASSPHRASE', 'stored fixtures');
  vi.stubEnv('TRAPSET_LEDGER_SECRET', 'the secret of the stored fixtures');
  onTestFinished(() => void vi.unstubAllEnvs());
  return space;
}

test.each(['set.jsonl', 'set.jsonl.age'])('%s opens with its fingerprint, proofs and history', async (name) => {
  const set = await readSet(withFixtures().path(name));
  expect(fingerprintOf(set)).toBe(FINGERPRINT);
  expect(admit(set.items, 60)).toMatchObject({ faults: [], certified: { length: 4 } });
  expect(sendsOf(set).map(({ use }) => use)).toEqual(['test', 'judge']);
});

test.each(['run', 'run.tar.age'])('%s opens with its replies, judgments and label', async (name) => {
  const { samples } = await scoreRun(withFixtures().path(name));
  expect(samples.map(({ outcome, decidedBy }) => `${outcome} by ${decidedBy}`)).toEqual([
    ...['false-alarm by judge', 'false-alarm by judge', 'vague by person', 'wrong-rules by judge'],
    ...['solved by reader', 'solved by reader', 'caught by reader', 'caught by reader'],
  ]);
});

test('the ledger holds to its anchor, names its puzzles, and can be added to', async () => {
  const { path } = withFixtures();
  const [file, set] = [path('ledger.jsonl'), await readSet(path('set.jsonl'))];
  const topics = auditLedger(file, {}, puzzlesInWords(set)).holdings.map(({ topic }) => topic);
  for (const { id } of set.items) expect(topics.join()).toContain(id);
  const claim = { model: 'scripted', origin: 'user', topic: 'refund window', claim: '7 days', durability: 'durable' };
  expect(record({ file, warn: () => {} }, [claim]).contradictions).toEqual([{ entry: 9, contradicts: 8 }]);
  expect(verifyLedger(file, parseAnchor(ANCHOR))).toMatchObject({ holds: true, entries: 9 });
});

const ofRun = ({ path }) => scoreRun(path('run'));
const ofStudy = (kind) => [`${kind}.json`, kind, ({ folder }) => beginStudy({ kind, folder, settings: {} })];

// A later version may change every field but these two.
test.each([
  ['set.jsonl', 'set', ({ file }) => readSet(file)],
  ['to-import.jsonl', 'set', ({ file }) => readPuzzles(file)],
  ['set.jsonl.history', 'history', async ({ path }) => sendsOf(await readSet(path('set.jsonl')))],
  ['run/run.json', 'run', ofRun],
  ['run/set.jsonl', 'set', ofRun],
  ['run/cases.jsonl', 'cases', ofRun],
  ['run/replies.jsonl', 'replies', ofRun],
  ['run/judgments.jsonl', 'judgments', ofRun],
  ['run/applied-labels.jsonl', 'applied-labels', ofRun],
  ['skipped.jsonl', 'skipped-cases', ({ folder }) => skippedIn({ arms: [], folders: [{ path: folder }] })],
  ['prose.json', 'prose', ({ folder }) => proseRunOf({ arms: [], folders: [{ path: folder }] })],
  ['frozen.jsonl', 'frozen-cases', ({ file }) => readFrozenCases(file)],
  ['labels.jsonl', 'labels', ({ file }) => readLabelRows(file, [])],
  ['shop.rules.yaml', 'restatement', ({ file }) => readRestatement(file)],
  ['task.mjs', 'task', ({ file }) => promptfooScorer(JSON.parse(readFileSync(file, 'utf8')), file)],
  ...['sweep', 'tune', 'repair'].map(ofStudy),
])('a newer %s is refused by name', async (name, kind, open) => {
  const space = withFixtures();
  const file = space.write(name, `${JSON.stringify({ format: `trapset-${kind}`, version: 3, run: 'changed' })}\n`);
  const refusal = new RegExp(`${name}(, line 1)?: this trapset ${kind} has format version 3, .* Upgrade trapset`);
  await expect(async () => open({ ...space, file })).rejects.toThrow(refusal);
  expect(readFileSync(packaged('docs/formats.md'), 'utf8')).toContain(`\`trapset-${kind}\``);
});
