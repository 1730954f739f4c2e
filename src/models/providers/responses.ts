import { z } from 'zod';
import { isObject } from '../../io/shape.js';
import { usageFrom } from '../cost.js';
import { type Message, partsOf, toolCallOf } from '../model.js';
import { enforceable } from '../schema.js';
import { append, bearer, checkedTool, count, extra, listAt, nativeIn, type Protocol, word } from './protocol.js';
import { OPENAI_SCHEMAS } from './schema-rules.js';

const NAME = 'responses';
const LAST_EVENTS = ['response.completed', 'response.incomplete', 'response.failed'];

const parts = extra(z.array(z.looseObject({ text: word, refusal: word })));
const itemSchema = z.looseObject({ type: word, content: parts, summary: parts, call_id: word, name: word });

const bodySchema = z.object({
  model: word,
  status: word,
  max_output_tokens: count,
  incomplete_details: extra(z.object({ reason: word })),
  output: extra(z.array(itemSchema)),
  /** Ours: the text of a stream so far, by which one that breaks is billed. */
  streamed: word,
  usage: extra(z.object({ input_tokens: count, output_tokens: count, total_tokens: count })),
});

/** OpenAI's Responses API. The service is told to store nothing, so reasoning travels with the conversation, encrypted. */
export const responses: Protocol = {
  suffix: /\/(?:responses|chat\/completions)$/,
  path: () => '/responses',
  headers: bearer,
  request: (model, messages, { temperature, maxTokens, reasoningEffort }, { tools, schema }) => ({
    model,
    input: messages.flatMap(itemsOf),
    temperature,
    max_output_tokens: maxTokens,
    reasoning: reasoningEffort && { effort: reasoningEffort },
    store: false,
    include: tools && ['reasoning.encrypted_content'],
    // Here alone a tool is strict by default, which would make its optional parameters required.
    tools: tools?.map((tool) => ({ type: 'function', ...checkedTool(tool), strict: false })),
    text: schema && {
      format: { type: 'json_schema', name: 'answer', strict: true, schema: enforceable(schema, OPENAI_SCHEMAS) },
    },
  }),
  messageFields: ['input'],
  streaming: (streamed) => (streamed ? { stream: true } : {}),
  gather(body, { type, delta, item, response }) {
    if (typeof delta === 'string') append(body, { streamed: delta }, ['streamed']);
    if (type === 'response.output_item.done' && isObject(item)) listAt(body, 'output').push(item);
    if (!LAST_EVENTS.includes(String(type)) || !isObject(response)) return false;
    const output = listAt(response, 'output').length > 0 ? response.output : listAt(body, 'output');
    Object.assign(body, response, { output, streamed: undefined });
    return true;
  },
  reply(body) {
    const response = bodySchema.safeParse(body).data ?? {};
    const { model, status, incomplete_details, max_output_tokens, output, streamed, usage } = response;
    // Ollama calls a reply completed though it met its cap.
    const isCapped = status === 'completed' && Boolean(max_output_tokens) && usage?.output_tokens === max_output_tokens;
    const items = (wanted: string) => output?.filter(({ type }) => type === wanted) ?? [];
    const messages = items('message').map(({ content = [] }) => content);
    const texts = messages.map((content) => content.map(({ text, refusal }) => text ?? refusal).join(''));
    const thoughts = items('reasoning').flatMap(({ content = [], summary = [] }) => [...content, ...summary]);
    return {
      text: streamed ?? (output && texts.join('\n\n')),
      reasoning: thoughts.map(({ text }) => text).join('\n\n') || undefined,
      toolCalls: items('function_call').map((call) => toolCallOf({ ...call, id: call.call_id })),
      native: output && { protocol: NAME, content: output },
      finish: messages.flat().some(({ refusal }) => refusal) ? 'refusal' : undefined,
      finishReason: incomplete_details?.reason ?? status,
      ending: isCapped ? 'length' : undefined,
      usage: usageFrom(usage?.input_tokens, usage?.output_tokens, usage?.total_tokens),
      served: model,
    };
  },
};

function itemsOf(message: Message): unknown[] {
  const { role, content, parts } = message;
  if (!parts) return [{ role, content }];
  const results = partsOf(message, 'tool-result');
  const calls = partsOf(message, 'tool-call');
  return (
    nativeIn(message, NAME) ?? [
      ...results.map(({ id, text }) => ({ type: 'function_call_output', call_id: id, output: text })),
      ...partsOf(message, 'text').map(({ text }) => ({ role, content: text })),
      ...calls.map((call) => ({ type: 'function_call', call_id: call.id, name: call.name, arguments: call.arguments })),
    ]
  );
}
