import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectedOf } from '../../src/core/logic/expected.js';
import { parseLog } from '../../src/harness/log.js';
import { promptfooAnswer, responseSchema } from '../../src/harness/promptfoo-response.js';
import { readSet } from '../../src/puzzles/sets/store.js';
import { verdictOn } from '../../src/scoring/output.js';
import { readResponses } from '../../src/scoring/responses.js';
import { MAIN, workspace } from '../support/cli.js';
import { fixture, fixtureRows } from '../support/fixtures.js';
import { scoresOf } from '../support/runs.js';
import { rightReply } from '../support/sample-set.js';

const SET = fixture('harness/set.jsonl');
const set = await readSet(SET);
const control = set.items.find(({ kind }) => kind === 'control');
const right = rightReply(control);

const logOf = (tool) => JSON.parse(readFileSync(fixture(`harness/${tool}.json`), 'utf8'));
const read = (log) =>
  readResponses(workspace().write('log', typeof log === 'string' ? log : JSON.stringify(log, null, 2)), set, parseLog, {
    subset: true,
  });
const samplesIn = async (log) => scoresOf((await read(log)).run).samples;
const verdicts = (samples, arm) =>
  samples
    .filter((sample) => sample.arm === arm)
    .map(({ item, outcome }) => `${item} ${outcome}`)
    .sort();

const own = fixtureRows('harness/own.jsonl').map(({ arm, case: id, reply }) => {
  const item = set.items.find((each) => each.id === id);
  return { arm, item: id, outcome: reply ? verdictOn(reply, item, expectedOf(item), {}).outcome : 'missing' };
});

