import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, vi } from 'vitest';
import { runSet, writeSet } from '../../src/index.js';
import { openRun } from '../../src/runs/store.js';
import { chatServer } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

export const set = sampleSet(1);
export const single = { ...set, items: set.items.slice(0, 1) };
export const atOnce = { 'retry-after': '0' };

export const KEYS = {
  OPENAI_API_KEY: 'openai-key-1',
  ANTHROPIC_API_KEY: 'anthropic-key-1',
  GEMINI_API_KEY: 'gemini-key-1',
  OPENROUTER_API_KEY: 'openrouter-key-1',
  OLLAMA_API_KEY: '',
  COMPATIBLE_API_KEY: '',
};

export function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

afterEach(() => vi.unstubAllEnvs());

/** One run against a scripted server, by default of one call. A function in `options` is given the server's URL. */
export async function ask(answer, options = {}) {
  const { url, requests } = await chatServer(answer);
  const { set = single, variables, ...rest } = typeof options === 'function' ? options(url) : options;
  setVariables({ ...KEYS, ...variables });
  const out = workspace().path('run');
  const scores = await runSet(set, { model: 'compatible:a/b:c', baseUrl: url, out, runs: 1, ...rest });
  const calls = [...(await openRun(out)).calls()];
  const [[sample], [result]] = [scores.samples, scores.results];
  return { url, out, requests, scores, sample, result, calls, reply: calls[0]?.reply };
}

/** A workspace that holds `set.jsonl`, and a way to give it a command line. */
export function withSet(which = set) {
  const space = workspace();
  writeSet(space.path('set.jsonl'), which);
  const begin = (line, env) => space.start(line.split(' '), env);
  return { ...space, begin, cli: (line, env) => space.call(line.split(' '), env) };
}

export function everythingIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return files.map((file) => (statSync(file).isFile() ? readFileSync(file, 'utf8') : '')).join('\n');
}

export const message = (text, stop_reason = 'end_turn', blocks = []) => ({
  body: {
    type: 'message',
    model: 'scripted-1',
    content: [...blocks, { type: 'text', text }],
    stop_reason,
    usage: { input_tokens: 10, cache_read_input_tokens: 1, cache_creation_input_tokens: null, output_tokens: 7 },
  },
});

export const candidate = (parts, finishReason = 'STOP') => ({
  body: {
    modelVersion: 'scripted-1',
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 3, thoughtsTokenCount: 4 },
  },
});
