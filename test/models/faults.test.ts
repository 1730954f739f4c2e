import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { range, sum } from '../../src/core/lists.js';
import { report, runSet } from '../../src/index.js';
import { RETRIES, waitBefore } from '../../src/models/retry.js';
import { ask, atOnce, everythingIn, set, single, withSet } from '../runs/support.js';
import { chatServer, completion } from '../support/chat-server.js';
import { MAIN } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

const hello = completion('Hello.');
const error = (status, fields) => ({ status, headers: atOnce, body: { error: fields } });
const never = () => new Promise(() => {});

test.each([
  ['a 408', { status: 408, headers: atOnce }],
  ['a 429', { status: 429, headers: atOnce }],
  ["OpenRouter's 402 with a wait", { status: 402, headers: atOnce }],
  ['a 529', { status: 529, headers: atOnce }],
  ['a reset', 'reset'],
  ['a time-out', never()],
  ['a 200 that carries an error', error(200, { code: 502, message: 'overloaded' })],
  [
    'a 200 with an error on the choice',
    { headers: atOnce, body: { choices: [{ message: { content: 'Hal' }, error: { code: 502 } }] } },
  ],
  ['a reply that ends in "error"', { ...completion('Hal', 'error'), headers: atOnce }],
  ['a 200 that is no JSON', { headers: atOnce, body: '<html>' }],
])('%s is tried again', async (_, fault) => {
  const { requests, reply } = await ask((_, count) => (count === 1 ? fault : hello), {
    timeout: fault.then ? 0.5 : 60,
  });
  expect([requests.length, reply.text]).toEqual([2, 'Hello.']);
});

test.each([
  ['a lasting 500', { status: 500, headers: atOnce }, 9],
  ['a 400', { status: 400, body: 'no' }, 1],
  ['a prompt that is too long', error(400, { message: 'max_tokens exceeds the context length' }), 1],
])('%s is no wrong answer, and the other calls are still sent', async (_, answer, tries) => {
  const { requests, result } = await ask(() => answer, { set, concurrency: 1 });
  expect([requests.length, result]).toMatchObject([2 * tries, { missing: 2, catchRate: null, falseAlarmRate: null }]);
});

