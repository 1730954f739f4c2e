import { describe, expect, test } from 'vitest';
import { answerSchema, storedReply } from '../../src/models/answer.js';
import { functionModel } from '../../src/models/function.js';
import { messageFrom } from '../../src/models/model.js';
import { ask, candidate, message } from '../runs/support.js';
import { completion, events } from '../support/chat-server.js';
import { ollamaChat, response, said, served } from './support.js';

const user = { role: 'user', content: 'Plan it.' };
const parameters = { type: 'object', properties: { n: { type: 'integer' } } };
const tool = { name: 'look', description: 'Looks.', parameters };
const usage = { prompt_tokens: 11, completion_tokens: 7 };

const chatCalls = [1, 2].map((n) => ({
  id: `c${n}`,
  type: 'function',
  function: { name: 'look', arguments: `{"n":${n}}` },
}));
const details = [
  { type: 'reasoning.text', index: 0, text: 'Why?', signature: 'sig' },
  { type: 'reasoning.encrypted', index: 0, data: 'sealed' },
];
const chatMessage = {
  role: 'assistant',
  content: 'Hé.',
  reasoning: 'Why?',
  reasoning_details: details,
  tool_calls: chatCalls,
};
const delta = (fields, finish_reason = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
  usage: null,
});

const blocks = [
  { type: 'thinking', thinking: 'Why?', signature: 'sig' },
  { type: 'redacted_thinking', data: 'sealed' },
  { type: 'text', text: 'Hé.' },
  ...[1, 2].map((n) => ({ type: 'tool_use', id: `c${n}`, name: 'look', input: { n } })),
];
const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const json = (...pieces) => pieces.map((partial_json) => ({ type: 'input_json_delta', partial_json }));

const parts = [
  { text: 'Why?', thought: true },
  { text: 'Hé.' },
  { functionCall: { name: 'look', args: { n: 1 } }, thoughtSignature: 'sig' },
  { functionCall: { id: 'c2', name: 'look', args: { n: 2 } } },
];
const chunk = (...parts) => ({ candidates: [{ content: { role: 'model', parts } }] });

const items = [
  { type: 'reasoning', id: 'rs_1', summary: [{ type: 'summary_text', text: 'Why?' }], encrypted_content: 'sealed' },
  { ...said('Hé.'), id: 'msg_1', phase: 'commentary' },
  ...[1, 2].map((n) => ({
    type: 'function_call',
    id: `fc_${n}`,
    call_id: `c${n}`,
    name: 'look',
    arguments: `{"n":${n}}`,
  })),
];

const ollamaCalls = [1, 2].map((n) => ({ function: { index: n - 1, name: 'look', arguments: { n } } }));
const lines = (...list) => ({
  headers: { 'content-type': 'application/x-ndjson' },
  body: list.map((each) => JSON.stringify(each)).join('\n'),
});

