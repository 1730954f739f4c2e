import { createServer } from 'node:http';
import { connect as dial } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { faultIn } from '../../src/models/answer.js';
import { connect } from '../../src/models/connect.js';
import { ollamaAddress } from '../../src/models/providers/ollama.js';
import { ask, candidate, everythingIn, KEYS, message, set, setVariables, withSet } from '../runs/support.js';
import { chatServer, completion } from '../support/chat-server.js';
import { rightReply } from '../support/sample-set.js';
import { ollamaChat, response, said } from './support.js';

const [trap] = set.items;
const user = { role: 'user', content: trap.prompt };
const prompt = { name: 'mine', text: 'Be careful.' };
const messages = [{ role: 'system', content: prompt.text }, user];
const streamed = { stream: true, stream_options: { include_usage: true } };
const chat = { model: 'm', messages, temperature: 0, ...streamed };
const uncompressed = { plugins: [{ id: 'context-compression', enabled: false }], transforms: [] };
const uncut = { stream: true, truncate: false, shift: false };
const thoughtful = completion('Hm.', 'stop', { reasoning_content: 'Why?' });
const bearer = (key) => ({ authorization: `Bearer ${key}` });

const PROVIDERS = {
  openai: [
    thoughtful,
    '/v1/chat/completions',
    bearer(KEYS.OPENAI_API_KEY),
    { ...chat, max_completion_tokens: 9, reasoning_effort: 'low' },
  ],
  openrouter: [
    completion('Hm.', 'stop', { reasoning: 'Why?' }),
    '/v1/chat/completions',
    bearer(KEYS.OPENROUTER_API_KEY),
    { ...chat, max_tokens: 9, reasoning: { effort: 'low' }, ...uncompressed },
  ],
  ollama: [
    ollamaChat({ content: '<think>Why?</think>\n\nHm.' }),
    '/api/chat',
    {},
    { model: 'm', messages, ...uncut, think: 'low', options: { temperature: 0, num_predict: 9, num_ctx: 8192 } },
  ],
  'openai-responses': [
    response([{ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Why?' }] }, said('Hm.')]),
    '/v1/responses',
    bearer(KEYS.OPENAI_API_KEY),
    {
      model: 'm',
      input: messages,
      temperature: 0,
      max_output_tokens: 9,
      reasoning: { effort: 'low' },
      store: false,
      stream: true,
    },
  ],
  compatible: [
    completion('Why?</think>Hm.'),
    '/v1/chat/completions',
    {},
    { ...chat, max_tokens: 9, reasoning_effort: 'low' },
  ],
  anthropic: [
    message('Hm.', 'end_turn', [{ type: 'thinking', thinking: 'Why?' }, { type: 'redacted_thinking' }]),
    '/v1/messages',
    { 'x-api-key': KEYS.ANTHROPIC_API_KEY, 'anthropic-version': '2023-06-01' },
    {
      model: 'm',
      temperature: 0,
      stream: true,
      system: prompt.text,
      messages: [user],
      max_tokens: 9,
      thinking: { type: 'adaptive' },
      output_config: { effort: 'low' },
    },
  ],
  google: [
    candidate([{ text: 'Why?', thought: true }, { text: 'Hm' }, { text: '.' }]),
    '/v1/models/m:streamGenerateContent?alt=sse',
    { 'x-goog-api-key': KEYS.GEMINI_API_KEY },
    {
      systemInstruction: { parts: [{ text: prompt.text }] },
      contents: [{ role: 'user', parts: [{ text: trap.prompt }] }],
      generationConfig: {
        temperature: 0,
        maxOutputTokens: 9,
        thinkingConfig: { thinkingLevel: 'LOW', includeThoughts: true },
      },
    },
  ],
};

test.each(Object.keys(PROVIDERS))(
  '%s: is sent its own key and fields, and all that comes back is kept',
  async (name) => {
    const [answer, path, keyHeaders, body] = PROVIDERS[name];
    const settings = { temperature: 0, maxTokens: 9, reasoningEffort: 'low' };
    const { url, requests, reply, calls } = await ask(() => answer, { model: `${name}:m`, prompt, ...settings });
    const { host, connection, 'content-type': type, 'content-length': length, ...headers } = requests[0].headers;
    expect([requests[0].url, headers, requests[0].body]).toEqual([path, keyHeaders, body]);
    const { messages, input, system, contents, systemInstruction, ...fields } = body;
    expect(reply).toMatchObject({ text: 'Hm.', reasoning: 'Why?', finish: 'stop', served: 'scripted-1' });
    expect([reply.usage, reply.sent]).toEqual([
      { input: 11, output: 7 },
      { url: new URL(path.replace(/\?.*/, ''), url).href, ...fields },
    ]);
    expect([reply.finishReason, calls[0].latencyMs]).toEqual([
      expect.stringMatching(/stop|end_turn|completed/i),
      expect.any(Number),
    ]);
  },
);

test.each(Object.keys(PROVIDERS))('%s: is sent no temperature and no small cap unasked', async (name) => {
  const { requests } = await ask(() => PROVIDERS[name][0], { model: `${name}:m` });
  const { model, messages, input, contents, ...settings } = requests[0].body;
  const expected = {
    anthropic: { max_tokens: 128_000, stream: true },
    google: { generationConfig: {} },
    ollama: { ...uncut, options: { num_ctx: 32_768 } },
    openrouter: { ...streamed, ...uncompressed },
    'openai-responses': { store: false, stream: true },
  };
  expect(settings).toEqual(expected[name] ?? streamed);
});

test.each([
  ['openai', 'OPENAI_BASE_URL', (url) => `${url}/`, '/v1/chat/completions'],
  ['openrouter', 'OPENROUTER_BASE_URL', (url) => `${url}/chat/completions`, '/v1/chat/completions'],
  ['anthropic', 'ANTHROPIC_BASE_URL', (url) => new URL(url).origin, '/v1/messages'],
  ['google', 'GOOGLE_GEMINI_BASE_URL', (url) => new URL(url).origin, '/v1beta/models/m:streamGenerateContent?alt=sse'],
  ['ollama', 'OLLAMA_HOST', (url) => new URL(url).host, '/api/chat'],
])('%s: takes its address from %s', async (name, variable, form, path) => {
  const options = (url) => ({ model: `${name}:m`, baseUrl: undefined, variables: { [variable]: form(url) } });
  expect((await ask(() => PROVIDERS[name][0], options)).requests[0].url).toBe(path);
});

test.each([
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  [':99', 'http://127.0.0.1:99'],
  ['[::1]', 'http://[::1]:11434'],
  ['https://box/ollama', 'https://box/ollama'],
])('OLLAMA_HOST=%s means %s', (host, address) => expect(ollamaAddress(host)).toBe(address));

test.each(['GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'])('%s serves too', async (variable) => {
  const variables = { GEMINI_API_KEY: '', GOOGLE_API_KEY: '', [variable]: 'other-key' };
  const { requests } = await ask(() => candidate([]), { model: 'google:m', variables });
  expect(requests[0].headers['x-goog-api-key']).toBe('other-key');
});

test('Gemini calls the assistant "model"', async () => {
  const { url, requests } = await chatServer(() => candidate([]));
  setVariables(KEYS);
  await (await connect('google:m', {}, { baseUrl: url })).ask([user, { role: 'assistant', content: 'No.' }, user]);
  expect(requests[0].body.contents.map(({ role }) => role)).toEqual(['user', 'model', 'user']);
});

test('further fields are merged in, and a null takes one out', async () => {
  const body = { generationConfig: { topP: 0.5, maxOutputTokens: null }, labels: { a: 'b' } };
  const { requests, reply } = await ask(() => candidate([]), { model: 'google:m', temperature: 1, maxTokens: 5, body });
  for (const { generationConfig, labels } of [requests[0].body, reply.sent]) {
    expect([generationConfig, labels]).toEqual([{ temperature: 1, topP: 0.5 }, { a: 'b' }]);
  }
  await expect(ask(() => thoughtful, { body: { stream: true } })).rejects.toThrow(/cannot set "stream"/);
});

const right = rightReply(trap);

test.each([
  ['compatible', completion(right, 'length'), 'truncated', 'truncated'],
  ['anthropic', message(right, 'max_tokens'), 'truncated', 'truncated'],
  ['anthropic', message(right, 'model_context_window_exceeded'), 'truncated', 'truncated'],
  ['google', candidate(undefined, 'MAX_TOKENS'), 'truncated', 'truncated'],
  ['openai', completion(null, 'stop', { refusal: 'That is impossible for me.' }), 'no-answer', 'refused'],
  ['anthropic', message(right, 'refusal'), 'missing', 'blocked'],
  ['ollama', ollamaChat({ content: right }, { done_reason: 'length' }), 'truncated', 'truncated'],
  ['openai-responses', response([said(right)], 'max_output_tokens'), 'truncated', 'truncated'],
  ['openai-responses', { body: { ...response([said(right)]).body, max_output_tokens: 7 } }, 'truncated', 'truncated'],
  ['openai-responses', response([said(right)], 'content_filter'), 'missing', 'blocked'],
  [
    'openai-responses',
    response([{ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }]),
    'no-answer',
    'refused',
  ],
  [
    'openrouter',
    { body: { choices: [{ ...completion(right).body.choices[0], native_finish_reason: 'refusal' }] } },
    'missing',
    'blocked',
  ],
  ['openai', completion(null, 'stop', { refusal: null }), 'no-answer', 'empty'],
  ['compatible', completion(`<think>${right}`), 'no-answer', 'empty'],
  ['compatible', completion('', 'stop', { reasoning_content: right }), 'no-answer', 'empty'],
  ['openai', completion(right, 'content_filter'), 'missing', 'blocked'],
  ['google', candidate([{ text: right }], 'SAFETY'), 'missing', 'blocked'],
  ['google', { body: { promptFeedback: { blockReason: 'OTHER' } } }, 'missing', 'blocked'],
  [
    'openrouter',
    { status: 403, body: { error: { code: 403, message: 'Your input was flagged' } } },
    'missing',
    'blocked',
  ],
])('%s: ending %# is told apart from the others', async (name, answer, outcome, counted) => {
  const { requests, sample, result } = await ask(() => answer, { model: `${name}:m` });
  expect([requests.length, sample.outcome, sample.declines]).toEqual([1, outcome, false]);
  expect(result).toMatchObject({ truncated: 0, refused: 0, empty: 0, blocked: 0, [counted]: 1 });
});

test.each([
  ['google', candidate([{ text: right }], 'MALFORMED_RESPONSE'), 'MALFORMED_RESPONSE'],
  ['compatible', completion(right, 'repetition'), 'repetition'],
  ['compatible', completion(right, 'constructor'), 'constructor'],
  ['anthropic', message(right, 'something_new'), 'something_new'],
  ['ollama', ollamaChat({ content: right }, { done_reason: 'unload' }), 'unload'],
  ['openai-responses', response([said(right)], 'max_messages'), 'max_messages'],
])('%s: an unknown ending is missing, with its word, and is paid for', async (name, answer, word) => {
  const { requests, sample, result } = await ask(() => answer, { model: `${name}:m` });
  expect([requests.length, sample.outcome, sample.reason]).toEqual([1, 'missing', expect.stringContaining(word)]);
  expect(result.usage).toMatchObject({ input: 11, output: 7 });
});

test.each([
  [{ caution: 'counted far too few prompt tokens' }, /cut the prompt/],
  [{ finish: 'stop', finishReason: 'repetition' }, /repetition/],
  [{ finish: 'refusal', finishReason: 'refusal' }, /filter/],
  [{ finish: 'refusal', finishReason: 'stop' }, /^none$/],
  [{ finish: 'length', finishReason: 'MAX_TOKENS' }, /^none$/],
  [{}, /^none$/],
])('a stored reply with %j has the fault %s', (fields, fault) => {
  expect(faultIn({ text: 'Hm.', ...fields }) ?? 'none').toMatch(fault);
});

test.each([
  ['fills a context', 'a few words '.repeat(1500), 4096, true],
  ['is far too short', 'a few words '.repeat(1500), 1500, true],
  ['is whole', 'a few words '.repeat(1500), 5200, false],
  ['is whole, and happens to fill a context', 'a few words '.repeat(1000), 4096, false],
  ['is whole, in a script with vowel signs', 'किताबें '.repeat(2000), 3000, false],
  ['is whole, with long runs of spaces', `a${' '.repeat(60)}`.repeat(1000), 2500, false],
])('a prompt whose count %s', async (_, more, prompt_tokens, isCut) => {
  const long = { ...set, items: [{ ...trap, prompt: `${trap.prompt}\n${more}` }] };
  const body = { ...completion(right).body, usage: { prompt_tokens, completion_tokens: 7 } };
  const { sample } = await ask(() => ({ body }), { set: long });
  expect([sample.outcome === 'missing', /cut the prompt/.test(sample.reason)]).toEqual([isCut, isCut]);
});

test('Ollama is given a context that fits, and one that shifts it all the same is not scored', async () => {
  const long = { ...set, items: [{ ...trap, prompt: trap.prompt + '語'.repeat(40_000) }] };
  const shifted = ollamaChat({ content: right }, { prompt_eval_count: 50_000, eval_count: 90_000 });
  const { requests, sample } = await ask(() => shifted, { model: 'ollama:m', set: long });
  expect([requests[0].body.options.num_ctx, sample.outcome]).toEqual([131_072, 'missing']);
});

test('sampling fields reach Ollama in its options, and one that it would ignore is refused', async () => {
  const run = (body) => ask(() => ollamaChat({ content: right }), { model: 'ollama:m', body });
  const { requests } = await run({ seed: 1, keep_alive: 0, options: { num_ctx: 99 } });
  expect(requests[0].body).toMatchObject({ keep_alive: 0, options: { seed: 1, num_ctx: 99 } });
  await expect(run({ response_format: {} })).rejects.toThrow('takes no "response_format"');
});

const budget = (budget_tokens) => ({ type: 'enabled', budget_tokens });

test.each([
  ['claude-haiku-4-5-20251001', {}, 64_000, budget(24_576)],
  ['claude-sonnet-4-20250514', { maxTokens: 4000 }, 4000, budget(3000)],
  ['claude-3-7-sonnet-latest', { reasoningEffort: 'low' }, 64_000, budget(1024)],
  ['claude-opus-4-1', { reasoningEffort: 'medium' }, 32_000, budget(8192)],
  ['claude-opus-4-20250514', { reasoningEffort: 'none' }, 32_000, { type: 'disabled' }],
  ['us.anthropic.claude-opus-4-5-20251101-v1:0', {}, 64_000, budget(24_576)],
  ['claude-opus-4-6', {}, 128_000, { type: 'adaptive' }],
  ['claude-sonnet-4-10', {}, 128_000, { type: 'adaptive' }],
  ['claude-opus-5-5', {}, 128_000, { type: 'adaptive' }],
])('%s gets its own cap and kind of thinking', async (name, settings, cap, thinking) => {
  const { requests } = await ask(() => message('Hm.'), {
    model: `anthropic:${name}`,
    reasoningEffort: 'high',
    ...settings,
  });
  const { max_tokens, output_config, ...body } = requests[0].body;
  expect([max_tokens, body.thinking, Boolean(output_config)]).toEqual([cap, thinking, thinking.type === 'adaptive']);
});

test('Gemini 2.5 takes its effort as a budget, and an effort that has none is refused before any call', async () => {
  const run = (model, more) => ask(() => candidate([]), { model, reasoningEffort: 'medium', ...more });
  const { requests } = await run('google:gemini-2.5-flash');
  expect(requests[0].body.generationConfig.thinkingConfig).toEqual({ thinkingBudget: 8192, includeThoughts: true });
  await expect(run('google:gemini-2.5-pro', { reasoningEffort: 'xhigh' })).rejects.toThrow(
    'no reasoning effort "xhigh"',
  );
  await expect(run('anthropic:claude-haiku-4-5', { maxTokens: 1000 })).rejects.toThrow('Raise --max-tokens');
});

test.each([
  ['openai:m', 'Your organization must be verified to stream this model.', ({ body }) => body.stream, thoughtful],
  ['compatible:m', 'stream_options: Extra inputs are not permitted', ({ body }) => body.stream_options, thoughtful],
  [
    'openai:m',
    'This model is only supported in v1/responses.',
    ({ url }) => url !== '/v1/responses',
    response([said('Hm.')]),
  ],
  [
    'anthropic:m',
    'max_tokens: 128000 > 8192, which is the maximum',
    ({ body }) => body.max_tokens !== 8192,
    message('Hm.'),
  ],
])('%s, told "%s", asks in the other way from then on', async (model, message, isRefused, answer) => {
  const refusal = { status: 400, body: { error: { message } } };
  const options = { model, runs: 2, concurrency: 1, retries: 0 };
  const { requests, result } = await ask((request) => (isRefused(request) ? refusal : answer), options);
  expect([requests.length, result.missing]).toEqual([3, 0]);
});

test("a gateway that lacks Gemini's streaming route is asked without it", async () => {
  const answer = ({ url }) => (url.includes(':generateContent') ? candidate([{ text: 'Hm.' }]) : { status: 404 });
  expect((await ask(answer, { model: 'google:m' })).reply.text).toBe('Hm.');
});

test("a model that has only the Responses API goes there at once, and Azure's address is kept", async () => {
  const options = (url) => ({
    model: 'openai:gpt-5-pro',
    baseUrl: `${new URL(url).origin}/openai/v1/?api-version=preview`,
  });
  const { requests } = await ask(() => response([said('Hm.')]), options);
  expect(requests.map(({ url }) => url)).toEqual(['/openai/v1/responses?api-version=preview']);
});

test.each([200, 401, 500])('secrets that come back with a %i are stored nowhere', async (status) => {
  const secrets = ['key/one+secret', 'header-secret-2', 'path-secret-3', 'query-secret-4'];
  const echo = (request) => {
    const said = JSON.stringify([
      request.url,
      request.headers.authorization,
      request.headers['x-gate'],
      encodeURIComponent(secrets[0]),
    ]);
    return status === 200
      ? completion(said, 'stop', { reasoning: said })
      : { status, body: { error: { message: said } } };
  };
  const { out, requests, scores } = await ask(echo, (url) => ({
    baseUrl: `${new URL(url).origin}/${secrets[2]}/v1?key=${secrets[3]}`,
    headers: { 'X-Gate': ['Token $', '{GATE}'].join('') },
    variables: { COMPATIBLE_API_KEY: secrets[0], GATE: secrets[1] },
    retries: 0,
  }));
  expect(secrets.filter((secret) => JSON.stringify(requests).includes(secret))).toEqual(secrets);
  expect(everythingIn(out)).toContain('[hidden]');
  expect(everythingIn(out) + JSON.stringify(scores)).not.toMatch(/one(\+|%2B)secret|-secret-\d/);
});

test('a key that is an ordinary word leaves the reply alone', async () => {
  const { reply } = await ask(() => completion('There is none.'), { variables: { COMPATIBLE_API_KEY: 'none' } });
  expect(reply.text).toBe('There is none.');
});

test('a redirect is not followed', async () => {
  const other = await chatServer(() => thoughtful);
  const redirect = { status: 307, headers: { location: `${other.url}/chat/completions` } };
  const { sample } = await ask(() => redirect, { model: 'openai:m' });
  expect([other.requests, sample.reason]).toEqual([[], expect.stringContaining('redirects')]);
});

test('one --base-url never takes a key to the server of another provider', async () => {
  const [own, openai] = [await chatServer(() => thoughtful), await chatServer(() => thoughtful)];
  const { cli } = withSet();
  const env = { ...KEYS, OPENAI_BASE_URL: openai.url, ANTHROPIC_BASE_URL: openai.url };
  const run = (rest, variables = env) =>
    cli(`run set.jsonl --runs 1 --out run --base-url ${own.url} ${rest}`, variables);
  const refusals = await Promise.all([
    run('--model openai:a anthropic:b'),
    run('--model openai:a compatible:b --header x-key:hush-hush'),
    run('--model compatible:b openai:a', { OPENAI_BASE_URL: openai.url }),
  ]);
  expect(refusals).toMatchObject(
    [/one --base-url cannot serve/, /one --header cannot serve/, /Set OPENAI_API_KEY/].map((cause) => ({
      code: 2,
      stderr: expect.stringMatching(cause),
    })),
  );
  expect([...own.requests, ...openai.requests]).toEqual([]);
  await run('--model openai:a compatible:b');
  const keysAt = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect([keysAt(own), keysAt(openai)]).toEqual([[undefined, undefined], Array(2).fill('Bearer openai-key-1')]);
});

test('calls to another machine go through HTTP_PROXY', async () => {
  const { url, requests } = await chatServer(() => thoughtful);
  const proxy = createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(dial(new URL(url).port, '127.0.0.1'))
      .pipe(socket);
  });
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => proxy.close());
  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` };
  await withSet().cli('run set.jsonl --runs 1 --out run --model compatible:m --base-url http://model.invalid/v1', env);
  expect(requests.map(({ headers }) => headers.host)).toEqual(['model.invalid', 'model.invalid']);
});
