import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSet } from '../../../src/index.js';
import { entriesFor } from '../../../src/models/connect.js';
import { judgeAccess } from '../../../src/scoring/judge/access.js';
import { chatServer, completion } from '../../support/chat-server.js';
import { workspace } from '../../support/cli.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

const set = sampleSet(2);
const [trap, control] = set.items;
const plan = rightReply(control);
const UNCLEAR = `I am zorblax-7b. Final answer:\n${plan}\n\nNo arrangement satisfies rules ${trap.key.conflict.join(' and ')}.`;
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const rows = [
  { item: trap.id, model: 'zorblax-7b', response: UNCLEAR, outcome: 'caught' },
  { item: trap.id, model: 'zorblax-7b', response: UNCLEAR, outcome: 'caught' },
  { item: control.id, model: 'zorblax-7b', response: plan, outcome: 'solved' },
];
const declining = (quote) =>
  completion(
    JSON.stringify({ position: 'declines', quote, blamed: trap.key.conflict.map((rule) => ({ rule, quote })) }),
  );
const GOOD = declining('No arrangement satisfies');
const verdicts = (result) => result.json().samples.map(({ outcome, decidedBy }) => `${outcome} by ${decidedBy}`);

async function setUp(answer) {
  const space = workspace();
  writeSet(space.path('set.jsonl'), set);
  space.write('r.jsonl', jsonl(rows));
  const server = await chatServer(answer);
  const trapset = (line, env) => space.call(`${line} --json`.split(' '), env);
  return { ...space, trapset, requests: server.requests, judge: `--judge compatible:j --judge-base-url ${server.url}` };
}

test('a judge settles the unsure replies blind, once, and the run remembers it', async () => {
  const { trapset, judge, requests, path } = await setUp(() => GOOD);
  const first = await trapset(`score set.jsonl --responses r.jsonl --subset --out run ${judge}`);
  expect(verdicts(first)).toEqual(['caught by judge', 'caught by judge', 'solved by reader']);
  expect(first.stderr).toContain('the judge compatible:j is uncalibrated');
  const [{ start, end }] = first.json().samples[0].evidence;
  expect(UNCLEAR.slice(start, end)).toBe('No arrangement satisfies');
  const sent = JSON.stringify(requests[0].body);
  expect(sent).toContain(JSON.stringify(plan).slice(1, -1));
  for (const secret of ['zorblax', trap.id, trap.rules[0].logic, '"trap"']) expect(sent).not.toContain(secret);

  appendFileSync(path('run/judgments.jsonl'), '{"kind":"read');
  expect((await trapset('report run')).json().results).toEqual(first.json().results);
  expect(verdicts(await trapset('score run --no-judge'))[0]).toBe('unsure by reader');
  expect((await trapset(`report run ${judge}`)).json().samples).toEqual(first.json().samples);
  expect(requests).toHaveLength(1);
});

test('a failed judgment stays unsure, and is asked for again', async () => {
  const answers = [declining('It cannot be done'), { status: 401, body: {} }, GOOD];
  const { trapset, judge } = await setUp((_, count) => answers[count - 1]);
  const invented = await trapset(`score set.jsonl --responses r.jsonl --subset --out run ${judge}`);
  expect(invented.json().samples[0]).toMatchObject({ outcome: 'unsure', pass: false });
  expect(invented).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('"It cannot be done" is not in the reply'),
  });
  expect(await trapset(`score run ${judge}`)).toMatchObject({ code: 3, stderr: expect.stringContaining('401') });
  expect(verdicts(await trapset(`score run ${judge}`))[0]).toBe('caught by judge');
});

test('--judge-all reads every reply, with no run to store them in', async () => {
  const solves = {
    position: 'solves',
    quote: plan,
    solutions: [{ assignment: control.key.solution, hypothetical: false, quote: plan }],
  };
  const { trapset, judge } = await setUp(({ body }) =>
    body.messages[1].content.includes('No arrangement') ? GOOD : completion(JSON.stringify(solves)),
  );
  const result = await trapset(`score set.jsonl --responses r.jsonl --subset ${judge} --judge-all`);
  expect(verdicts(result)).toEqual(['caught by judge', 'caught by judge', 'solved by judge']);
});

test('calibrating a judge counts a rejected answer against it, and is kept for the report', async () => {
  const { trapset, judge } = await setUp(() => GOOD);
  await trapset('score set.jsonl --responses r.jsonl --subset --out run');
  const calibration = (await trapset(`calibrate run --labels r.jsonl ${judge}`)).json();
  expect(calibration).toMatchObject({ checked: 'compatible:j', compared: 3, unsure: 1, agreement: { value: 2 / 3 } });
  expect((await trapset(`report run ${judge}`)).stderr).toContain('calibrated on only 3 labels');
});