/** For each protocol: one reply, whole and as a stream, then the tools and the next step as the service takes them. */
const PROTOCOLS = {
  openrouter: {
    whole: completion('Hé.', 'tool_calls', chatMessage),
    stream: [
      delta({
        role: 'assistant',
        content: '',
        reasoning: 'Wh',
        reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Wh' }],
      }),
      delta({ content: null, reasoning: 'y?', reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'y?' }] }),
      delta({ content: 'Hé', reasoning_details: [{ type: 'reasoning.text', index: 0, signature: 'sig' }, details[1]] }),
      delta({
        content: '.',
        tool_calls: [{ index: 0, id: 'c1', type: 'function', function: { name: 'look', arguments: '' } }],
      }),
      delta({
        tool_calls: [
          { index: 1, ...chatCalls[1] },
          { index: 0, function: { arguments: '{"n"' } },
        ],
      }),
      delta({ tool_calls: [{ index: 0, id: '', function: { name: '', arguments: ':1}' } }] }),
      delta({}, 'tool_calls'),
    ],
    after: [{ choices: [], usage }, '[DONE]'],
    tools: [{ type: 'function', function: tool }],
    next: () => ({
      messages: [
        user,
        chatMessage,
        { role: 'tool', tool_call_id: 'c1', content: 'One.' },
        { role: 'tool', tool_call_id: 'c2', content: 'No.' },
      ],
    }),
  },
  anthropic: {
    whole: { body: { ...message('', 'tool_use').body, content: blocks } },
    stream: [
      {
        type: 'message_start',
        message: { content: [], stop_reason: null, usage: { input_tokens: 11, output_tokens: 1 } },
      },
      ...block(
        0,
        { type: 'thinking', thinking: '', signature: '' },
        ...['Wh', 'y?'].map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: 'sig' },
      ),
      { type: 'ping' },
      ...block(1, blocks[1]),
      ...block(2, { type: 'text', text: '' }, ...['Hé', '.'].map((text) => ({ type: 'text_delta', text }))),
      ...block(3, { ...blocks[3], input: {} }, ...json('', '{"n"', ':1}')),
      ...block(4, { ...blocks[4], input: {} }, ...json('{"n":2}')),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { input_tokens: null, output_tokens: 7 } },
      { type: 'message_stop' },
    ],
    tools: [{ name: 'look', description: 'Looks.', input_schema: parameters }],
    next: () => ({
      messages: [
        user,
        { role: 'assistant', content: blocks },
        {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: 'c1', content: 'One.' },
            { type: 'tool_result', tool_use_id: 'c2', content: 'No.', is_error: true },
          ],
        },
      ],
    }),
  },
  google: {
    whole: candidate(parts),
    stream: [
      chunk(parts[0], { text: 'Hé' }),
      chunk({ text: '.' }),
      chunk(parts[2], parts[3]),
      candidate([{ text: '' }]).body,
    ],
    tools: [{ functionDeclarations: [{ name: 'look', description: 'Looks.', parametersJsonSchema: parameters }] }],
    next: () => ({
      contents: [
        { role: 'user', parts: [{ text: user.content }] },
        { role: 'model', parts },
        {
          role: 'user',
          parts: [
            { functionResponse: { name: 'look', response: { output: 'One.' } } },
            { functionResponse: { id: 'c2', name: 'look', response: { error: 'No.' } } },
          ],
        },
      ],
    }),
  },
  'openai-responses': {
    whole: response(items),
    stream: [
      { type: 'response.created', response: { status: 'in_progress', error: null, output: [] } },
      { type: 'response.output_text.delta', delta: 'Hé.' },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: response(items).body },
    ],
    tools: [{ type: 'function', ...tool, strict: false }],
    next: () => ({
      include: ['reasoning.encrypted_content'],
      input: [
        user,
        ...items,
        { type: 'function_call_output', call_id: 'c1', output: 'One.' },
        { type: 'function_call_output', call_id: 'c2', output: 'No.' },
      ],
    }),
  },
  ollama: {
    whole: ollamaChat({ content: 'Hé.', thinking: 'Why?', tool_calls: ollamaCalls }),
    framed: lines,
    stream: [
      ...[{ content: '', thinking: 'Why?' }, { content: 'Hé' }, { content: '.' }].map((message) => ({
        message,
        done: false,
      })),
      ...ollamaCalls.map((call) => ({ message: { content: '', tool_calls: [call] }, done: false })),
      ollamaChat({ content: '' }).body,
    ],
    tools: [{ type: 'function', function: tool }],
    next: (ids) => ({
      messages: [
        user,
        {
          role: 'assistant',
          content: 'Hé.',
          thinking: 'Why?',
          tool_calls: ollamaCalls.map((call, at) => ({ id: ids[at], ...call })),
        },
        ...['One.', 'No.'].map((content, at) => ({ role: 'tool', tool_call_id: ids[at], tool_name: 'look', content })),
      ],
    }),
  },
};

const calls = [1, 2].map((n) => ({ id: expect.stringMatching(/./), name: 'look', arguments: `{"n":${n}}` }));

