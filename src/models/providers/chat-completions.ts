import { z } from 'zod';
import { isObject } from '../../io/shape.js';
import type { Settings } from '../arm.js';
import { usageFrom } from '../cost.js';
import { endingOf } from '../endings.js';
import { type Message, type Outputs, partsOf, type ToolCall, toolCallOf } from '../model.js';
import { enforceable, listed, type SchemaRules } from '../schema.js';
import {
  append,
  bearer,
  checkedTool,
  count,
  extra,
  type Fields,
  listAt,
  nativeIn,
  objectAt,
  type Protocol,
  type Received,
  word,
} from './protocol.js';
import { ANTHROPIC_SCHEMAS, COMPATIBLE_SCHEMAS, GEMINI_SCHEMAS, OPENAI_SCHEMAS } from './schema-rules.js';

const NAME = 'chat-completions';

const textPart = z.looseObject({ type: z.string(), text: word });
const parts = z.array(textPart.extend({ thinking: extra(z.union([z.string(), z.array(textPart)])) }));
const invocation = z.object({ name: word, arguments: z.unknown().optional() });

const messageSchema = z.object({
  content: z.union([z.string(), parts]).nullish(),
  refusal: word,
  reasoning: word,
  reasoning_content: word,
  reasoning_details: extra(z.array(z.unknown())),
  // Gemini's own compatible route puts its signature in `extra_content`.
  tool_calls: z
    .array(z.object({ id: word, function: extra(invocation), extra_content: z.unknown().optional() }))
    .nullish(),
  function_call: extra(invocation),
});

const bodySchema = z.object({
  model: word,
  choices: extra(z.array(z.object({ message: messageSchema, finish_reason: word, native_finish_reason: word }))),
  usage: extra(z.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count })),
});

/** OpenAI's chat completions, which most other servers speak too. They differ in their settings and their schemas. */
function dialect(
  fieldsFor: (settings: Settings, outputs: Outputs) => Fields,
  rulesFor: (model: string) => SchemaRules,
): Protocol {
  return {
    suffix: /\/chat\/completions$/,
    path: () => '/chat/completions',
    headers: bearer,
    request: (model, messages, settings, { tools, schema }) => ({
      model,
      messages: messages.flatMap(messagesOf),
      temperature: settings.temperature,
      ...fieldsFor(settings, { tools, schema }),
      tools: tools?.map((tool) => ({ type: 'function', function: checkedTool(tool) })),
      response_format: schema && {
        type: 'json_schema',
        json_schema: { name: 'answer', strict: true, schema: enforceable(schema, rulesFor(model)) },
      },
    }),
    messageFields: ['messages'],
    streaming: (streamed) => (streamed ? { stream: true, stream_options: { include_usage: true } } : {}),
    gather,
    reply,
  };
}

function messagesOf(message: Message): unknown[] {
  const { role, content } = message;
  const results = partsOf(message, 'tool-result').map(({ id, text }) => ({
    role: 'tool',
    tool_call_id: id,
    content: text,
  }));
  if (results.length > 0) return [...results, ...partsOf(message, 'text').map(({ text }) => ({ role, content: text }))];
  const calls = partsOf(message, 'tool-call').map(wireCall);
  return nativeIn(message, NAME) ?? [{ role, content, tool_calls: calls.length > 0 ? calls : undefined }];
}

function wireCall({ id, name, arguments: text }: ToolCall) {
  return { id, type: 'function', function: { name, arguments: text } };
}

function gather(body: Fields, { choices, model, usage }: Fields): boolean {
  append(body, { model: model ?? null, usage: usage ?? null });
  const first = listed(choices).find(({ index }) => !index);
  if (!first) return false;
  body.choices ??= [{}];
  const [choice = {}] = listAt(body, 'choices');
  const { delta, message: _, ...rest } = first;
  append(choice, rest);
  const message = objectAt(choice, 'message');
  const { tool_calls, function_call, reasoning_details, content, ...texts } = isObject(delta) ? delta : {};
  append(message, texts, ['refusal', 'reasoning', 'reasoning_content']);
  gatherContent(message, content);
  if (function_call) append(objectAt(message, 'function_call'), function_call, ['arguments']);
  for (const { function: invoked, ...piece } of listed(tool_calls)) {
    const call = wholeFor(piece, listAt(message, 'tool_calls'));
    append(call, piece);
    append(objectAt(call, 'function'), invoked, ['arguments']);
  }
  for (const piece of listed(reasoning_details)) {
    const details = listAt(message, 'reasoning_details');
    // A signature covers a whole thought, so its pieces are joined. Encrypted ones come whole.
    if (piece.type === 'reasoning.encrypted') details.push(piece);
    else append(wholeFor(piece, details), piece, ['text', 'summary']);
  }
  return Boolean(choice.finish_reason);
}

