import { cpSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { recording } from '../../src/ledger/record.js';
import { secretOf } from '../../src/ledger/secret.js';
import { openRun } from '../../src/runs/store.js';
import { positionsIn } from '../../src/tasks/positions.js';
import { workspace } from '../support/cli.js';

test('a ledger of the first release knows the replies that it holds', async () => {
  const { path } = workspace();
  cpSync(packaged('test/fixtures/stored/v1'), path('v1'), { recursive: true });
  vi.stubEnv('TRAPSET_LEDGER_SECRET', 'the secret of the stored fixtures');
  onTestFinished(() => vi.unstubAllEnvs());
  const [file, run] = [path('v1/ledger.jsonl'), await openRun(path('v1/run'))];
  const statementsIn = () =>
    readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ origin }) => origin === 'puzzle');
  const before = statementsIn();
  // The run gained its second model after it was recorded.
  expect(recording(file)((secret) => positionsIn(run, secret))).toEqual({
    commitments: 4,
    contradictions: [],
    known: 4,
  });
  expect(statementsIn().slice(before.length)).toMatchObject(Array(4).fill({ model: 'baseline:solver' }));
  const offered = [...positionsIn(run, secretOf({ file }))].filter(({ model }) => model.startsWith('exec:'));
  const identity = ({ model, prompt, topic, claim, source }) => [model, prompt, topic, claim, source].join();
  expect(offered.map(identity).sort()).toEqual(before.map(identity).sort());
});
