import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { sum } from '../../core/lists.js';
import { quoted } from '../../core/text.js';
import { isObject } from '../../io/shape.js';
import { type Message, partsOf, type Tool, toolCallOf } from '../model.js';
import { enforceable, propertiesOf } from '../schema.js';
import {
  append,
  argumentsOf,
  checkedTool,
  count,
  extra,
  listAt,
  nativeIn,
  objectAt,
  type Protocol,
  thinkingBudget,
  withSystemApart,
  word,
} from './protocol.js';
import { ANTHROPIC_SCHEMAS } from './schema-rules.js';

const NAME = 'anthropic';

/** The service insists on a cap, so each model gets the most that it allows. These also think to a token budget. */
const OLDER_MODELS: [name: RegExp, maxTokens: number][] = [
  [/claude-3-(?:haiku|sonnet|opus)/, 4096],
  [/claude-3[-.]5/, 8192],
  [/claude-opus-4(?:[-.][01])?(?![-.]?\d{1,2}\b)/, 32_000],
  [/claude-3[-.]7|claude-\w+-4(?:[-.][05])?(?![-.]?\d{1,2}\b)/, 64_000],
];
const MAX_TOKENS = 128_000;
const LEAST_BUDGET = 1024;

const blockSchema = z.looseObject({
  type: z.string(),
  text: word,
  thinking: word,
  id: word,
  name: word,
  partial_json: word,
});

const bodySchema = z.object({
  model: word,
  content: extra(z.array(blockSchema)),
  stop_reason: word,
  usage: extra(
    z.object({
      input_tokens: count,
      output_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
    }),
  ),
});

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  suffix: /\/messages$/,
  version: '/v1',
  path: () => '/messages',
  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key ? { 'x-api-key': key } : {}) }),
  request(model, messages, settings, { tools, schema }) {
    const { system, turns } = withSystemApart(messages);
    const olderCap = OLDER_MODELS.find(([name]) => name.test(model))?.[1];
    const { temperature, maxTokens = olderCap ?? MAX_TOKENS, reasoningEffort } = settings;
    const effort = olderCap || reasoningEffort === 'none' ? undefined : reasoningEffort;
    const format = schema && { type: 'json_schema', schema: enforceable(schema, ANTHROPIC_SCHEMAS) };
    return {
      model,
      system,
      messages: turns.map((turn) => ({ role: turn.role, content: contentOf(turn) })),
      max_tokens: maxTokens,
      temperature,
      thinking: effort ? { type: 'adaptive' } : reasoningEffort && budgeted(model, reasoningEffort, maxTokens),
      output_config: effort || format ? { effort, format } : undefined,
      tools: tools?.map(toolOf),
    };
  },
  messageFields: ['system', 'messages'],
  streaming: (streamed) => (streamed ? { stream: true } : {}),
  gather(body, { type, message, index, content_block, delta, usage }) {
    const blocks = listAt(body, 'content');
    if (type === 'message_start') append(body, message);
    if (type === 'content_block_start' && isObject(content_block)) blocks[Number(index)] = content_block;
    if (type === 'content_block_delta' && isObject(delta)) {
      const { type: _, ...piece } = delta;
      append(blocks[Number(index)] ?? {}, piece, ['text', 'thinking', 'signature', 'partial_json']);
    }
    if (type === 'message_delta') {
      append(body, delta);
      append(objectAt(body, 'usage'), usage);
    }
    return type === 'message_stop' && Boolean(body.stop_reason);
  },
  reply(body) {
    const { model, content, stop_reason, usage } = bodySchema.safeParse(body).data ?? {};
    const cached = sum([usage?.cache_creation_input_tokens ?? 0, usage?.cache_read_input_tokens ?? 0]);
    const calls = content?.filter(({ type }) => type === 'tool_use');
    return {
      text: content?.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
      reasoning: content?.flatMap((block) => block.thinking || []).join('\n\n') || undefined,
      toolCalls: calls?.map((call) => toolCallOf({ ...call, arguments: call.partial_json || call.input })),
      native: content && { protocol: NAME, content: content.flatMap(returnable) },
      finishReason: stop_reason,
      usage: usage && { input: (usage.input_tokens ?? 0) + cached, output: usage.output_tokens },
      served: model,
    };
  },
};

/** The budget counts towards the cap, so a low cap keeps a quarter for the answer. */
function budgeted(model: string, effort: string, maxTokens: number) {
  const budget = thinkingBudget(model, effort);
  if (budget === 0) return { type: 'disabled' };
  if (maxTokens <= LEAST_BUDGET) {
    throw new InputError(`${model} thinks for at least ${LEAST_BUDGET} tokens. Raise --max-tokens above that.`);
  }
  return { type: 'enabled', budget_tokens: Math.max(LEAST_BUDGET, Math.min(budget, Math.floor(maxTokens * 0.75))) };
}

function toolOf(tool: Tool) {
  const { name, description, parameters } = checkedTool(tool);
  const odd = Object.keys(propertiesOf(parameters)).find((each) => !/^[\w.-]{1,64}$/.test(each));
  if (odd === undefined) return { name, description, input_schema: parameters };
  const allowed = 'Anthropic takes up to 64 letters, digits, "_", "." or "-".';
  throw new InputError(`the tool ${quoted(name)} cannot have a parameter called ${quoted(odd)}. ${allowed}`);
}

function contentOf(message: Message) {
  if (!message.parts) return message.content;
  const results = partsOf(message, 'tool-result');
  const calls = partsOf(message, 'tool-call');
  return (
    nativeIn(message, NAME) ?? [
      ...results.map(({ id, text, isError }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content: text,
        is_error: isError,
      })),
      ...partsOf(message, 'text').map(({ text }) => ({ type: 'text', text })),
      ...calls.map((call) => ({ type: 'tool_use', id: call.id, name: call.name, input: argumentsOf(call) })),
    ]
  );
}

/** The service sends empty text blocks, and refuses to take them back. */
function returnable({ partial_json, ...block }: z.infer<typeof blockSchema>) {
  if (block.type === 'text' && !block.text?.trim()) return [];
  return [partial_json ? { ...block, input: argumentsOf({ arguments: partial_json }) } : block];
}