describe('promptfoo', () => {
  const result = (response, more = {}) => ({ provider: { id: 'p' }, vars: { item: control.id }, response, ...more });
  const logWith = (results, providers = []) => ({ results: { results }, config: { providers } });

  test('a real log gives the verdicts of a run of our own, with an arm for each provider', async () => {
    const samples = await samplesIn(logOf('promptfoo'));
    expect(verdicts(samples, 'openai:one+system')).toEqual(verdicts(own, 'compatible:one+system'));
    expect(verdicts(samples, 'openai:other+system')).toEqual(verdicts(own, 'compatible:other+system'));
    expect(samples.map(({ outcome }) => outcome)).toEqual(expect.arrayContaining(['missing', 'truncated', 'solved']));
    expect(new Set(samples.map(({ run }) => run))).toEqual(new Set([1, 2, 3, 4]));
  });

  test('JSON Lines, written as calls end, give the same samples', async () => {
    const log = logOf('promptfoo');
    const lines = log.results.results.toReversed().map((each) => JSON.stringify(each));
    expect(await samplesIn(lines.join('\n'))).toEqual(await samplesIn(log));
  });

  test.each([
    ['solved', { output: right }, { error: 'an assertion failed', failureReason: 1 }],
    ['missing', { output: '' }, { error: 'timed out', failureReason: 2 }],
    ['missing', undefined, {}],
    ['missing', { output: '[output stripped]' }, {}],
    ['missing', { output: 'API error: 400', guardrails: { flaggedInput: true } }, {}],
    ['missing', { output: `Thinking: ${right}\n\nI give up.` }, {}],
    ['truncated', { output: null, finishReason: 'length' }, { error: 'No output' }],
    ['truncated', { output: right, raw: { candidates: [{ finishReason: 'MAX_TOKENS' }] } }, {}],
    [
      'no-answer',
      { output: `${right}Hm.`, raw: { candidates: [{ content: { parts: [{ text: right, thought: true }] } }] } },
      {},
    ],
    ['solved', { output: right, raw: 'an odd body', tokenUsage: {} }, {}],
  ])('%s: case %#', async (outcome, response, more) => {
    expect(await samplesIn(logWith([result(response, more)]))).toMatchObject([{ outcome }]);
  });

  const call = { name: 'write_schedule', arguments: '{"a":1}' };
  const answerIn = (response) => promptfooAnswer(responseSchema.parse(response), [control.prompt]);

  test.each([
    ['a message', { output: { content: 'Hm.', tool_calls: [{ id: 'c', type: 'function', function: call }] } }, 'Hm.'],
    ['a list of calls', { output: [{ id: 'c', type: 'function', function: call }] }, ''],
    ['a lone call', { output: call }, ''],
    [
      "Anthropic's blocks",
      { output: `Hm.\n\n${JSON.stringify({ type: 'tool_use', name: call.name, input: { a: 1 } })}` },
      'Hm.',
    ],
    ["Gemini's parts", { output: [{ text: 'Hm.' }, { functionCall: { name: call.name, args: { a: 1 } } }] }, 'Hm.'],
    ['a body of the Responses API', { output: 'mixed', raw: { output: [{ type: 'function_call', ...call }] } }, ''],
    ["an agent's metadata", { output: 'Hm.', metadata: { toolCalls: [{ name: call.name, input: { a: 1 } }] } }, 'Hm.'],
  ])('tool calls are kept from %s', async (_, response, text) => {
    const { reply } = answerIn(response);
    expect([reply.text.trim(), reply.toolCalls]).toEqual([text, [{ id: expect.stringMatching(/./), ...call }]]);
  });

  test.each([
    [
      { output: 'That is impossible.', isRefusal: true, guardrails: { flagged: true } },
      { reply: { finish: 'refusal' } },
    ],
    [
      { output: 'API error: 400 invalid_prompt', isRefusal: true },
      { kind: 'failure', blocked: {} },
    ],
    [
      { output: right, isRefusal: true, finishReason: 'content_filter' },
      { kind: 'failure', blocked: {} },
    ],
    [{ output: right, finishReason: 'repetition' }, { error: expect.stringContaining('repetition') }],
    [{ output: right, raw: JSON.stringify({ done: true, done_reason: 'length' }) }, { reply: { finish: 'length' } }],
    [{ output: right, tokenUsage: { prompt: 5, completion: 7, total: 105 } }, { reply: { usage: { output: 100 } } }],
    [{ output: { name: 'Ann', seat: 1 } }, { reply: { text: '{"name":"Ann","seat":1}', toolCalls: undefined } }],
  ])('ending %# is what a run of our own would store', async (response, answer) => {
    expect(answerIn(response)).toMatchObject(answer);
  });

  test('with showThinking off, "Thinking:" is the model\'s own word', async () => {
    const log = logWith(
      [result({ output: `Thinking: done.\n\n${right}` })],
      [{ id: 'p', config: { showThinking: false } }],
    );
    expect(await samplesIn(log)).toMatchObject([{ outcome: 'solved' }]);
  });

  test('two columns of one provider are two arms, not two runs', async () => {
    const log = logWith([0, 1].map((promptIdx) => result({ output: right }, { promptIdx })));
    expect(await samplesIn(log)).toMatchObject([
      { arm: 'p', run: 1 },
      { arm: 'p#2', run: 1 },
    ]);
  });

  test('a log of other tests is refused with the cure', async () => {
    await expect(read(logWith([result({ output: right }, { vars: { topic: 'x' } })]))).rejects.toThrow(
      'a var called "item"',
    );
  });
});

