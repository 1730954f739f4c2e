import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/text.js';
import { isObject } from '../../io/shape.js';
import { usageFrom } from '../cost.js';
import { type Message, partsOf, type Tool, toolCallOf } from '../model.js';
import { enforceable, listed, named, spelledOut } from '../schema.js';
import {
  append,
  argumentsOf,
  bearer,
  checkedTool,
  count,
  extra,
  type Fields,
  listAt,
  objectAt,
  type Protocol,
  word,
} from './protocol.js';
import { GRAMMAR_SCHEMAS } from './schema-rules.js';

const PORT = 11434;
const LEAST_CONTEXT = 8192;
/** The least room for a reply that has no cap. */
const REPLY_TOKENS = 16_384;
/** Few texts take more tokens than this allows for, in any script. */
const BYTES_A_TOKEN = 2;

const FIELDS = ['options', 'format', 'think', 'tools', 'keep_alive', 'logprobs', 'top_logprobs'];
/** Chat completions have these at the top level, where Ollama would pass over them. */
const OPTIONS = ['temperature', 'top_p', 'top_k', 'min_p', 'seed', 'stop', 'frequency_penalty', 'presence_penalty'];

const callSchema = z.object({ id: word, function: z.object({ name: word, arguments: z.unknown().optional() }) });

const bodySchema = z.object({
  model: word,
  message: extra(z.object({ content: word, thinking: word, tool_calls: z.array(callSchema).nullish() })),
  done: extra(z.boolean()),
  done_reason: word,
  prompt_eval_count: count,
  eval_count: count,
});

/** Ollama's own route. Its /v1 route cannot size the context or forbid cutting it, and resets the temperature to 1. */
export const ollama: Protocol = {
  suffix: /\/(?:v1(?:\/chat\/completions)?|api(?:\/chat)?)$/,
  path: () => '/api/chat',
  headers: bearer,
  request(model, messages, { temperature, maxTokens, reasoningEffort }, { tools, schema }) {
    if (tools && schema) throw new InputError('Ollama cannot call tools while it is held to a schema.');
    if (schema && /[:-]cloud$/.test(model)) throw new InputError("Ollama's cloud does not enforce a schema.");
    const prompt = { messages: messages.flatMap(messagesOf), tools: tools?.map(toolOf) };
    return {
      model,
      ...prompt,
      format: schema && enforceable(schema, GRAMMAR_SCHEMAS),
      think: reasoningEffort === 'none' ? false : reasoningEffort,
      truncate: false,
      shift: false,
      options: { temperature, num_predict: maxTokens, num_ctx: contextFor(prompt, maxTokens) },
    };
  },
  messageFields: ['messages'],
  placed(fields) {
    const entries = Object.entries(fields);
    const stray = entries.find(([name]) => !FIELDS.includes(name) && !OPTIONS.includes(name))?.[0];
    if (stray) throw new InputError(`Ollama takes no ${quoted(stray)} in the body. Its settings go under "options".`);
    const among = (names: string[]) => Object.fromEntries(entries.filter(([name]) => names.includes(name)));
    return { ...among(FIELDS), options: { ...among(OPTIONS), ...named(fields.options) } };
  },
  streaming: (stream) => ({ stream }),
  gather(body, { message, ...rest }) {
    append(body, rest);
    const { tool_calls, ...texts } = isObject(message) ? message : {};
    append(objectAt(body, 'message'), texts, ['content', 'thinking']);
    listAt(objectAt(body, 'message'), 'tool_calls').push(...listed(tool_calls));
    return rest.done === true;
  },
  reply(body) {
    const { model, message, done, done_reason, prompt_eval_count, eval_count } = bodySchema.safeParse(body).data ?? {};
    return {
      text: message && (message.content ?? ''),
      reasoning: message?.thinking || undefined,
      toolCalls: message?.tool_calls?.map((call) => toolCallOf({ id: call.id, ...call.function })),
      finishReason: done === false ? 'not done' : done_reason,
      ending: done === false ? 'broken' : undefined,
      usage: usageFrom(prompt_eval_count, eval_count),
      served: model,
    };
  },
  contextOf: ({ options }) => count.parse(named(options).num_ctx),
};

/** A power of two, since Ollama loads the model again whenever this changes. It lowers one that the model cannot take. */
function contextFor(prompt: Fields, replyTokens = REPLY_TOKENS): number {
  const tokens = Buffer.byteLength(JSON.stringify(prompt)) / BYTES_A_TOKEN + replyTokens;
  return Math.max(LEAST_CONTEXT, 2 ** Math.ceil(Math.log2(tokens)));
}

function toolOf(tool: Tool) {
  const { name, description, parameters } = checkedTool(tool);
  return { type: 'function', function: { name, description, parameters: spelledOut(parameters) } };
}

function messagesOf(message: Message): Fields[] {
  const { role, content } = message;
  const results = partsOf(message, 'tool-result');
  if (results.length > 0) {
    return [
      ...results.map(({ id, name, text }) => ({ role: 'tool', tool_call_id: id, tool_name: name, content: text })),
      ...partsOf(message, 'text').map(({ text }) => ({ role, content: text })),
    ];
  }
  const calls = partsOf(message, 'tool-call').map((call, index) => ({
    id: call.id,
    function: { index, name: call.name, arguments: argumentsOf(call) },
  }));
  return [{ role, content, thinking: partsOf(message, 'reasoning')[0]?.text, tool_calls: calls[0] && calls }];
}

/** OLLAMA_HOST may lack its scheme, its host or its port, and 0.0.0.0 is where the server listens. */
export function ollamaAddress(host: string): string {
  const [, name, port = `:${PORT}`, path = ''] = /^(\[.*\]|[^:/]*)(:\d+)?(\/.*)?$/.exec(host) ?? [];
  const address = name === undefined ? host : `http://${name || '127.0.0.1'}${port}${path}`;
  return address.replace('//0.0.0.0', '//127.0.0.1');
}
