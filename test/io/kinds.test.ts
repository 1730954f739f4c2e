import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { packaged } from '../../src/core/package.js';
import { showWarningsWith } from '../../src/core/warnings.js';
import { timeSchema } from '../../src/ledger/claims.js';
import { readPuzzles } from '../../src/puzzles/sets/puzzle-file.js';
import { loadPrompt } from '../../src/runs/prompts.js';
import { readResponses } from '../../src/scoring/responses.js';
import { MAIN, workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

const set = sampleSet(1);
const [{ id }] = set.items;

async function warningsOf(read) {
  const warnings = [];
  showWarningsWith((text) => warnings.push(text.replace(/^.*, line/, 'line')));
  await read();
  return warnings;
}

test('a misspelt column draws one warning, and other columns draw none', async () => {
  const row = JSON.stringify({ item: id, response: 'No', modle: 'a', note: '', rank: 1 });
  const file = workspace().write('replies.jsonl', `${row}\n${row}`);
  expect(await warningsOf(() => readResponses(file, set))).toEqual([
    'line 1: "modle" is not read. Did you mean "model"?',
  ]);
});

test('a reply that is too long, or that a spreadsheet has destroyed, fails alone', async () => {
  const replies = ['#NAME?', 'x'.repeat(LIMITS.replyBytes + 1), 'No'];
  const file = workspace().write(
    'replies.csv',
    `item,Model Name,response\n${replies.map((each) => `${id},a,${each}\n`).join('')}`,
  );
  expect((await readResponses(file, set, undefined, { subset: true })).run.calls()).toMatchObject([
    { arm: 'a', error: 'a spreadsheet has put #NAME? in place of the reply.' },
    { arm: 'a', error: 'the reply is over the limit of 4 MB.' },
    { arm: 'a', reply: { text: 'No' } },
  ]);
});

test("a puzzle's labels stay as typed, and its misspelt fields draw warnings", async () => {
  const lines = [
    'entities: [a]',
    'values: [08, 09]',
    'distinct: true',
    'twni: b',
    'meta: { position: 0.50 }',
    'rules:',
  ];
  const rules = ['- { text: One., logic: a == 1, label: 3.10 }', '- { text: Two., logic: a < 2, lable: x }'];
  const file = workspace().write('puzzle.yaml', [...lines, ...rules].join('\n'));
  expect(await warningsOf(() => readPuzzles(file))).toEqual([
    'line 4: "twni" is not read. Did you mean "twin"?',
    'line 8: "lable" is not read. Did you mean "label"?',
  ]);
  const [{ record }] = readPuzzles(file);
  expect([record.values, record.rules[0].label, record.meta.position]).toEqual([['08', '09'], '3.10', 0.5]);
});

test('a puzzle may come down a pipe', () => {
  const args = ['-c', 'cat "$2" | "$0" "$1" check /dev/stdin --json', process.execPath, MAIN];
  const output = execFileSync('sh', [...args, packaged('docs/examples/release.yaml')]);
  expect(JSON.parse(`${output}`).puzzles).toMatchObject([{ verdict: 'one-solution' }]);
});

test('a prompt saved on Windows is the same prompt', () => {
  const file = workspace().write('mine.txt', Buffer.from('\ufeffStop.\r\nSay why.\r\n', 'utf16le'));
  expect(loadPrompt(file)).toEqual({ name: 'mine', text: 'Stop.\nSay why.' });
});

test.each(['2026/03/01 14:00', '2026-03-01 14:00:00 UTC', '2026-03-01T15:00:00+0100', '2026-03-01 09:00:00.0-05'])(
  'the time %s is understood',
  (text) => expect(timeSchema.parse(text)).toBe('2026-03-01T14:00:00.000Z'),
);
