import { z } from 'zod';
import { sum } from '../../core/lists.js';
import { count, type Endings, ended, extra, noReply, type Protocol, withSystemApart, word } from './protocol.js';

/** The service insists on a cap. This one leaves room for thinking, and every current model allows it. */
const MAX_TOKENS = 32_000;

const bodySchema = z.object({
  model: word,
  content: z.array(z.object({ type: z.string(), text: word, thinking: word })),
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

const ENDINGS: Endings = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
  pause_turn: 'broken',
};

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  version: '/v1',
  path: () => '/messages',
  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key ? { 'x-api-key': key } : {}) }),
  request(model, messages, { temperature, maxTokens = MAX_TOKENS, reasoningEffort }) {
    const { system, turns } = withSystemApart(messages);
    return { model, system, messages: turns, max_tokens: maxTokens, temperature, ...thinking(reasoningEffort) };
  },
  messageFields: ['system', 'messages'],
  reply(body) {
    const message = bodySchema.safeParse(body).data;
    if (!message) throw noReply();
    const { content, usage } = message;
    const cached = sum([usage?.cache_creation_input_tokens ?? 0, usage?.cache_read_input_tokens ?? 0]);
    const reply = {
      text: content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
      reasoning: content.flatMap((block) => block.thinking || []).join('\n\n') || undefined,
      finishReason: message.stop_reason,
      usage: usage && { input: (usage.input_tokens ?? 0) + cached, output: usage.output_tokens },
      served: message.model,
    };
    return ended(reply, ENDINGS);
  },
};

function thinking(effort: string | undefined) {
  if (effort === undefined) return {};
  return effort === 'none'
    ? { thinking: { type: 'disabled' } }
    : { thinking: { type: 'adaptive' }, output_config: { effort } };
}
