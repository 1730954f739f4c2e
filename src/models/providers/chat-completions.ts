import { z } from 'zod';
import type { Settings } from '../arm.js';
import { count, type Endings, ended, extra, noReply, type Protocol, word } from './protocol.js';

const textPart = z.object({ type: z.string(), text: word });
const parts = z.array(textPart.extend({ thinking: extra(z.union([z.string(), z.array(textPart)])) }));

const bodySchema = z.object({
  model: word,
  error: z.unknown().optional(),
  choices: z.array(
    z.object({
      message: z.object({
        content: z.union([z.string(), parts]).nullish(),
        refusal: word,
        reasoning: word,
        reasoning_content: word,
      }),
      finish_reason: word,
      error: z.unknown().optional(),
    }),
  ),
  usage: extra(z.object({ prompt_tokens: count, completion_tokens: count })),
});

const ENDINGS: Endings = {
  length: 'length',
  model_length: 'length',
  max_tokens: 'length',
  refusal: 'refusal',
  content_filter: 'blocked',
  error: 'broken',
  abort: 'broken',
  insufficient_system_resource: 'broken',
};

/** OpenAI's chat completions, which most other servers speak too. They differ in what they call the settings. */
function dialect(fieldsFor: (settings: Settings) => Record<string, unknown>): Protocol {
  return {
    path: () => '/chat/completions',
    headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
    request: (model, messages, settings) => ({
      model,
      messages,
      temperature: settings.temperature,
      ...fieldsFor(settings),
    }),
    messageFields: ['messages'],
    reply(body) {
      const { model, choices, usage, error } = bodySchema.safeParse(body).data ?? {};
      const choice = choices?.[0];
      if (!choice || choice.error || error) throw noReply();
      const { content, refusal, reasoning, reasoning_content } = choice.message;
      const thoughts = Array.isArray(content) ? content.map(({ thinking }) => textOf(thinking)).join('') : '';
      const reply = {
        text: textOf(content) || refusal || '',
        reasoning: reasoning_content || reasoning || thoughts || undefined,
        finish: refusal ? ('refusal' as const) : undefined,
        finishReason: choice.finish_reason,
        usage: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
        served: model,
      };
      return ended(reply, ENDINGS);
    },
  };
}

function textOf(content: string | z.infer<typeof textPart>[] | null | undefined): string {
  return Array.isArray(content)
    ? content.map(({ type, text }) => (type === 'text' ? text : '')).join('')
    : (content ?? '');
}

export const compatible = dialect(({ maxTokens, reasoningEffort }) => ({
  max_tokens: maxTokens,
  reasoning_effort: reasoningEffort,
}));

/** OpenAI's reasoning models refuse `max_tokens`. */
export const openai = dialect(({ maxTokens, reasoningEffort }) => ({
  max_completion_tokens: maxTokens,
  reasoning_effort: reasoningEffort,
}));

export const openrouter = dialect(({ maxTokens, reasoningEffort }) => ({
  max_tokens: maxTokens,
  reasoning: reasoningEffort && { effort: reasoningEffort },
}));
