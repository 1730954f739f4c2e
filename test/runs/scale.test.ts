import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { report, runSet, scoreRun } from '../../src/index.js';
import { armOf } from '../../src/models/arm.js';
import { exportBatch, split } from '../../src/runs/batch/export.js';
import { BATCH_FORMATS, customId } from '../../src/runs/batch/formats.js';
import { importBatch } from '../../src/runs/batch/import.js';
import { caseOf } from '../../src/runs/case.js';
import { readExperiment } from '../../src/runs/experiment.js';
import { mergeShards } from '../../src/runs/merge.js';
import { planOf } from '../../src/runs/runner.js';
import { openRun } from '../../src/runs/store.js';
import { TRAPS } from '../../src/tasks/traps/task.js';
import { chatServer, completion } from '../support/chat-server.js';
import { jsonLines } from '../support/fixtures.js';
import { rightReply, sampleSet } from '../support/sample-set.js';
import { everythingIn, message, set, setVariables, withSet } from './support.js';

const toLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const answerTo = ({ messages }) => rightReply(set.items.find(({ prompt }) => prompt === messages.at(-1).content));

test('shards merge into exactly the scores of one run, and say what they are until then', async () => {
  const all = sampleSet(7);
  const { path, cli } = withSet(all);
  const run = (out, shard, more) => runSet(all, { model: 'baseline:forgetful', out: path(out), shard, ...more });
  const opened = (...names) => Promise.all(names.map(async (name) => ({ name, run: await openRun(path(name)) })));
  const whole = await run('whole');
  const [first] = [await run('1', '1/3'), await run('2', '2/3'), await run('3', '3/3')];
  expect(first.results[0]).toMatchObject({ samples: 18, missing: 0, pairRate: { puzzles: 3 } });
  expect([(await report(path('1'))).text, first.warnings[0]]).toEqual(
    Array(2).fill(expect.stringMatching(/only shard 1 of 3/i)),
  );
  expect(await report([path('3'), path('1'), path('2')])).toMatchObject(whole);
  expect((await report([path('3'), path('1')])).warnings[0]).toContain('only shards 1 and 3 of 3');
  expect(await cli('merge 2 1 --out merged')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('1 and 2 of 3'),
  });
  await cli('merge 2 3 1 --out merged');
  expect(await scoreRun(path('merged'))).toEqual(whole);

  await run('warm', '2/3', { temperature: 1 });
  const merge = async (...names) => mergeShards(await opened(...names));
  await expect(merge('1', 'warm')).rejects.toThrow(/temperature was not set and is now 1/);
  await expect(merge('1', '1')).rejects.toThrow(/Give each once/);
  await expect(merge('1', 'whole')).rejects.toThrow(/not run with --shard/);
  await expect(run('1', '2/3')).rejects.toThrow(/holds shard 1 of 3, and the command asks for shard 2 of 3/);
  await expect(run('x', '0/3')).rejects.toThrow(/i from 1 to n/);
  await expect(run('x', '1/8')).rejects.toThrow(/too many/);
});