test.each([
  ['a 401', error(401, {}), /Check the key in COMPATIBLE_API_KEY/],
  ["Gemini's bad key", error(400, { details: [{ reason: 'API_KEY_INVALID' }] }), /Check the key/],
  ['a 404', error(404, {}), /Check the model's name/],
  ["OpenRouter's unknown model", error(400, { message: 'x is not a valid model ID' }), /Check the model's name/],
  ["OpenAI's spent quota", error(429, { type: 'insufficient_quota' }), /spent/],
  ["Anthropic's spend limit", error(429, { details: { error_code: 'enforced_spend_limit_reached' } }), /spent/],
  ["Anthropic's empty account", error(400, { message: 'Your credit balance is too low' }), /spent/],
  ["Gemini's daily quota", error(429, { details: [{ violations: [{ quotaId: 'RequestsPerDayPerModel' }] }] }), /spent/],
  ['a 402 inside a 200', error(200, { code: 402 }), /spent/],
  ['a refused temperature', error(400, { param: 'temperature' }), /refuses a setting/],
  ['a wait of an hour', { status: 429, headers: { 'retry-after': '3600' } }, /60 minutes/],
])('%s stops the model at once, with the cure', async (_, answer, cure) => {
  const { requests, sample, result } = await ask(() => answer, { set, runs: 3, concurrency: 1 });
  expect([requests.length, result.missing, sample.reason]).toEqual([1, 6, expect.stringMatching(cure)]);
});

test.each([
  ['retry-after-ms', () => ({ headers: { 'retry-after-ms': '200', 'retry-after': '9999' } }), 200],
  ["Gemini's retryDelay", () => ({ body: { error: { details: [{ retryDelay: '0.7s' }] } } }), 700],
  ['a date', () => ({ headers: { 'retry-after': new Date(Date.now() + 1700).toUTCString() } }), 650],
])('the wait in %s is honoured', async (_, fault, leastMs) => {
  const times = [];
  await ask(() => (times.push(performance.now()) === 1 ? { status: 429, ...fault() } : hello));
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(leastMs);
});

test('the default retries outlast a rate limit of a minute', () => {
  expect(sum(range(1, RETRIES).map(waitBefore))).toBeGreaterThan(120_000);
});

test('a reply that is too long to keep is paid for', async () => {
  const { result } = await ask(() => completion('x'.repeat(2 ** 22 + 1)));
  expect(result).toMatchObject({ missing: 1, usage: { input: 11, output: 7 } });
});

test('reasoning that only the total counts is paid for', async () => {
  const usage = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 5011 };
  const { result } = await ask(() => ({ body: { ...hello.body, usage } }));
  expect(result.usage).toMatchObject({ input: 11, output: 5000 });
});

test('failed tries count towards the totals and the budget, whether or not a reply comes', async () => {
  const broken = { body: { ...hello.body, error: { code: 502 } }, headers: atOnce };
  // A try is a dollar. The first call takes two and gets its reply, and the second takes three and does not.
  const options = { runs: 3, retries: 2, concurrency: 1, price: { input: 0, output: 1e6 / 7 }, budget: 4.5 };
  const { requests, result } = await ask((_, count) => (count === 2 ? hello : broken), options);
  expect([requests.length, result.missing, result.usage]).toMatchObject([5, 2, { input: 55, output: 35 }]);
});

test('calls keep to the rate', async () => {
  const times = [];
  const began = performance.now();
  await runSet(set, { model: () => String(times.push(performance.now())), out: withSet().path('run'), rpm: 1200 });
  expect(times.map((time, index) => time - began >= 50 * index)).toEqual(Array(6).fill(true));
});

test('an outage stops the model, and what failed goes last on resuming', async () => {
  const [large, options] = [sampleSet(12), { concurrency: 1, retries: 0 }];
  const { out, url, requests } = await ask((_, count) => (count <= 20 ? { status: 503 } : hello), {
    ...options,
    set: large,
  });
  expect(requests).toHaveLength(20);
  await runSet(large, { ...options, model: 'compatible:a/b:c', baseUrl: url, runs: 1, out });
  expect(requests[20].body.messages[0].content).toBe(large.items[20].prompt);
  expect(requests).toHaveLength(44);
});

test('each repeat is a call of its own, and a cut-off reply stays cut off', async () => {
  const { out, url, requests, calls } = await ask((_, count) => completion(`Try ${count}`, 'length'), { runs: 3 });
  const again = await runSet(single, { model: 'compatible:a/b:c', baseUrl: url, out });
  expect([new Set(calls.map(({ reply }) => reply.text)).size, requests.length]).toEqual([3, 3]);
  expect(again.results[0]).toMatchObject({ truncated: 3, falseAlarmRate: null, solveRate: null });
});

test('a budget stops the run, a higher one resumes it, and the totals cover both sittings', async () => {
  // A call is 11 tokens in and 7 out, which this price makes a dollar.
  const options = { runs: 5, price: { input: 0, output: 1e6 / 7 } };
  const { out, url, requests, result } = await ask(() => hello, { ...options, set, budget: 3.5 });
  expect([requests.length, result.missing]).toEqual([4, 6]);
  const resume = (more) => runSet(set, { ...options, model: 'compatible:a/b:c', baseUrl: url, out, ...more });
  await resume({ budget: 3.5 });
  await expect(resume({ budget: 9, price: undefined })).rejects.toThrow(/needs the price/);
  expect(requests).toHaveLength(4);
  const scores = await resume({ budget: 20 });
  expect(scores.results[0]).toMatchObject({ missing: 0, usage: { input: 110, output: 70, cost: expect.closeTo(10) } });
  expect((await report(out)).text).toMatch(/110 +70 +\$10\.00/);
});

test('the report shows refused, empty, blocked and truncated replies apart', async () => {
  const answers = [
    completion(null, 'stop', { refusal: 'No.' }),
    completion(' '),
    completion('', 'content_filter'),
    completion('A', 'length'),
  ];
  const { out } = await ask((_, count) => answers[count - 1], { runs: 4 });
  for (const kind of ['refused', 'empty', 'blocked', 'truncated'])
    expect((await report(out)).text).toContain(`1 ${kind}`);
});

const command = (url, rest = '') => `run set.jsonl --base-url ${url} --out run --json ${rest}--model compatible:m`;

test('a bad key stops its model alone, under every prompt, exits 3 and is written nowhere', async () => {
  const { url, requests } = await chatServer(({ headers }) => ({ status: 401, body: `Bad ${headers.authorization}` }));
  const { path, cli } = withSet();
  const line = `${command(url, '--concurrency 1 --prompt plain stop-on-conflict ')} baseline:solver`;
  const result = await cli(line, { COMPATIBLE_API_KEY: 'own-secret', OPENAI_API_KEY: 'other' });
  expect(result.code).toBe(3);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer own-secret']);
  expect(result.json().results.map(({ missing }) => missing)).toEqual([6, 6, 0, 0]);
  expect(result.stderr).toContain('COMPATIBLE_API_KEY');
  expect(result.stdout + result.stderr + everythingIn(path('run'))).not.toContain('own-secret');
});

test.each([
  ['SIGKILL', null, 7],
  ['SIGINT', 3, 6],
])('after %s, the same command sends only what had not been answered', async (signal, code, calls) => {
  const { begin, cli, path } = withSet();
  const { url, requests } = await chatServer(async (_, count) => {
    if (count === 4 && first.child.kill(signal)) await Promise.race([first.finished, once(first.child.stderr, 'data')]);
    return hello;
  });
  const first = begin(command(url, '--concurrency 1 '));
  expect([(await first.finished).code, requests.length]).toEqual([code, 4]);
  const second = await cli(command(url));
  expect([second.code, second.json().samples.length, requests.length]).toEqual([0, 6, calls]);
  expect(readdirSync(path('run')).filter((name) => name.startsWith('lock'))).toEqual([]);
});

test('a second process is kept out of a run', async () => {
  const { cli, path } = withSet();
  let second = null;
  const { url, requests } = await chatServer(async () => {
    second ??= cli(command(url));
    return (await second) && hello;
  });
  const { results } = await runSet(set, { model: 'compatible:m', baseUrl: url, out: path('run') });
  expect(await second).toMatchObject({ code: 2, stderr: expect.stringContaining(`process ${process.pid} is writing`) });
  expect([results[0].missing, requests.length]).toEqual([0, 6]);
});

test("another machine's lock holds until it falls silent, and one process cannot get in twice", async () => {
  const { path, write } = withSet();
  const run = (runs) => runSet(set, { model: () => sleep(1, ''), name: 'm', out: path('run'), runs });
  expect(await Promise.allSettled([run(1), run(1)])).toMatchObject([{ status: 'fulfilled' }, { status: 'rejected' }]);
  const lock = write('run/lock.elsewhere.7.7', '');
  await expect(run(2)).rejects.toThrow(/another machine/);
  utimesSync(lock, 0, 0);
  expect((await run(2)).samples).toHaveLength(4);
});

test('replies that the disk refuses are kept, reasoning and all, and not paid for twice', async () => {
  const { folder, path, cli } = withSet();
  const reasoning = 'x'.repeat(9000);
  const { url, requests } = await chatServer(() => completion('Hello.', 'stop', { reasoning }));
  const line = command(url, '--runs 10 --concurrency 3 ');
  const limited = ['-c', 'ulimit -f 100 && exec "$@"', 'sh', process.execPath, MAIN, ...line.split(' ')];
  const child = spawn('sh', limited, { cwd: folder, env: { PATH: process.env.PATH } });
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([code, stderr.join('')]).toEqual([3, expect.stringContaining('The same command resumes')]);
  expect(requests.length).toBeLessThan(20);
  expect([(await cli(line)).code, requests.length]).toEqual([0, 20]);
  expect(everythingIn(path('run')).split(reasoning)).toHaveLength(21);
});