describe.each(Object.keys(PROTOCOLS))('%s', (name) => {
  const { whole, stream, after = [], framed = events, tools, next } = PROTOCOLS[name];

  test.each([
    ['whole', whole],
    ['streamed', framed(...stream, ...after)],
  ])('parallel calls that came %s go back as they came, by way of the disk', async (_, answer) => {
    const model = await served(`${name}:m`, () => answer);
    const stored = JSON.stringify(storedReply(await model.ask([user], { tools: [tool] })));
    const { reply } = answerSchema.parse(JSON.parse(stored));
    expect(reply).toMatchObject({ text: 'Hé.', reasoning: 'Why?', toolCalls: calls, finish: 'stop' });
    expect([reply.usage, reply.sent.tools]).toEqual([{ input: 11, output: 7 }, undefined]);
    const ids = reply.toolCalls.map(({ id }) => id);
    const results = [{ text: 'One.' }, { text: 'No.', isError: true }].map((result, at) => ({
      ...{ kind: 'tool-result', id: ids[at], name: 'look', ...result },
    }));
    await model.ask([user, messageFrom(reply), { role: 'user', content: '', parts: results }], { tools: [tool] });
    const { body } = model.requests[1];
    expect([new Set(ids).size, body]).toEqual([2, { ...body, tools, ...next(ids) }]);
  });

  test('calls that nobody asked for are stored too', async () => {
    expect((await ask(() => whole, { model: `${name}:m` })).reply.toolCalls).toEqual(calls);
  });

  test.each([
    ['stops short', framed(...stream.slice(0, -1))],
    ['is cut', { ...framed(...stream.slice(0, -1)), reset: true }],
    [
      'holds an error',
      framed(...stream.slice(0, -1), { type: 'error', error: { message: 'Overloaded' } }, stream.at(-1)),
    ],
    ['loses an event', framed(stream[0], '{"choi', ...stream.slice(1))],
  ])('a stream that %s is a failed call, which is paid for', async (_, answer) => {
    const failure = await (await served(`${name}:m`, () => answer)).ask([user]).catch((error) => error);
    const some = expect.toSatisfy((tokens) => tokens > 0);
    expect(failure.fault).toMatchObject({ retry: true, failedTries: [{ input: some, output: some }] });
  });

  test("another source's calls are put in its own words", async () => {
    const model = await served(`${name}:m`, () => whole);
    const native = { protocol: 'other', content: ['foreign'] };
    await model.ask([
      user,
      messageFrom({ text: '', native, toolCalls: [{ id: 'c9', name: 'look', arguments: '{"n":9}' }] }),
    ]);
    expect(JSON.stringify(model.requests[0].body)).toMatch(/^(?!.*foreign).*"look".*n\\?":9/);
  });
});

test('streamed calls that share an index, and thinking in parts, are told apart', async () => {
  const thinking = { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Why?' }] }] };
  const pieces = [thinking, { content: 'Hm.' }, ...chatCalls.map((call) => ({ tool_calls: [{ index: 0, ...call }] }))];
  const model = await served('compatible:m', () => events(...pieces.map((piece) => delta(piece)), delta({}, 'stop')));
  expect(await model.ask([user])).toMatchObject({ text: 'Hm.', reasoning: 'Why?', toolCalls: calls });
});

test('a key that comes back in a call is hidden', async () => {
  const leak = { tool_calls: [{ function: { name: 'look', arguments: '{"k":"openai-key-1"}' } }] };
  const reply = await (await served('openai:m', () => completion(null, 'tool_calls', leak))).ask([user]);
  expect([reply.toolCalls[0].arguments, JSON.stringify(reply).includes('openai-key-1')]).toEqual([
    '{"k":"[hidden]"}',
    false,
  ]);
});

test('a function is given the outputs, and may answer with bare calls', async () => {
  const answer = (_, { tools }) => ({ toolCalls: [1, 2].map((n) => ({ name: tools[0].name, arguments: { n } })) });
  expect(await functionModel(answer, {}).ask([user], { tools: [tool] })).toMatchObject({ text: '', toolCalls: calls });
  await expect(functionModel(() => ({ toolCalls: [] }), {}).ask([user])).rejects.toThrow('must return');
  await expect(functionModel(() => ({ text: '', finishReason: 'odd' }), {}).ask([user])).rejects.toThrow('odd');
});