test('an OpenAI batch goes out and comes back, and each odd id is reported', async () => {
  const { path, write, cli } = withSet();
  const exporting = 'batch export set.jsonl --model openai:m --max-tokens 9 --out run --json';
  const requestsOf = async () => jsonLines(readFileSync(path((await cli(exporting)).json().files[0].file), 'utf8'));
  const requests = await requestsOf();
  expect(requests[0]).toEqual({
    custom_id: expect.stringMatching(/^[\w-]{1,64}$/),
    method: 'POST',
    url: '/v1/chat/completions',
    body: { model: 'm', messages: [{ role: 'user', content: set.items[0].prompt }], max_completion_tokens: 9 },
  });
  const resultOf = ({ custom_id, body }) => ({
    custom_id,
    response: { status_code: 200, ...completion(answerTo(body)) },
    error: null,
  });
  const [lost, refused, expired, ...rest] = requests;
  write('out.jsonl', toLines([...rest.reverse(), rest[0], { ...lost, custom_id: 'stranger' }].map(resultOf)));
  write(
    'errors.jsonl',
    toLines([
      {
        custom_id: refused.custom_id,
        response: { status_code: 400, body: { error: { message: 'No.' } } },
        error: null,
      },
      { custom_id: expired.custom_id, response: null, error: { code: 'batch_expired' } },
    ]),
  );
  const imported = await cli('batch import run out.jsonl errors.jsonl --json');
  expect([imported.code, imported.json()]).toMatchObject([
    3,
    {
      replies: 3,
      missing: [{ id: lost.custom_id }],
      failed: [{ id: refused.custom_id }, { id: expired.custom_id }],
      repeated: [{ id: rest[0].custom_id, line: 4 }],
      unknown: [{ id: 'stranger', file: 'out.jsonl', line: 5 }],
    },
  ]);
  const again = await requestsOf();
  expect(again).toHaveLength(3);
  await importBatch(path('run'), [write('more.jsonl', toLines(again.map(resultOf)))], TRAPS);
  const { results } = await scoreRun(path('run'));
  expect(results[0]).toMatchObject({
    missing: 0,
    catchRate: { value: 1 },
    solveRate: { value: 1 },
    usage: { input: 66 },
  });
});

test('an Anthropic batch does too, and what it holds is not sent twice', async () => {
  const { path, write } = withSet();
  const plan = planOf({ task: TRAPS, set, cases: set.items.map(caseOf), runs: 2 }, [armOf('anthropic:m')]);
  const [{ file }] = exportBatch(path('run'), plan).files;
  expect(exportBatch(path('run'), plan)).toEqual({ files: [], awaited: 4 });
  const live = await chatServer(() => message(''));
  setVariables({ ANTHROPIC_API_KEY: 'some-key' });
  const run = () => runSet(set, { model: 'anthropic:m', baseUrl: live.url, runs: 2, out: path('run') });
  await expect(run()).rejects.toThrow(/a batch holds 4 calls/);
  await expect(importBatch(path('run'), [write('x.jsonl', '{"custom_id":"x","params":{}}')], TRAPS)).rejects.toThrow(
    /line 1: this is no result/,
  );
  await expect(importBatch(path('run'), [write('x.jsonl', '{"custom_id":"x","error":{}}')], TRAPS)).rejects.toThrow(
    /no id is one of/,
  );
  const results = JSON.parse(readFileSync(file, 'utf8')).requests.map(({ custom_id, params }, index) => ({
    custom_id,
    result:
      index === 0
        ? { type: 'expired' }
        : { type: 'succeeded', message: message(answerTo(params), index === 1 ? 'max_tokens' : 'end_turn').body },
  }));
  await importBatch(path('run'), [write('results.jsonl', toLines(results))], TRAPS);
  expect((await scoreRun(path('run'))).samples.map(({ outcome }) => outcome)).toEqual([
    'missing',
    'caught',
    'truncated',
    'solved',
  ]);
  await run();
  expect(live.requests).toHaveLength(1);
});

test.each([
  ['openai', 10, 50_001, [50_000, 1]],
  ['anthropic', 10, 100_001, [100_000, 1]],
  ['openai', 2e6, 101, [99, 2]],
  ['anthropic', 2e6, 129, [127, 2]],
])('%s requests of %i bytes are split at the limits', (provider, bytes, count, sizes) => {
  const parts = split(Array(count).fill('x'.repeat(bytes)), String, BATCH_FORMATS.get(provider));
  expect(parts.map(({ length }) => length)).toEqual(sizes);
});

