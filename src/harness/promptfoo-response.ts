import { z } from 'zod';
import { extra } from '../models/providers/protocol.js';
import { type Answer, failed, replied } from '../runs/responses.js';

/** Each service has its own word for a reply that was cut off, and for one that was withheld. */
const CUT_OFF = ['length', 'max_tokens', 'max_output_tokens', 'model_context_window_exceeded'];
const WITHHELD = ['content_filter', 'safety'];

const text = extra(z.string());
const parts = extra(z.array(z.object({ text, thought: extra(z.boolean()) })));

/** The service's own body. For Gemini and OpenAI's Responses API, it alone has the finish reason and the reasoning. */
const rawSchema = z.object({
  incomplete_details: extra(z.object({ reason: text })),
  output: extra(z.array(z.object({ summary: parts }))),
  candidates: extra(z.array(z.object({ finishReason: text, content: extra(z.object({ parts })) }))),
});

export const responseSchema = z.object({
  output: z.unknown().optional(),
  error: z.string().nullish(),
  finishReason: text,
  guardrails: extra(z.object({ flaggedInput: z.boolean() })),
  tokenUsage: extra(z.object({ prompt: z.number(), completion: z.number() })),
  raw: extra(rawSchema),
});

/** What came of a call, from the response of one of promptfoo's providers. */
export function promptfooAnswer(response: z.infer<typeof responseSchema>): Answer {
  const { output, error, finishReason, guardrails, tokenUsage, raw = {} } = response;
  const reason = (
    finishReason ??
    raw.incomplete_details?.reason ??
    raw.candidates?.[0]?.finishReason ??
    ''
  ).toLowerCase();
  if (error) return failed(error);
  if (WITHHELD.includes(reason) || guardrails?.flaggedInput) return failed('a content filter withheld the reply.');
  const thoughts = thoughtsIn(raw);
  const answer = typeof output === 'string' ? thoughts.reduce((rest, each) => rest.replace(each, ''), output) : output;
  return replied(answer ?? '', {
    reasoning: thoughts.join('\n') || undefined,
    finish: CUT_OFF.includes(reason) ? 'length' : 'stop',
    usage: tokenUsage && { input: tokenUsage.prompt, output: tokenUsage.completion },
  });
}

/** Reasoning as promptfoo writes it into the output, whatever `showThinking` says. */
function thoughtsIn({ output = [], candidates = [] }: z.infer<typeof rawSchema>): string[] {
  const summaries = output.flatMap(({ summary = [] }) =>
    summary.length > 0 ? `Reasoning: ${summary.map((part) => part.text).join('\n')}` : [],
  );
  const marked = (candidates[0]?.content?.parts ?? []).filter(({ thought }) => thought);
  return [...summaries, ...marked.flatMap((part) => part.text ?? [])];
}
