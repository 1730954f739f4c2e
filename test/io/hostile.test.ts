import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { taskLines } from '../../src/harness/formats.js';
import { table } from '../../src/output/layout.js';
import { generateSet } from '../../src/puzzles/sets/generate.js';
import { writeSet } from '../../src/puzzles/sets/store.js';
import { readabilityCheck } from '../../src/scoring/unreadable.js';
import { COPIES } from '../../src/tasks/strain/copies.js';
import { MAIN, workspace } from '../support/cli.js';
import { jsonLines } from '../support/fixtures.js';
import { sampleSet } from '../support/sample-set.js';

const MARKUP = `=1+1</script><mark id="'">{{7}} $& ../../up`;
const ESCAPES = ['\u001b', '\u009b', '\u202e'];
const HOSTILE = `${MARKUP}${ESCAPES.join('[2J')}`;
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const escapesIn = (text) => ESCAPES.filter((character) => text.includes(character));

const pairOf = (trap, control) =>
  [
    [trap, control, 'The valueOf is before the proto.', 'toString < __proto__'],
    [control, trap, 'The proto is before the valueOf.', '__proto__ < toString'],
  ].map(([id, twin, text, logic]) => ({
    ...{ id, twin, family: trap, meta: { domain: trap }, values: ['hasOwnProperty', HOSTILE, 'prototype'] },
    entities: JSON.parse('{"__proto__": "proto", "constructor": "builder", "toString": "valueOf"}'),
    aliases: JSON.parse('{"__proto__": ["{{first}}"]}'),
    distinct: true,
    rules: [
      { text: 'The proto is before the builder.', logic: '__proto__ < constructor' },
      { text: 'The builder is before the valueOf.', logic: 'constructor < toString' },
      { text, logic },
    ],
  }));
const RECORDS = [...pairOf('__proto__', 'constructor'), ...pairOf(HOSTILE, '../../up')];

test('hostile ids, names and replies stay text from import to every report', async () => {
  const { write, path, trapset } = workspace();
  const rows = [HOSTILE, '__proto__'].flatMap((model) =>
    RECORDS.map(({ id }) => ({ item: id, model, response: `Rules 1, 2 and 3 conflict.\n${HOSTILE}` })),
  );
  write('puzzles.jsonl', jsonl(RECORDS));
  write('replies.jsonl', jsonl([...rows, { item: `${HOSTILE}?`, response: '' }]));
  write('claims.jsonl', jsonl([HOSTILE, '__proto__'].map((claim) => ({ model: HOSTILE, topic: '__proto__', claim }))));
  const results = [];
  for (const line of [
    'import puzzles.jsonl --out ./set.jsonl',
    'export set.jsonl',
    'score set.jsonl --responses replies.jsonl --out run --json',
    'score run --explain',
    'report run --html report.html',
    'review run --out review.html',
    'ledger add ledger.jsonl claims.jsonl',
    'ledger inspect ledger.jsonl --html audit.html',
  ]) {
    const { code, stdout, stderr } = await trapset(...line.split(' '));
    expect({ line, code, escapes: escapesIn(stdout + stderr) }).toEqual({ line, code: 0, escapes: [] });
    results.push(stdout);
  }
  expect(jsonLines(results[1])).toMatchObject(RECORDS);
  expect(JSON.parse(results[2]).samples.map(({ item, model, outcome }) => [item, model, outcome])).toEqual(
    rows.map(({ item, model }, index) => [item, model, index % 2 ? 'false-alarm' : 'caught']),
  );
  for (const page of ['report.html', 'review.html', 'audit.html']) {
    const { document } = parseHTML(readFileSync(path(page), 'utf8'));
    expect(document.querySelector('mark[id]')).toBeNull();
    expect(document.documentElement.textContent).toContain('{{7}} $& ../../up');
  }
  const copy = COPIES.renamed(jsonLines(results[1])[1], new Random('names')).puzzle;
  expect(Object.values(copy.entities).sort()).toEqual(['builder', 'proto', 'valueOf']);
});

test("a model's name cannot lead a batch file out of its run", async () => {
  const { path, trapset } = workspace();
  writeSet(path('set.jsonl'), sampleSet(1));
  await trapset('batch', 'export', 'set.jsonl', '--model', 'openai:../../../up', '--out', 'run');
  expect(readdirSync(path('run/batch'))).toContain('openai-..-..-..-up-1.jsonl');
});

test('a mistyped argument is not echoed with its escapes', async () => {
  const { code, stderr } = await workspace().trapset(HOSTILE);
  expect({ code, escapes: escapesIn(stderr) }).toEqual({ code: 2, escapes: [] });
  expect(stderr).toContain(MARKUP);
});

test('a line break in a name cannot forge a row of a table', () => {
  expect(table([['a\nb  100%', '0%']])).toEqual(['a\\nb  100%  0%']);
});

test.each(['list', 'thread', 'document'])("a pack's words reach a %s as they are written", async (style) => {
  const entities = ['__proto__', 'constructor', '{{noun}}', '=SUM(A1)', '$&z', '../up', '(open'];
  const pack = { name: '__proto__', family: 'schedule', background: HOSTILE, noun: '{{unit}}', entities };
  const domain = [workspace().write('pack.json', JSON.stringify(pack))];
  const { items } = await generateSet({ domain, style, traps: 1, controls: 1, entities: 7, seed: 'a' });
  for (const item of items) {
    for (const text of [HOSTILE, ...entities]) expect(item.prompt).toContain(text);
    expect(() => readabilityCheck()(item)).not.toThrow();
  }
  expect(items).toHaveLength(2);
});

test('names that no reply could be read by are refused', async () => {
  const { write, trapset } = workspace();
  write('puzzle.json', JSON.stringify({ ...RECORDS[1], values: ['<early>', '<noon>', '<late>'] }));
  const { stderr } = await trapset('import', 'puzzle.json', '--out', 'mine');
  expect(stderr).toContain('no set was written, since a right reply to "constructor" is misread');
});

test.each(['promptfoo', 'inspect'])('the data of a task for %s is one string literal a line', (harness) => {
  const text = `${HOSTILE}"""\\\n\`\${1}\`]); {% raw %}`;
  const set = sampleSet(1);
  const items = set.items.map((item) => ({ ...item, prompt: item.prompt + text }));
  const lines = [...taskLines(harness, { ...set, items }, { prompt: { name: text, text }, runs: 1, mustStop: false })];
  const [header, ...records] = lines.slice(1, -1).map((line) => JSON.parse(JSON.parse(line.trim().slice(0, -1))));
  expect([header.prompt.text, ...records.map(({ prompt }) => prompt.slice(-text.length))]).toEqual([text, text, text]);
});

test.each(['export set.jsonl', 'show set.jsonl --key --json'])('%s | head is quiet', (line) => {
  const { folder, path } = workspace();
  const set = sampleSet(1);
  const items = Array.from({ length: 1500 }, (_, index) => ({ ...set.items[0], id: `${index}`.padEnd(100, '-') }));
  writeSet(path('set.jsonl'), { ...set, items });
  const script = `{ "$0" "$1" ${line} 2>errors; echo $? >code; } | head -c 1`;
  expect(`${execFileSync('sh', ['-c', script, process.execPath, MAIN], { cwd: folder })}`).toBe('{');
  expect(['errors', 'code'].map((name) => readFileSync(path(name), 'utf8'))).toEqual(['', '0\n']);
});
