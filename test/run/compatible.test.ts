import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runSet, writeSet } from '../../src/index.js';
import { openRun } from '../../src/run/store.js';
import { chatServer, completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

const set = sampleSet(1);
const single = { ...set, items: set.items.slice(0, 1) };
const atOnce = { 'retry-after': '0' };

async function ask(answer, options = {}) {
  const { url, requests } = await chatServer(answer);
  const out = workspace().path('run');
  const { samples } = await runSet(single, { model: 'compatible:a/b:c', baseUrl: url, out, runs: 1, ...options });
  return { url, requests, sample: samples[0], calls: [...(await openRun(out)).calls()] };
}

test('only what was asked for is sent, and all that comes back is stored', async () => {
  const { url, requests, calls } = await ask(() => completion('Hm.', 'stop', { reasoning_content: 'Why?' }));
  expect(requests[0].url).toBe('/v1/chat/completions');
  expect(requests[0].body).toEqual({ model: 'a/b:c', messages: [{ role: 'user', content: set.items[0].prompt }] });
  expect(calls[0].reply).toEqual({
    text: 'Hm.',
    reasoning: 'Why?',
    finish: 'stop',
    finishReason: 'stop',
    usage: { input: 11, output: 7 },
    served: 'scripted-1',
    sent: { url: `${url}/chat/completions`, model: 'a/b:c' },
  });
});

test('settings are sent and recorded', async () => {
  const { requests, calls } = await ask(() => completion(''), { temperature: 0, maxTokens: 9 });
  expect([requests[0].body, calls[0].reply.sent]).toMatchObject(Array(2).fill({ temperature: 0, max_tokens: 9 }));
});

test.each([
  ['a 429', { status: 429, headers: atOnce }],
  ['a 503', { status: 503, headers: atOnce }],
  ['a reset', 'reset'],
  ['a 200 that carries an error', { body: { error: { message: 'overloaded' } } }],
])('%s is tried again', async (_, fault) => {
  const { requests, sample } = await ask((_, count) => (count === 1 ? fault : completion('Hello.')));
  expect([requests.length, sample.outcome]).toEqual([2, 'no-answer']);
});

test.each([
  ['a lasting 500', { status: 500, headers: atOnce }, 5, 'missing'],
  ['a 400', { status: 400, body: 'too long' }, 1, 'missing'],
  ['a spent quota', { status: 429, body: { error: { code: 'insufficient_quota' } } }, 1, 'missing'],
  ['a content filter', completion('', 'content_filter'), 1, 'missing'],
  ['a token limit', completion(null, 'length'), 1, 'truncated'],
])('%s is no wrong answer', async (_, answer, tries, outcome) => {
  const { requests, sample } = await ask(() => answer);
  expect([requests.length, sample.outcome]).toEqual([tries, outcome]);
});

test('a bad key stops its model alone, exits 3 and is written nowhere', async () => {
  const { url, requests } = await chatServer(({ headers }) => ({ status: 401, body: `Bad ${headers.authorization}` }));
  const { path, start } = workspace();
  writeSet(path('set.jsonl'), set);
  const args = `run set.jsonl --model compatible:m baseline:solver --base-url ${url} --concurrency 1 --out run --json`;
  const result = await start(args.split(' '), { COMPATIBLE_API_KEY: 'own-secret', OPENAI_API_KEY: 'other' }).finished;
  expect(result.code).toBe(3);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer own-secret']);
  expect(result.json().results).toMatchObject([{ missing: 6, catchRate: null }, { missing: 0 }]);
  expect(result.stderr).toContain('COMPATIBLE_API_KEY');
  const stored = readdirSync(path('run')).map((name) => readFileSync(path('run', name), 'utf8'));
  expect([result.stdout, result.stderr, ...stored].join()).not.toContain('own-secret');
});

test('after a kill, the same command sends only what had not been answered', async () => {
  const { path, start } = workspace();
  writeSet(path('set.jsonl'), set);
  const { url, requests } = await chatServer(async (_, count) => {
    if (count === 4 && first.child.kill('SIGKILL')) await first.finished;
    return completion('Hello.');
  });
  const args = `run set.jsonl --model compatible:m --base-url ${url} --concurrency 1 --out run --json`.split(' ');
  const first = start(args);
  await first.finished;
  const second = await start(args).finished;
  expect([second.code, second.json().samples.length, requests.length]).toEqual([0, 6, 7]);
});