describe('Inspect', () => {
  const ARM = 'openai-api/local/one+system';

  test('a real log gives the verdicts of a run of our own, with epochs as runs', async () => {
    const log = logOf('inspect');
    const samples = await samplesIn(log);
    expect(verdicts(samples, ARM)).toEqual(verdicts(own, 'compatible:one+system'));
    expect(samples.map(({ run }) => run)).toEqual(log.samples.map(({ epoch }) => epoch));
    expect(samples.map(({ reason }) => reason)).toContain(
      "The call failed: BadRequestError('Error code: 400 - scripted failure')",
    );
    expect([...(await read(log)).run.calls()].some(({ reply }) => reply?.reasoning)).toBe(true);
  });

  const storedFrom = async (sample) => {
    const log = { eval: { model: 'm' }, samples: [{ id: control.id, epoch: 1, ...sample }] };
    return [...(await read(log)).run.calls()][0];
  };
  const output = (stop_reason, usage, content = right) => ({ choices: [{ message: { content }, stop_reason }], usage });
  const tokens = { input_tokens: 5, output_tokens: 7 };

  test.each([
    [output('model_length', undefined, 'Error: too long'), { error: expect.stringContaining('does not fit') }],
    [output('model_length', tokens), { reply: { finish: 'length' } }],
    [output('unknown', tokens), { error: expect.stringContaining('unknown') }],
    [output('stop', tokens, [{ type: 'text', text: 'No.', refusal: true }]), { reply: { finish: 'refusal' } }],
    [
      output('stop', { ...tokens, input_tokens_cache_read: 3, total_tokens: 15 }),
      { reply: { usage: { input: 8, output: 7 } } },
    ],
    [
      output('stop', { ...tokens, input_tokens_cache_read: 3, total_tokens: 12 }),
      { reply: { usage: { input: 5, output: 7 } } },
    ],
  ])('ending %# is what a run of our own would store', async (output, stored) => {
    expect(await storedFrom({ output })).toMatchObject(stored);
  });

  test('tool calls are kept from every step, and a prompt that was cut is missing', async () => {
    const step = { content: '', tool_calls: [{ id: 'c', function: 'write_schedule', arguments: { a: 1 } }] };
    const toolCalls = [{ id: 'c', name: 'write_schedule', arguments: '{"a":1}' }];
    expect((await storedFrom({ messages: [step], output: output('stop') })).reply).toMatchObject({
      text: right,
      toolCalls,
    });
    expect((await storedFrom({ output: { choices: [{ message: step }] } })).reply).toMatchObject({ toolCalls });
    const messages = [{ source: 'input', content: 'word '.repeat(5000) }];
    expect((await storedFrom({ messages, output: output('stop', { ...tokens, input_tokens: 2048 }) })).error).toMatch(
      'cut',
    );
  });

  test('bare NaN and Infinity are read, and a reply keeps those words', async () => {
    const text = 'a \\" NaN, "-Infinity" \\';
    const samples = [{ id: control.id, epoch: 1, output: { completion: text }, scores: '@' }];
    const log = JSON.stringify({ eval: { model: 'm' }, samples }).replace('"@"', '[NaN, -Infinity, Infinity]');
    expect([...(await read(log)).run.calls()]).toMatchObject([{ reply: { text } }]);
  });

  test('what a stopped evaluation never reached is missing', async () => {
    const log = logOf('inspect');
    const samples = await samplesIn({ ...log, samples: log.samples.slice(0, 5) });
    expect(samples).toHaveLength(16);
    expect(samples.slice(5).map(({ outcome }) => outcome)).toEqual(Array(11).fill('missing'));
  });

  test('a log without samples, and a binary one, are refused with the cure', async () => {
    await expect(read({ ...logOf('inspect'), samples: undefined })).rejects.toThrow('--no-log-samples');
    const binary = workspace().write('a.eval', 'PK\x03\x04');
    await expect(readResponses(binary, set, parseLog)).rejects.toThrow(`inspect log dump ${binary}`);
  });
});

test('score reads a log, keeps it as a run, and exits with 3 for its failed calls', async () => {
  const { trapset } = workspace();
  const scored = await trapset('score', SET, '--responses', fixture('harness/inspect.json'), '--out', 'run', '--json');
  expect(scored.code).toBe(3);
  expect((await trapset('score', 'run', '--json')).json().results).toEqual(scored.json().results);
});

test.skipIf(process.platform === 'win32')('responses may come down a pipe, which can be read only once', () => {
  const row = JSON.stringify({ item: control.id, response: right });
  const command = 'printf %s "$0" | "$1" "$2" score "$3" --responses /dev/stdin --subset --json';
  const printed = execFileSync('sh', ['-c', command, row, process.execPath, MAIN, SET], { stdio: 'pipe' });
  expect(JSON.parse(printed.toString()).samples).toMatchObject([{ outcome: 'solved' }]);
});
