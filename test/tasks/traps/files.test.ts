import { readFileSync, statSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { printable } from '../../../src/core/text.js';
import { armOf } from '../../../src/models/arm.js';
import { percent } from '../../../src/output/layout.js';
import { markdownOf } from '../../../src/output/markdown.js';
import { fingerprintOf } from '../../../src/puzzles/sets/fingerprint.js';
import { headerFor } from '../../../src/puzzles/sets/store.js';
import { targetsOf } from '../../../src/tasks/report-files.js';
import { reportBlocks } from '../../../src/tasks/traps/report/blocks.js';
import { samplesCsv } from '../../../src/tasks/traps/report/csv.js';
import { overviewOf } from '../../../src/tasks/traps/report/overview.js';
import { publicOverviewOf } from '../../../src/tasks/traps/report/public.js';
import { workspace } from '../../support/cli.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';
import { flags, HOSTILE, reportOn, right, runOf, setOf, stored } from './support.js';

const FILES = '--html r.html --markdown r.md --csv r.csv';

test('the CSV has a row for each sample, and no cell is a formula or an escape', () => {
  const texts = [HOSTILE, ' \n=cmd()', '+1', '-1', '@a', '\t1', 'a,"b"\nc'];
  const run = runOf(setOf(8), [[HOSTILE, (_, pair) => (pair < 7 ? { text: texts[pair] } : { error: 'down' })]], 2);
  const rows = parse([...samplesCsv(reportOn(run))].join(''), { columns: true });
  expect(rows).toHaveLength(32);
  expect(rows[0].arm).toBe(`'${printable(HOSTILE)}`);
  const expected = texts.map((text, index) => (index < 6 ? `'${printable(text)}` : text));
  expect([...new Set(rows.map(({ response }) => response))]).toEqual([...expected, '']);
  expect(rows.at(-1)).toMatchObject({ outcome: 'missing', pass: '', run: '2' });
});

test.each([HOSTILE, '# a\n\n- b', '1. <http://a.test> a@b.test', '---', '![a](b)\\'])(
  '%j is text in Markdown',
  (name) => {
    const htmlFor = (model) => {
      const set = setOf(2, (pair) => ({ domain: `${model}${pair}` }));
      return marked.parse(
        markdownOf('r', reportBlocks(overviewOf(reportOn(runOf(set, [[model, flags]])), { minCatch: 0.5 }))),
      );
    };
    const tagsOf = (html) => html.match(/<\/?\w+/g);
    expect(tagsOf(htmlFor(name))).toEqual(tagsOf(htmlFor('plain')));
    expect(htmlFor(name)).not.toContain('\u001b');
  },
);

test('a public report holds figures, settings and the fingerprint, and nothing secret, in any format', async () => {
  const settings = { level: 1, domain: [{ name: 'secret-pack' }] };
  const set = { ...sampleSet(4), ...headerFor('secret-seed', settings) };
  set.items = set.items.map((item, index) => ({ ...item, family: `secret-family-${index % 3}` }));
  const respond = (item, pair) =>
    pair === 0
      ? { error: 'secret-error at http://10.1.2.3:8000' }
      : { text: `secret-reply\n${rightReply(item)}`, reasoning: 'secret-thought', served: '/secret-folder/m.gguf' };
  const body = { temperature: 0.25, body: { user: 'secret-body' } };
  const arms = [
    armOf('compatible:m', { name: 'terse', text: 'secret-system' }, body),
    armOf('exec:bot --key secret-key'),
    armOf('https://secret-host/v1', { name: 'Say secret-label', text: 'Say secret-label' }),
  ];
  const { trapset, path } = stored(
    runOf(
      set,
      arms.map((arm) => [arm, respond]),
    ),
  );
  const [text, json] = await Promise.all([
    trapset(`report run --public --min-catch 0.9 ${FILES}`),
    trapset('report run --public --json'),
  ]);
  expect([text.code, json.code]).toEqual([3, 3]);
  const files = ['r.html', 'r.md', 'r.csv'].map((name) => readFileSync(path(name), 'utf8'));
  const ofItems = set.items.flatMap((item) => [
    item.id,
    ...item.rules.map(({ text }) => text),
    ...rightReply(item).split('\n'),
  ]);
  const secrets = ['secret-', '10.1.2.3', '"conflict"', '"solution"', '<script', set.salt, set.canary, ...ofItems];
  for (const output of [text.stdout + text.stderr, json.stdout + json.stderr, ...files]) {
    expect(secrets.filter((secret) => output.includes(secret))).toEqual([]);
    for (const shown of [fingerprintOf(set), 'compatible:m+terse', '0.25']) expect(output).toContain(shown);
  }
  expect(json.json().results[0].catchRate).toMatchObject({ value: 1, puzzles: 3 });
});

test.each([
  ['ollama:llama3.1:70b', true],
  ['openrouter:meta-llama/llama-3.1-8b:free', true],
  ['baseline:forgetful:0.25', true],
  ['compatible:/models/a.gguf', false],
  ['gpu-box:8000/v1', false],
  ['file://bot.py', false],
])('the model %s is named in public: %s', (model, named) => {
  const run = runOf(setOf(1), [[model, right]]);
  const overview = publicOverviewOf(reportOn(run, { ...run }), {});
  expect(JSON.stringify(overview).includes(model)).toBe(named);
  expect(JSON.stringify(overview)).not.toContain('run0');
  expect(new Set(overview.results.map(({ arm }) => arm)).size).toBe(2);
});

test('files are for their owner alone unless public, and only force puts a private one over a public one', async () => {
  const { trapset, path, write } = stored(runOf(setOf(2), [['m', right]]));
  const modeOf = (name) => statSync(path(name)).mode & 0o777;
  write('ordinary', '');
  for (const [flag, code, mode] of [
    ['', 0, 0o600],
    [' --public', 0, modeOf('ordinary')],
    ['', 2, modeOf('ordinary')],
    [' --force', 0, 0o600],
    ['', 0, 0o600],
  ]) {
    expect((await trapset(`report run ${FILES}${flag}`)).code).toBe(code);
    expect(['r.html', 'r.md', 'r.csv'].map(modeOf)).toEqual([mode, mode, mode]);
  }
});

test('any other file is kept', () => {
  const { write, folder, path } = workspace();
  const csv = write('replies.csv', 'item,response\n');
  expect(() => targetsOf({ csv })).toThrow('add --force');
  expect(targetsOf({ csv, force: true })).toHaveLength(1);
  expect(() => targetsOf({ html: folder, force: true })).toThrow('not an ordinary file');
  expect(() => targetsOf({ html: path('a'), csv: path('a') })).toThrow('two formats');
  expect(() => targetsOf({ html: '--public' })).toThrow('needs the name of a file');
});

test('not even force puts a report over what it was made from', () => {
  const { path, write } = stored(runOf(setOf(1), [['m', right]]));
  const files = ['run.json', 'set.jsonl', 'cases.jsonl', 'replies.jsonl'].map((name) => path('run', name));
  for (const csv of [...files, write('locked', 'age-encryption.org/v1\n'), write('l', '{"format":"trapset-ledger"')]) {
    expect(() => targetsOf({ csv, force: true })).toThrow('not even --force');
  }
});

test('halves round up, however they are stored', () => {
  expect([21, 23, 37].map((count) => percent(count / 40))).toEqual(['53%', '58%', '93%']);
});