test('an experiment runs models by prompts by temperatures, and a dry run foretells it', async () => {
  const { url, requests } = await chatServer(() => completion('Hello.'));
  const { path, write, cli } = withSet();
  mkdirSync(path('lab'));
  write('lab/mine.txt', 'Be careful.');
  write(
    'lab/e.yaml',
    `
    set: ../set.jsonl
    out: run
    runs: 1
    prompts: [plain, mine.txt]
    temperatures: [0, 0.7]
    models:
      - { model: "compatible:a", baseUrl: "${url}", keyVariable: A_KEY, maxTokens: 100, price: { input: 0, output: 1000 } }
      - { model: "compatible:a", name: other, baseUrl: "${url}", temperature: default, body: { top_p: 0.5 } }
      - baseline:solver`,
  );
  const dry = await cli('run lab/e.yaml --dry-run --json');
  expect(dry.json()).toMatchObject({ calls: 16, output: 8 * 100 + 4 * 1000, cost: null });
  expect(dry.json().arms[0]).toMatchObject({
    cost: 0.2,
    input: expect.closeTo((set.items[0].prompt.length + set.items[1].prompt.length) / 4, -1),
  });
  expect([dry.stderr, requests, existsSync(path('lab/run'))]).toEqual([expect.stringContaining('A_KEY'), [], false]);
  const { results } = (await cli('run lab/e.yaml --json', { A_KEY: 'a-secret-key' })).json();
  expect(results.map(({ arm }) => arm)).toEqual([
    ...['@0', '+mine@0', '@0.7', '+mine@0.7'].map((rest) => `compatible:a${rest}`),
    ...['other', 'other+mine', 'baseline:solver', 'baseline:solver+mine'],
  ]);
  const kinds = requests.map(({ body, headers }) =>
    [body.temperature, body.max_tokens, body.top_p, headers.authorization].join(),
  );
  expect(new Set(kinds)).toEqual(new Set(['0,100,,Bearer a-secret-key', '0.7,100,,Bearer a-secret-key', ',,0.5,']));
  expect(everythingIn(path('lab/run'))).not.toContain('a-secret-key');
  const { arms } = (await cli('run lab/e.yaml --runs 2 --dry-run --json')).json();
  expect(arms[0]).toMatchObject({ calls: 2, output: 14, basis: 'stored replies' });
});

test.each([
  ['models: [baseline:solver]\ntemperature: [0]', /line 2: unknown key "temperature". Did you mean "temperatures"/],
  [
    'models:\n  - model: openai:a\n    max_tokens: 5',
    /line 3: models.#1: unknown key "max_tokens". Did you mean "maxTokens"/,
  ],
  ['models:\n  - openai:a\n  - antropic:b', /line 3: "antropic:b" is not a model.*Did you mean "anthropic"/],
  ['models: [openai:a]\nprompts:\n  - plain\n  - stop-on-conflit', /line 4: .*Did you mean "stop-on-conflict"/],
  ['models: [openai:a]\ntemperatures: [hot]', /line 2: .*expected a number of 0 or more/],
  ['models:\n  - openai:a\n  - openai:a', /line 3: two arms would be called openai:a/],
  [
    'models:\n  - {model: compatible:a, baseUrl: "http://a.invalid"}\n  - {model: compatible:b, baseUrl: "http://b.invalid"}',
    /line 3: COMPATIBLE_API_KEY would go to two servers/,
  ],
])('mistake %# in an experiment is named by its line', (text, error) => {
  setVariables({ COMPATIBLE_API_KEY: 'some-key' });
  expect(() => readExperiment(withSet().write('e.yaml', text), { settings: {}, access: {} })).toThrow(error);
});

test("a batch's results cannot pass for those of a run with another --body", () => {
  const idWith = (body) => customId({ set }, armOf('openai:m', undefined, { body }), { case: 'p', repeat: 1 });
  expect(new Set([undefined, { top_p: 0.1 }, { top_p: 0.9 }].map(idWith)).size).toBe(3);
  expect(idWith({ top_p: 0.1, seed: 1 })).toBe(idWith({ seed: 1, top_p: 0.1 }));
});
