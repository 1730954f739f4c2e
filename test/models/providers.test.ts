import { createServer } from 'node:http';
import { connect as dial } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/models/connect.js';
import { ollamaAddress } from '../../src/models/providers/ollama.js';
import { ask, candidate, everythingIn, KEYS, message, set, setVariables, withSet } from '../runs/support.js';
import { chatServer, completion } from '../support/chat-server.js';
import { rightReply } from '../support/sample-set.js';

const [trap] = set.items;
const user = { role: 'user', content: trap.prompt };
const prompt = { name: 'mine', text: 'Be careful.' };
const chat = { model: 'm', messages: [{ role: 'system', content: prompt.text }, user], temperature: 0 };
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
    { ...chat, max_tokens: 9, reasoning: { effort: 'low' } },
  ],
  ollama: [
    completion('<think>Why?</think>\n\nHm.'),
    '/v1/chat/completions',
    {},
    { ...chat, max_tokens: 9, reasoning_effort: 'low' },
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
      ...chat,
      system: prompt.text,
      messages: [user],
      max_tokens: 9,
      thinking: { type: 'adaptive' },
      output_config: { effort: 'low' },
    },
  ],
  google: [
    candidate([{ text: 'Why?', thought: true }, { text: 'Hm' }, { text: '.' }]),
    '/v1/models/m:generateContent',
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
    const { messages, system, contents, systemInstruction, ...fields } = body;
    expect(reply).toMatchObject({ text: 'Hm.', reasoning: 'Why?', finish: 'stop', served: 'scripted-1' });
    expect([reply.usage, reply.sent]).toEqual([
      { input: 11, output: 7 },
      { url: new URL(path, url).href, ...fields },
    ]);
    expect([reply.finishReason, calls[0].latencyMs]).toEqual([
      expect.stringMatching(/stop|end_turn/i),
      expect.any(Number),
    ]);
  },
);

test.each(Object.keys(PROVIDERS))('%s: is sent no temperature and no small cap unasked', async (name) => {
  const { requests } = await ask(() => PROVIDERS[name][0], { model: `${name}:m` });
  const { model, messages, contents, ...settings } = requests[0].body;
  expect(settings).toEqual({ anthropic: { max_tokens: 32000 }, google: { generationConfig: {} } }[name] ?? {});
});

test.each([
  ['openai', 'OPENAI_BASE_URL', (url) => `${url}/`, '/v1/chat/completions'],
  ['openrouter', 'OPENROUTER_BASE_URL', (url) => `${url}/chat/completions`, '/v1/chat/completions'],
  ['anthropic', 'ANTHROPIC_BASE_URL', (url) => new URL(url).origin, '/v1/messages'],
  ['google', 'GOOGLE_GEMINI_BASE_URL', (url) => new URL(url).origin, '/v1beta/models/m:generateContent'],
  ['ollama', 'OLLAMA_HOST', (url) => new URL(url).host, '/v1/chat/completions'],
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
  ['anthropic', message(right, 'refusal'), 'no-answer', 'refused'],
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
  [40, 7, [expect.stringMatching(/1 reply counted far too few.*OLLAMA_CONTEXT_LENGTH/)]],
  [900, 3196, [expect.stringMatching(/1 reply filled a context of 4096.*OLLAMA_CONTEXT_LENGTH/)]],
  [900, 300, []],
])('Ollama with %i tokens in and %i out', async (prompt_tokens, completion_tokens, cautions) => {
  const body = { ...thoughtful.body, usage: { prompt_tokens, completion_tokens } };
  const { scores } = await ask(() => ({ body }), { model: 'ollama:m' });
  expect(scores.warnings.filter((warning) => warning.includes('Ollama'))).toEqual(cautions);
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
