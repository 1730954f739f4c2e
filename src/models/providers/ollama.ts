import { promptTokens } from '../cost.js';
import type { Message, Reply } from '../model.js';
import { compatible } from './chat-completions.js';
import type { Protocol } from './protocol.js';

const PORT = 11434;
/** The usual sizes of the context, from 2k to 256k. */
const WINDOWS = Array.from({ length: 8 }, (_, doublings) => 2048 * 2 ** doublings);
const SLACK_TOKENS = 4;
const CURE = 'Restart Ollama with a larger OLLAMA_CONTEXT_LENGTH, and run again into a new --out.';

/** Ollama cuts what does not fit its context and still answers 200, so only the token counts can show it. */
export const ollama: Protocol = {
  ...compatible,
  version: '/v1',
  reply(body, messages) {
    const reply = compatible.reply(body, messages);
    return { ...reply, caution: cautionOn(reply, messages) };
  },
};

function cautionOn({ usage }: Reply, messages: Message[]): string | undefined {
  const { input, output = 0 } = usage ?? {};
  if (!input) return undefined;
  if (input < promptTokens(messages) / 2)
    return `counted far too few prompt tokens, so the prompt was probably cut. ${CURE}`;
  const full = WINDOWS.find((size) => [input, input + output].some((used) => Math.abs(used - size) <= SLACK_TOKENS));
  return full ? `filled a context of ${full} tokens, so the prompt or the reply was probably cut. ${CURE}` : undefined;
}

/** OLLAMA_HOST may lack its scheme, its host or its port, and 0.0.0.0 is where the server listens. */
export function ollamaAddress(host: string): string {
  const [, name, port = `:${PORT}`, path = ''] = /^(\[.*\]|[^:/]*)(:\d+)?(\/.*)?$/.exec(host) ?? [];
  const address = name === undefined ? host : `http://${name || '127.0.0.1'}${port}${path}`;
  return address.replace('//0.0.0.0', '//127.0.0.1');
}
