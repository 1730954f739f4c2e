import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const experimentWith = (q) => `
runs: ${q}2${q}
temperatures: [${q}0${q}, ${q}0.5${q}, default]
models:
  - model: openai:scripted
    name: "4.10"
    maxTokens: ${q}100${q}
    price: { input: ${q}1.50${q}, output: ${q}6${q} }
    body: { user: "007" }
`;

test('a quoted number in an experiment is that number, and text stays text', async () => {
  const { trapset, write } = workspace();
  await trapset(...'generate --traps 1 --controls 1 --out first'.split(' '));
  const dryRun = (quote) =>
    trapset('run', 'first', '--experiment', write('a.yaml', experimentWith(quote)), '--dry-run');
  const [quoted, plain] = [await dryRun('"'), await dryRun('')];
  expect([quoted.code, quoted.stdout]).toEqual([0, plain.stdout]);
  expect(quoted.stdout).toContain('4.10@0.5');
});
