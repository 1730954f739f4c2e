import { expect, test } from 'vitest';
import { z } from 'zod';
import { InputError } from '../../src/core/errors.js';
import { range } from '../../src/core/lists.js';
import { connect } from '../../src/models/connect.js';
import { jsonIn } from '../../src/models/json.js';
import { candidate, message } from '../runs/support.js';
import { completion } from '../support/chat-server.js';
import { ollamaChat, response, said, served } from './support.js';

const user = { role: 'user', content: 'Plan it.' };
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const holding = (plan) => object({ plan });
const planOf = (size) => {
  const values = { type: 'string', enum: range(1, size).map((n) => `Room ${n}`) };
  return holding({
    anyOf: [object(Object.fromEntries(range(1, size).map((n) => [`Dr Ö/${n}`, values]))), { type: 'null' }],
  });
};

const inChat = ({ response_format: { type, json_schema } }) =>
  type === 'json_schema' && json_schema.strict && json_schema.schema;
const PROTOCOLS = {
  openai: [completion, inChat],
  compatible: [completion, inChat],
  openrouter: [completion, (body) => body.provider.require_parameters && inChat(body)],
  'openai-responses': [(text) => response([said(text)]), ({ text }) => text.format.strict && text.format.schema],
  anthropic: [message, ({ output_config }) => output_config.format.schema],
  google: [(text) => candidate([{ text }]), ({ generationConfig }) => generationConfig.responseJsonSchema],
  ollama: [(content) => ollamaChat({ content }), ({ format }) => format],
};

async function sentTo(name, schema) {
  const [answer, schemaIn] = PROTOCOLS[name];
  const model = await served(`${name}:m`, () => answer('{"plan": null}'));
  model.check({ schema });
  expect(JSON.stringify((await model.ask([user], { schema })).sent)).not.toContain('plan');
  return schemaIn(model.requests[0].body);
}

test.each(Object.keys(PROTOCOLS))(
  '%s: a small plan goes as it is, and the largest with its enum written once',
  async (name) => {
    expect(await sentTo(name, planOf(5))).toEqual(planOf(5));
    const large = await sentTo(name, planOf(200));
    expect(JSON.stringify(large).split('"Room 200"')).toHaveLength(2);
    const fits = (value) => {
      const plan = Object.fromEntries(range(1, 200).map((n) => [`Dr Ö/${n}`, value]));
      return z.fromJSONSchema(large).safeParse({ plan }).success;
    };
    expect([fits('Room 200'), fits('Room 201')]).toEqual([true, false]);
  },
);

const tagged = (kind) => object({ kind: { type: 'string', enum: [kind] } });

test.each([
  ['a constant', 'google', { const: 'a', default: 'a' }, { type: 'string', enum: ['a'] }],
  ['a short range', 'anthropic', { type: 'integer', minimum: 1, maximum: 3 }, { type: 'integer', enum: [1, 2, 3] }],
  ["Zod's integer", 'anthropic', z.toJSONSchema(z.int()), { type: 'integer' }],
  ['a tagged union', 'openai', { oneOf: [tagged('a'), tagged('b')] }, { anyOf: [tagged('a'), tagged('b')] }],
  ['an object that is not closed', 'openai', { properties: {}, required: [] }, object({})],
  ['properties named as keywords', 'openai', object({ default: tagged('a'), not: tagged('b') }), undefined],
])('%s is adapted for %s', async (_, name, given, sent = given) => {
  expect(await sentTo(name, holding(given))).toEqual(holding(sent));
});

test('a described reference to an old-style definition is adapted', async () => {
  const given = { ...holding({ $ref: '#/definitions/a', description: 'It.' }), definitions: { a: tagged('a') } };
  const sent = { ...holding({ anyOf: [{ $ref: '#/$defs/a' }], description: 'It.' }), $defs: { a: tagged('a') } };
  expect(await sentTo('openai', given)).toEqual(sent);
});

const many = (count, schema) => Object.fromEntries(range(1, count).map((n) => [`p${n}`, schema]));
const text = { type: 'string' };
const tool = (name, properties = {}) => ({ name, description: '', parameters: object(properties) });

