import { z } from 'zod';
import {
  blocked,
  count,
  type Endings,
  ended,
  extra,
  noReply,
  type Protocol,
  withSystemApart,
  word,
} from './protocol.js';

const bodySchema = z.object({
  modelVersion: word,
  promptFeedback: extra(z.object({ blockReason: word })),
  candidates: extra(
    z.array(
      z.object({
        // Thinking can spend the whole output budget, which leaves no parts.
        content: extra(z.object({ parts: extra(z.array(z.object({ text: word, thought: extra(z.boolean()) }))) })),
        finishReason: word,
      }),
    ),
  ),
  usageMetadata: extra(z.object({ promptTokenCount: count, candidatesTokenCount: count, thoughtsTokenCount: count })),
});

const ENDINGS: Endings = {
  MAX_TOKENS: 'length',
  CONTINUATION: 'length',
  SAFETY: 'blocked',
  RECITATION: 'blocked',
  LANGUAGE: 'blocked',
  BLOCKLIST: 'blocked',
  PROHIBITED_CONTENT: 'blocked',
  SPII: 'blocked',
  OTHER: 'broken',
  MALFORMED_FUNCTION_CALL: 'broken',
  UNEXPECTED_TOOL_CALL: 'broken',
  TOO_MANY_TOOL_CALLS: 'broken',
};

/** The Gemini API's generateContent. */
export const gemini: Protocol = {
  version: '/v1beta',
  path: (model) => `/${model.includes('/') ? model : `models/${model}`}:generateContent`,
  headers: (key): Record<string, string> => (key ? { 'x-goog-api-key': key } : {}),
  request(_, messages, { temperature, maxTokens, reasoningEffort }) {
    const { system, turns } = withSystemApart(messages);
    return {
      systemInstruction: system && { parts: [{ text: system }] },
      contents: turns.map(({ role, content }) => ({
        role: role === 'assistant' ? 'model' : 'user',
        parts: [{ text: content }],
      })),
      generationConfig: { temperature, maxOutputTokens: maxTokens, thinkingConfig: thinking(reasoningEffort) },
    };
  },
  messageFields: ['systemInstruction', 'contents'],
  reply(body) {
    const { modelVersion, promptFeedback, candidates, usageMetadata: used } = bodySchema.safeParse(body).data ?? {};
    const candidate = candidates?.[0];
    const parts = candidate?.content?.parts ?? [];
    const textOf = (thoughts: boolean) =>
      parts.map(({ text, thought = false }) => (thought === thoughts ? text : '')).join('');
    const reply = {
      text: textOf(false),
      reasoning: textOf(true) || undefined,
      finishReason: candidate?.finishReason ?? promptFeedback?.blockReason,
      usage: used && {
        input: used.promptTokenCount,
        output: (used.candidatesTokenCount ?? 0) + (used.thoughtsTokenCount ?? 0),
      },
      served: modelVersion,
    };
    if (candidate) return ended(reply, ENDINGS);
    throw promptFeedback?.blockReason ? blocked(reply) : noReply();
  },
};

function thinking(effort: string | undefined) {
  if (effort === undefined) return undefined;
  return effort === 'none' ? { thinkingBudget: 0 } : { thinkingLevel: effort.toUpperCase(), includeThoughts: true };
}
