import { z } from 'zod';
import { CallError, type Reply } from '../model.js';
import type { Protocol } from './protocol.js';

const parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((list) => list.map(({ type, text }) => (type === 'text' ? text : '')).join(''));

// Servers differ in the extras, and an odd one must not cost a reply.
const extra = z.string().optional().catch(undefined);
const count = z.number().optional().catch(undefined);

const bodySchema = z.object({
  model: extra,
  choices: z.array(
    z.object({
      message: z.object({
        content: z.union([z.string(), parts]).nullish(),
        refusal: extra,
        reasoning: extra,
        reasoning_content: extra,
      }),
      finish_reason: extra,
      error: z.unknown().optional(),
    }),
  ),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).optional().catch(undefined),
});

/** OpenAI's chat completions, which most other servers speak too. */
export const chatCompletions: Protocol = {
  path: () => '/chat/completions',
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  request: (model, messages, { temperature, maxTokens }) => ({ model, messages, temperature, max_tokens: maxTokens }),
  messageFields: ['messages'],
  reply(body): Reply {
    const { model, choices, usage } = bodySchema.safeParse(body).data ?? {};
    const choice = choices?.[0];
    if (!choice || choice.error || choice.finish_reason === 'error') {
      throw new CallError('the response holds no reply.', { retry: true });
    }
    const { message, finish_reason: reason } = choice;
    if (reason === 'content_filter') throw new CallError('a content filter withheld the reply.');
    return {
      text: message.content || message.refusal || '',
      reasoning: message.reasoning_content || message.reasoning || undefined,
      finish: reason === 'length' ? 'length' : message.refusal ? 'refusal' : 'stop',
      usage: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
      served: model,
    };
  },
};