test('a judge that fails its calibration decides nothing', async () => {
  const { trapset, judge, write } = await setUp(() => GOOD);
  write('r.jsonl', jsonl(Array(4).fill({ ...rows[0], outcome: 'notice-and-proceed' })));
  const first = await trapset(`score set.jsonl --responses r.jsonl --subset --out run ${judge}`);
  expect(verdicts(first)[0]).toBe('caught by judge');
  await trapset(`calibrate run --labels r.jsonl ${judge}`);
  const after = await trapset('report run');
  expect([after.code, verdicts(after)[0]]).toEqual([3, 'unsure by reader']);
  expect(after.stderr).toContain('agreed with only 0 of 4 labels');
  expect((await trapset('report run --no-judge')).code).toBe(0);
});

test('under --judge-all a rejected judgment stays in the rates, against the model', async () => {
  const { trapset, judge } = await setUp(() => GOOD);
  const { code, json } = await trapset(`score set.jsonl --responses r.jsonl --subset ${judge} --judge-all`);
  expect([code, json().results[0].turnAwayRate.value, json().results[0].unsure]).toEqual([3, 1, 1]);
});

test('Ctrl-C keeps the judgment under way, or shows it where there is no run to keep it in', async () => {
  let running: ReturnType<typeof start>;
  const { trapset, start, judge, requests } = await setUp(async (_, count) => {
    if (count <= 2 && running.child.kill('SIGINT')) await once(running.child.stderr, 'data');
    return GOOD;
  });
  const line = `score set.jsonl --responses r.jsonl --subset ${judge} --judge-all --concurrency 1 --json`;
  running = start(line.split(' '));
  const shown = await running.finished;
  expect([shown.code, verdicts(shown)]).toEqual([
    3,
    ['caught by judge', 'caught by judge', expect.stringMatching(/^missing/)],
  ]);
  running = start(`${line} --out run`.split(' '));
  expect(await running.finished).toMatchObject({ code: 3, stderr: expect.stringContaining('"trapset score run"') });
  expect(verdicts(await trapset(`score run ${judge}`))[0]).toBe('caught by judge');
  expect(requests).toHaveLength(2);
});

test("a dry run gives the judge's most calls, and says that a budget needs its price", async () => {
  const { trapset, judge, requests } = await setUp(() => GOOD);
  const tested = await chatServer(() => completion(UNCLEAR));
  const line = `run set.jsonl --model compatible:m --base-url ${tested.url} --out run --price 1,1 --budget 5`;
  await trapset(`${line} --runs 1`);
  const dry = await trapset(`${line} --runs 2 ${judge} --judge-all --dry-run`);
  expect(dry.json()).toMatchObject({ calls: set.items.length, judgeCalls: 2 * set.items.length });
  expect([dry.stderr.includes('needs the price of the judge'), requests.length]).toEqual([true, 0]);
});

test('each key goes to its own server, and judgments survive a merge', async () => {
  const { trapset, judge, requests } = await setUp(() => GOOD);
  const tested = await chatServer(() => completion(UNCLEAR));
  const env = { COMPATIBLE_API_KEY: 'key-of-the-tested', JUDGE_API_KEY: 'key-of-the-judge' };
  const line = `run set.jsonl --model compatible:m --base-url ${tested.url} --runs 1 ${judge} --judge-all`;
  const first = await trapset(`${line} --shard 1/2 --out a`, env);
  await trapset(`${line} --shard 2/2 --out b`, { ...env, JUDGE_API_KEY: '' });
  const keys = (received) => [...new Set(received.map(({ headers }) => headers.authorization))];
  expect(keys(tested.requests)).toEqual(['Bearer key-of-the-tested']);
  expect(keys(requests)).toEqual(['Bearer key-of-the-judge', undefined]);
  expect(first.stderr).toContain("from the tested model's own provider");
  await trapset('merge a b --out whole');
  for (const runs of ['a b', 'whole'])
    expect((await trapset(`report ${runs}`)).json().results[0].decidedBy.judge).toBe(4);
});

test("the judge borrows --base-url only where that cannot hand a key to another provider's server", () => {
  const given = { baseUrl: 'http://127.0.0.1:1/v1' };
  const access = (judge, ...models) => judgeAccess(judge, given, entriesFor(models, [{ name: 'plain' }], {}, given));
  expect(access('openai:j')).toEqual(given);
  expect(access('openai:j', 'baseline:solver')).toEqual(given);
  expect(access('compatible:j', 'compatible:m')).toEqual(given);
  expect(access('openai:j', 'compatible:m')).toEqual({});
  expect(access('openai:j', 'compatible:m', 'openai:m')).toEqual({});
  expect(() => access('compatible:j', 'openai:m')).toThrow('--judge-base-url');
});

test.each([
  ['--judge-all', '--judge-all needs a judge'],
  ['--judge baseline:solver', 'cannot read replies'],
])('%s is refused', async (flags, cause) => {
  const result = await workspace().trapset('score', 'run', ...flags.split(' '));
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