/** Mistral streams its thinking as a list of parts, and then its answer as text. */
function gatherContent(message: Fields, content: unknown): void {
  const asParts = (value: unknown) =>
    typeof value === 'string' && value ? [{ type: 'text', text: value }] : listed(value);
  if (Array.isArray(message.content)) message.content.push(...asParts(content));
  else if (Array.isArray(content)) message.content = [...asParts(message.content), ...content];
  else if (typeof content === 'string') append(message, { content }, ['content']);
}

/** What a streamed piece continues. Some servers give every call the same index, or none, and only the ids differ. */
function wholeFor(piece: Fields, wholes: Fields[]): Fields {
  const agrees = (whole: Fields, field: string) => !piece[field] || !whole[field] || piece[field] === whole[field];
  const found = wholes.findLast(
    (whole) => (piece.index ?? whole.index) === whole.index && agrees(whole, 'id') && agrees(whole, 'type'),
  );
  if (found) return found;
  const whole = {};
  wholes.push(whole);
  return whole;
}

function reply(body: unknown): Received {
  const { model, choices, usage: used } = bodySchema.safeParse(body).data ?? {};
  const usage = usageFrom(used?.prompt_tokens, used?.completion_tokens, used?.total_tokens);
  if (!choices?.[0]) return { usage };
  const { message, finish_reason, native_finish_reason } = choices[0];
  const { content, refusal, tool_calls, function_call, ...thoughts } = message;
  const given = tool_calls?.length ? tool_calls : function_call ? [{ function: function_call }] : [];
  const toolCalls = given.map((call) => toolCallOf({ ...call, ...call.function }));
  const wireCalls = toolCalls.map((call, index) => ({ ...given[index], ...wireCall(call) }));
  const returned = { role: 'assistant', content: content ?? '', ...thoughts, tool_calls: given[0] && wireCalls };
  const inParts = Array.isArray(content) ? content.map(({ thinking }) => textOf(thinking)).join('') : '';
  return {
    text: textOf(content) || refusal || '',
    reasoning: thoughts.reasoning_content || thoughts.reasoning || inParts || undefined,
    toolCalls,
    native: { protocol: NAME, content: [returned] },
    finish: refusal ? 'refusal' : undefined,
    // OpenRouter can call a reply finished that the service behind it did not.
    finishReason: ['stop', 'unknown'].includes(endingOf(native_finish_reason)) ? finish_reason : native_finish_reason,
    usage,
    served: model,
  };
}

function textOf(content: string | z.infer<typeof textPart>[] | null | undefined): string {
  return Array.isArray(content)
    ? content.map(({ type, text }) => (type === 'text' ? text : '')).join('')
    : (content ?? '');
}

export const compatible = dialect(
  ({ maxTokens, reasoningEffort }) => ({ max_tokens: maxTokens, reasoning_effort: reasoningEffort }),
  () => COMPATIBLE_SCHEMAS,
);

/** OpenAI's reasoning models refuse `max_tokens`. */
export const openai = dialect(
  ({ maxTokens, reasoningEffort }) => ({ max_completion_tokens: maxTokens, reasoning_effort: reasoningEffort }),
  () => OPENAI_SCHEMAS,
);

const ROUTED = new Map(
  Object.entries({ openai: OPENAI_SCHEMAS, anthropic: ANTHROPIC_SCHEMAS, google: GEMINI_SCHEMAS }),
);

/** Unless told not to, OpenRouter may cut the middle out of a prompt, or pick a host that ignores tools or a schema. */
export const openrouter = dialect(
  ({ maxTokens, reasoningEffort }, { tools, schema }) => ({
    max_tokens: maxTokens,
    reasoning: reasoningEffort && { effort: reasoningEffort },
    plugins: [{ id: 'context-compression', enabled: false }],
    transforms: [],
    provider: tools || schema ? { require_parameters: true } : undefined,
  }),
  (model) => ROUTED.get(model.replace(/\/.*/, '')) ?? COMPATIBLE_SCHEMAS,
);
