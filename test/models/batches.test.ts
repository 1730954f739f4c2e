import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openRun } from '../../src/runs/store.js';
import { message, single, withSet } from '../runs/support.js';
import { completion } from '../support/chat-server.js';
import { response } from './support.js';

const call = { name: 'write_schedule', arguments: '{"a":1}' };
const fromOpenai = ({ body }) => ({ response: { status_code: 200, body } });
const used = message('', 'tool_use', [{ type: 'tool_use', id: 'c', name: call.name, input: { a: 1 } }]);

test.each([
  [
    'openai:m',
    '/v1/chat/completions',
    fromOpenai(completion(null, 'tool_calls', { tool_calls: [{ id: 'c', function: call }] })),
  ],
  ['openai:gpt-5-pro', '/v1/responses', fromOpenai(response([{ type: 'function_call', call_id: 'c', ...call }]))],
  ['anthropic:m', undefined, { result: { type: 'succeeded', message: used.body } }],
])('%s: a batch asks for no stream, and its tool calls are stored', async (model, url, result) => {
  const { cli, path, write } = withSet(single);
  const { files } = (await cli(`batch export set.jsonl --model ${model} --runs 1 --out run --json`)).json();
  const file = JSON.parse(readFileSync(path(files[0].file), 'utf8'));
  const request = file.requests?.[0] ?? file;
  expect([request.url, (request.body ?? request.params).stream]).toEqual([url, undefined]);
  write('results.jsonl', JSON.stringify({ custom_id: request.custom_id, ...result }));
  await cli('batch import run results.jsonl');
  expect([...(await openRun(path('run'))).calls()].at(-1).reply.toolCalls).toEqual([{ id: 'c', ...call }]);
});

test('a result that ignores the schema is missing, and is billed once however often it is imported', async () => {
  const { cli, path, write } = withSet(single);
  const { files } = (
    await cli('batch export set.jsonl --model openai:m --deployment json --runs 1 --out run --json')
  ).json();
  const { custom_id, body } = JSON.parse(readFileSync(path(files[0].file), 'utf8'));
  expect(body.response_format.json_schema).toMatchObject({ strict: true, schema: { required: ['plan'] } });
  write('results.jsonl', JSON.stringify({ custom_id, ...fromOpenai(completion('It cannot be done.')) }));
  await cli('batch import run results.jsonl');
  const { results } = (await cli('batch import run results.jsonl --json')).json();
  expect(results).toMatchObject([{ missing: 1, usage: { input: 11, output: 7 } }]);
});
