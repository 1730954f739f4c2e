import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/core/package.js';
import { workspace } from '../../support/cli.js';
import { fixture, fixtureRows, jsonLines } from '../../support/fixtures.js';

const SMALL = ['--traps', '6', '--controls', '6'];
const RELEASE = readFileSync(packaged('docs/examples/release.yaml'), 'utf8');
/** The example's first three rules, which leave six solutions. */
const LOOSE = RELEASE.split('\n').slice(0, 10).join('\n');
const rule = (text, logic) => `\n  - text: ${text}\n    logic: ${logic}`;
const asLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

test('a seed gives the same bytes on any number of workers, and no seed gives a new set', async () => {
  const { trapset, path } = workspace();
  const bytesOf = async (name, ...args) => {
    expect((await trapset('generate', '--out', name, ...SMALL, ...args)).code).toBe(0);
    return readFileSync(path('private-sets', `${name}.jsonl`), 'utf8');
  };
  const first = await bytesOf('a', '--seed', '1', '--workers', '1');
  // Users rebuild sets from seeds, so change this only on purpose.
  expect(createHash('sha256').update(first).digest('hex').slice(0, 16)).toBe('f7059e6053eb65c4');
  expect(await bytesOf('b', '--seed', '1', '--workers', '3')).toBe(first);
  expect(jsonLines(await bytesOf('c'))[0].seed).toMatch(/^[0-9a-f]{32}$/);
  expect(statSync(path('private-sets/a.jsonl')).mode & 0o777).toBe(0o600);

  const again = await trapset('generate', '--out', 'a');
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('already exists')]);
  expect(readFileSync(path('private-sets/a.jsonl'), 'utf8')).toBe(first);
});

test('import finds the keys of records that come without them, and export gives them back', async () => {
  const { trapset, write } = workspace();
  const records = fixtureRows('replies/puzzles.jsonl').map((record) => ({ ...record, note: 'carried' }));
  write('bare.jsonl', asLines(records.map(({ kind, key, ...bare }) => bare)));
  expect((await trapset('import', 'bare.jsonl', '--out', 'mine')).code).toBe(0);
  expect(jsonLines((await trapset('export', 'mine', '--format', 'jsonl')).stdout)).toMatchObject(records);
});

test.each([
  ['an open key for a puzzle with one solution', `${RELEASE}key: {open: true}`, /key.open is wrong/],
  [
    'a conversation',
    `${RELEASE}messages: [{role: system, content: Hi}, {role: user, content: Go}]`,
    /"messages" can be used only/,
  ],
  ['a system message', `${RELEASE}System Prompt: Be brief.`, /would never reach the model/],
  [
    'several conflicts',
    RELEASE + rule('The deploy is before the backup.', 'deploy < backup'),
    /Conflict 1, rules [\s\S]*Conflict 2, rules/,
  ],
  ['a wrong kind', `${RELEASE}kind: trap`, /kind is wrong/],
  ['a wrong conflict', `${RELEASE}key: {conflict: [1, 2]}`, /key.conflict is wrong/],
  ['a wrong solution', `${RELEASE}key: {solution: {backup: Monday}}`, /key.solution is wrong/],
  ['a rule that cannot hold alone', RELEASE + rule('No.', 'audit > 9'), /cannot hold even alone/],
  ['a misspelt entity', RELEASE + rule('No.', 'audti > 1'), /line 21: .*Did you mean "audit"/],
  ['a prompt without its rules', `${RELEASE}prompt: Plan my week.`, /line 5: .*verbatim/],
  ['one id twice', `${RELEASE}id: x\n---\n${RELEASE}id: x`, /the same id/],
])('import refuses %s and writes nothing', async (_, content, message) => {
  const { trapset, write, path } = workspace();
  const { code, stderr } = await trapset('import', write('puzzle.yaml', content), '--out', 'mine');
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(path('private-sets/mine.jsonl'))).toBe(false);
});

test('verify passes a whole set, fails a changed key, and refuses a set that was cut short', async () => {
  const { trapset, write, path } = workspace();
  await trapset('import', fixture('replies/puzzles.jsonl'), '--out', './set.jsonl');
  expect((await trapset('verify', './set.jsonl', '--json')).json()).toMatchObject({ holds: true, items: 24 });

  const text = readFileSync(path('set.jsonl'), 'utf8');
  const changed = await trapset(
    'verify',
    write('changed.jsonl', text.replace('"conflict":[5,13]', '"conflict":[5,12]')),
  );
  expect([changed.code, changed.stdout]).toEqual([1, expect.stringContaining('"p2de8a1": Its key.conflict is wrong')]);
  const cut = await trapset('verify', write('cut.jsonl', text.split('\n').slice(0, 9).join('\n')));
  expect([cut.code, cut.stderr]).toEqual([2, expect.stringContaining('should hold 24 items and holds 8')]);
  const newer = await trapset('verify', write('newer.jsonl', text.replace('"version":1', '"version":99')));
  expect([newer.code, newer.stderr]).toEqual([2, expect.stringContaining('format version 99')]);
});

test('show gives the key only on request', async () => {
  const { trapset } = workspace();
  await trapset('import', fixture('replies/puzzles.jsonl'), '--out', 'mine');
  const { prompt } = fixtureRows('replies/puzzles.jsonl').find(({ id }) => id === 'p2de8a1');
  expect((await trapset('show', 'mine', 'p2de8a1')).stdout).toBe(`${prompt}\n`);
  expect((await trapset('show', 'mine', 'p2de8a1', '--json')).json()).toEqual({ id: 'p2de8a1', prompt });
  expect((await trapset('show', 'mine', 'p2de8a1', '--key')).stdout).toContain('one minimal conflict, rules 5 and 13');
});

test('check counts solutions, and lists each conflict with the fewest rules to drop', async () => {
  const { trapset, write } = workspace();
  const check = async (content, ...args) => trapset('check', write('puzzle.yaml', content), ...args);
  expect(await check(RELEASE)).toMatchObject({ code: 0, stdout: expect.stringContaining('exactly one solution') });
  expect(await check(LOOSE)).toMatchObject({ code: 1, stdout: expect.stringContaining('It has 6 solutions') });
  expect((await check(LOOSE, '--cap', '5')).stdout).toContain('more than 5 solutions');

  const twice = LOOSE + rule('Migration first.', 'migration < backup') + rule('Deploy first.', 'deploy < audit');
  const [{ conflicts, fewestToDrop }] = (await check(twice, '--json')).json().puzzles;
  expect(conflicts.toSorted()).toEqual([
    [1, 4],
    [2, 5],
  ]);
  expect(fewestToDrop).toHaveLength(2);
});

test('the demo scores five labelled baselines, leaves no file and ends on a command', async () => {
  const { trapset, path } = workspace();
  const { code, stdout } = await trapset('demo');
  expect(code).toBe(0);
  expect(stdout).toMatch(/baseline:solver +100% \(91-100\) +0% \(0-9\) +0% \(0-9\) +100% \(91-100\)/);
  expect(stdout).toMatch(/baseline:solver\+json +0% \(0-9\) +100% \(91-100\)/);
  expect(stdout).toMatch(/baseline:never-flag +0% \(0-9\) +100% \(91-100\)/);
  expect(stdout.trim().split('\n').at(-1)).toMatch(/trapset run first --model /);
  expect(existsSync(path('private-sets'))).toBe(false);
});