test.each([
  [
    'openai:m',
    { schema: holding({ type: 'object', properties: { a: text } }) },
    'at /properties/plan, "a" is optional',
  ],
  ['openai:m', { schema: holding({ type: 'object', additionalProperties: text }) }, 'properties of any name'],
  ['openai:m', { schema: holding({ enum: ['a "b"'] }) }, 'quotation mark'],
  ['openai:m', { schema: { type: 'array', items: text } }, 'top level'],
  ['openai:m', { schema: holding({ enum: range(1, 1001) }) }, '1001 enum values'],
  ['openai:m', { schema: range(1, 11).reduce(holding, text) }, '11 levels'],
  ['openai:m', { schema: holding({ oneOf: [{ type: 'number' }, { type: 'integer' }] }) }, '"oneOf"'],
  ['openai:m', { schema: holding({ $ref: '#/properties/other' }) }, 'is not in "$defs"'],
  ['openai:m', { tools: [tool('a.b')] }, 'needs a name'],
  ['anthropic:m', { schema: holding({ type: 'string', maxLength: 9 }) }, '"maxLength"'],
  ['anthropic:m', { schema: holding({ type: 'array', items: { $ref: '#' } }) }, 'refers to itself'],
  ['anthropic:m', { schema: object(many(17, { type: ['string', 'null'] })) }, 'the limit is 16'],
  ['anthropic:m', { schema: { properties: many(25, text) } }, 'the limit is 24'],
  ['anthropic:m', { tools: [tool('a', { 'Dr Ann': text })] }, 'parameter called "Dr Ann"'],
  ['openrouter:anthropic/m', { schema: holding({ type: 'number', minimum: 0 }) }, '"minimum"'],
  ['google:m', { schema: holding({ type: 'string', pattern: '^a$' }) }, '"pattern"'],
  ['compatible:m', { schema: holding({ type: 'array', uniqueItems: true }) }, '"uniqueItems"'],
  ['ollama:m', { schema: holding({ type: 'number', maximum: 1 }) }, 'integers only'],
  ['ollama:m', { schema: holding(text), tools: [tool('a')] }, 'cannot call tools'],
])('%s refuses case %# before any call', async (name, outputs, cause) => {
  const model = await served(name, () => 'reset');
  expect(() => model.check(outputs)).toThrow(InputError);
  expect(() => model.check(outputs)).toThrow(cause);
  await expect(model.ask([user], outputs)).rejects.toMatchObject({ fault: { stopsArm: true } });
  expect(model.requests).toEqual([]);
});

const refusal = (status, message) => ({ status, body: { error: { message } } });

test.each([
  refusal(400, "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model."),
  refusal(400, 'The compiled grammar is too large, which would cause performance issues.'),
  refusal(400, 'registry.ollama.ai/library/m:latest does not support tools'),
  refusal(404, 'No endpoints found that can handle the requested parameters.'),
  refusal(500, 'tools param requires --jinja flag'),
  completion('It cannot be done.'),
  completion('{"error": "It cannot be done."}'),
])('a server that will not enforce it stops the arm: case %#', async (answer) => {
  const asked = (await served('compatible:m', () => answer)).ask([user], { schema: planOf(2) });
  await expect(asked).rejects.toMatchObject({ fault: { stopsArm: true } });
});

test.each([
  completion('{"plan": {"Dr', 'length'),
  completion(null, 'stop', { refusal: 'No.' }),
  completion('<think>Hm.</think>{"plan": null}'),
  completion(''),
])('a reply that the schema could not have prevented is kept: case %#', async (answer) => {
  const asked = (await served('compatible:m', () => answer)).ask([user], { schema: planOf(2) });
  await expect(asked).resolves.toHaveProperty('finish');
});

test("Ollama is given a tool's references spelled out", async () => {
  const model = await served('ollama:m', () => ollamaChat({ content: '' }));
  const parameters = { ...holding({ $ref: '#/$defs/a' }), $defs: { a: { const: 1 } } };
  await model.ask([user], { tools: [{ ...tool('a'), parameters }] });
  expect(model.requests[0].body.tools[0].function.parameters).toEqual(holding({ enum: [1] }));
});

test('a program finds even the largest schema in TRAPSET_SCHEMA', async () => {
  const { ask } = await connect('exec:printf %s "$TRAPSET_SCHEMA"');
  const found = async (schema) => (await ask([user], { schema })).text;
  expect([JSON.parse(await found(planOf(2))), await found(undefined)]).toEqual([planOf(2), '']);
  expect(JSON.parse(await found(planOf(200))).$defs.values1.enum).toHaveLength(200);
});

test.each([
  ["So: {'a': None, 'b': [1 2],}", { a: null, b: [1, 2] }],
  ['{"a":"one\\ntwo"} and again {"a": "one\ntwo"}', { a: 'one\ntwo' }],
  ['So: {"a": "wait..."}', { a: 'wait...' }],
  ['So: {"a": [1, 2, ...]}', undefined],
  ['So: {"a": [1, 2', undefined],
])('the JSON in %j is mended only where nothing is lacking', (text, value) => {
  expect(jsonIn(text)).toEqual(value);
});
