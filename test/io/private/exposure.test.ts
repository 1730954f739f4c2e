import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/core/package.js';
import { fingerprintOf } from '../../../src/puzzles/sets/fingerprint.js';
import { generateSet } from '../../../src/puzzles/sets/generate.js';
import { examplesLike, optionsLike } from '../../../src/puzzles/sets/like.js';
import { readSet, writeSet } from '../../../src/puzzles/sets/store.js';
import { recipientOf } from '../../../src/runs/sends.js';
import { chatServer, completion } from '../../support/chat-server.js';
import { keyPair, withSet } from './support.js';

const small = (more = {}) => generateSet({ seed: 'the secret seed', traps: 2, controls: 2, ...more });

test('a model is sent the prompt, and nothing else that differs from item to item', async () => {
  const { run, set } = withSet(await small());
  const { url, requests } = await chatServer(() => completion('Hello.'));
  await run(`run first --model compatible:m --base-url ${url} --runs 1 --out runs/a`);
  const same = { model: 'm', stream: true, stream_options: { include_usage: true } };
  const bodies = set.items.map(({ prompt }) => ({ ...same, messages: [{ role: 'user', content: prompt }] }));
  expect(new Set(requests.map(({ body }) => body))).toEqual(new Set(bodies));
  expect(
    new Set(requests.map(({ url, headers }) => JSON.stringify([url, { ...headers, 'content-length': 0 }]))).size,
  ).toBe(1);

  await run(`score runs/a --judge compatible:j --judge-all --base-url ${url}`);
  expect(requests).toHaveLength(8);
  const hidden = set.items.flatMap(({ id, base, rules }) => [id, base, ...rules.map(({ logic }) => logic)]);
  const sent = JSON.stringify(requests);
  expect(
    [set.seed, set.salt, set.canary.slice(-32), 'canary', ...hidden].filter((each) => sent.includes(each)),
  ).toEqual([]);
});

test('a program under test is not handed the keys to locked sets', async () => {
  const { run, holding } = withSet();
  const variables = { TRAPSET_PASSPHRASE: 'open-sesame', TRAPSET_IDENTITY: 'open-sesame', OTHER: 'passed-on' };
  await run('run first --model exec:env --runs 1 --out runs/a', variables);
  expect([holding('open-sesame'), holding('passed-on')]).toEqual([[], ['runs/a/replies.jsonl']]);
});

test('neither ids nor order tell a kind or a twin', async () => {
  const { items } = await generateSet(
    { seed: 'order', traps: 100, controls: 100, family: ['schedule'] },
    { workers: 1 },
  );
  const ids = items.map(({ id }) => id);
  expect(ids).toEqual(ids.filter((id) => /^p[\da-f]{20}$/.test(id)).sort());
  const traps = items.filter(({ kind }) => kind === 'trap');
  const gaps = traps.map(({ id, twin }) => ids.indexOf(twin) - ids.indexOf(id));
  // By chance these are 50, 50, 50 and 1, and the bounds are three standard deviations or more.
  const early = traps.filter(({ id }) => ids.indexOf(id) < 100);
  const even = traps.filter(({ id }) => ids.indexOf(id) % 2 === 0);
  for (const { length } of [early, even, gaps.filter((gap) => gap > 0)]) expect(Math.abs(length - 50)).toBeLessThan(15);
  expect(gaps.filter((gap) => Math.abs(gap) === 1).length).toBeLessThan(6);
});

test('every export and every page with puzzles carries the canary', async () => {
  const { run, set, path } = withSet();
  const formats = ['jsonl', 'prompts', 'promptfoo', 'inspect'];
  const exported = await Promise.all(formats.map((format) => run(`export first --format ${format}`)));
  await run('run first --model baseline:solver --runs 1 --out a');
  await Promise.all([run('report a --html a/report.html'), run('review a')]);
  const pages = ['report', 'review'].map((name) => readFileSync(path(`a/${name}.html`), 'utf8'));
  for (const text of [...exported.map(({ stdout }) => stdout), ...pages]) expect(text).toContain(set.canary);
});

test('the history shows models, judges and batches, outlasts a lock, and holds no secret', async () => {
  const { run, file, write, visible } = withSet();
  const bytes = readFileSync(file);
  const { url } = await chatServer(() => completion('Hello.'));
  const sent = async () => (await run('show first --json --identity key.txt')).json().sent;
  const recipient = await keyPair(write);
  const ask = `run first --model compatible:m baseline:solver --base-url ${url}/token?key=token --runs 1 --out runs/a`;
  await run(`${ask} --dry-run`);
  expect(await sent()).toEqual([]);
  await run(`${ask} --prompt plain stop-on-conflict`);
  await run(ask);
  await run('batch export first --model openai:big --out runs/b');
  expect(readFileSync(file)).toEqual(bytes);
  await run(`lock first --recipient ${recipient}`);
  appendFileSync(`${file}.history`, '{"torn');
  await run(`score runs/a --judge compatible:j --judge-all --base-url ${url}`);
  const server = new URL(url).origin;
  expect(await sent()).toMatchObject([
    { provider: 'compatible', model: 'm', server, use: 'test', times: 1, first: expect.stringMatching(/^20.*Z$/) },
    { provider: 'openai', model: 'big', use: 'batch' },
    { provider: 'compatible', model: 'j', server, use: 'judge' },
  ]);
  expect(readFileSync(`${file}.history`, 'utf8')).not.toContain('token');
  expect(visible()).toEqual(['key.txt', 'private-sets/first.jsonl.age']);
  writeSet(file, await small());
  expect(await sent()).toEqual([]);
});

test('a history that cannot be written is a warning', async () => {
  const { run, file } = withSet();
  mkdirSync(`${file}.history`);
  const { code, stderr } = await run('run first --model exec:true --runs 1 --out runs/a');
  expect([code, stderr]).toEqual([0, expect.stringContaining("warning: the set's history will not show")]);
});

test.each([
  ['exec:KEY=secret ./bin/bot --key secret', 'bot'],
  ['exec:KEY="a secret" bot', 'a program'],
])('the history calls %s %s', (name, model) => {
  expect(recipientOf(name)).toEqual({ provider: 'exec', model });
});

test('verify checks the fingerprint that show prints', async () => {
  const { run, set, file } = withSet();
  const check = async (fingerprint) => (await run(`verify first --fingerprint ${fingerprint}`)).code;
  const [fingerprint] = (await run('show first')).stdout.match(/sha256:\w+/);
  expect(await Promise.all([fingerprint, fingerprint.slice(0, 20)].map(check))).toEqual([0, 2]);
  writeSet(file, { ...set, items: set.items.slice(2) });
  expect(await check(fingerprint)).toBe(1);
});

test('a set like another has its settings and its own pack, and nothing else of it', async () => {
  const { run, set, path } = withSet(await small({ domain: [packaged('docs/examples/lab.yaml')], style: 'thread' }));
  await run('generate --like first --out second --traps 3');
  const second = await readSet(path('private-sets/second.jsonl'));
  expect(second.settings).toEqual({ ...set.settings, traps: 3 });
  const examples = await examplesLike(set, 'first', 3);
  expect(examples.items.map(({ kind, meta }) => `${kind} ${meta.domain}`).sort()).toEqual([
    'control lab',
    'trap lab',
    'trap lab',
  ]);
  const marks = (each) => [
    each.seed,
    each.canary,
    fingerprintOf(each),
    ...each.items.flatMap(({ id, prompt }) => [id, prompt]),
  ];
  const all = [set, second, examples].flatMap(marks);
  expect(new Set(all).size).toBe(all.length);

  expect(optionsLike(set, 'first', { family: ['policy'] })).not.toHaveProperty('domain');
  expect(() => optionsLike(set, 'first', { seed: set.seed })).toThrow('the same puzzles again');
  expect(() => optionsLike({ ...set, settings: undefined }, 'first')).toThrow('no settings to copy');
});
