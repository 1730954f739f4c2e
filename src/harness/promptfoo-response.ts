import { z } from 'zod';
import { jsonOrNothing } from '../io/json.js';
import { isObject } from '../io/shape.js';
import type { Answer } from '../models/answer.js';
import { anyToolCall } from '../models/content-parts.js';
import { usageFrom } from '../models/cost.js';
import type { ToolCall } from '../models/model.js';
import { anthropic } from '../models/providers/anthropic.js';
import { compatible } from '../models/providers/chat-completions.js';
import { errorIn } from '../models/providers/faults.js';
import { gemini } from '../models/providers/gemini.js';
import { ollama } from '../models/providers/ollama.js';
import { count, extra, type Received, word } from '../models/providers/protocol.js';
import { responses } from '../models/providers/responses.js';
import { listed } from '../models/schema.js';
import { failed } from '../scoring/response-rows.js';
import { loggedAnswer } from './answer.js';

const flag = extra(z.boolean());

export const responseSchema = z.object({
  output: z.unknown().optional(),
  error: z.string().nullish(),
  finishReason: word,
  isRefusal: flag,
  guardrails: extra(z.object({ flagged: flag, flaggedInput: flag, flaggedOutput: flag })),
  tokenUsage: extra(z.object({ prompt: count, completion: count, total: count })),
  metadata: extra(z.object({ toolCalls: extra(z.array(anyToolCall)) })),
  /** The service's own body, which some providers keep. It may be alone in having the finish reason or the reasoning. */
  raw: z.unknown().optional(),
});

type Response = z.infer<typeof responseSchema>;

/** Each protocol, by a field that only its bodies have. */
const PROTOCOLS = Object.entries({
  choices: compatible,
  stop_reason: anthropic,
  candidates: gemini,
  promptFeedback: gemini,
  done_reason: ollama,
  incomplete_details: responses,
  output: responses,
});

/** What came of a call, from the response of one of promptfoo's providers. */
export function promptfooAnswer(response: Response, prompt: string[]): Answer {
  const { output, error, isRefusal, tokenUsage, metadata } = response;
  if (error) return failed(error);
  const raw = typeof response.raw === 'string' ? jsonOrNothing(response.raw) : response.raw;
  const served: Received = PROTOCOLS.find(([field]) => isObject(raw) && field in raw)?.[1].reply(raw) ?? {};
  // promptfoo writes reasoning and tool calls into the output, with nothing to mark where they end.
  const isMixed = served.reasoning || served.toolCalls?.length;
  const { text, toolCalls } = isMixed ? { text: served.text ?? '', toolCalls: served.toolCalls ?? [] } : parted(output);
  const isBlocked = wasBlocked(response, raw);
  const reply = {
    text,
    reasoning: served.reasoning,
    toolCalls: toolCalls.length > 0 ? toolCalls : metadata?.toolCalls,
    finish: isRefusal ? ('refusal' as const) : served.finish,
    finishReason: served.finishReason ?? response.finishReason ?? (isBlocked ? 'flagged' : undefined),
    usage: served.usage ?? usageFrom(tokenUsage?.prompt, tokenUsage?.completion, tokenUsage?.total),
  };
  return loggedAnswer(reply, prompt, isBlocked ? 'blocked' : served.ending);
}

/** promptfoo says "refusal" both when the model refuses and when a filter stops the call. */
function wasBlocked({ output, isRefusal, guardrails = {} }: Response, raw: unknown): boolean {
  if (guardrails.flaggedInput || guardrails.flaggedOutput) return true;
  return isRefusal ? Boolean(errorIn(raw)) || String(output).startsWith('API error: ') : guardrails.flagged === true;
}

/** An output with tool calls is a message, a list of calls or of parts, or text with each call as a line of JSON. */
function parted(output: unknown): { text: string; toolCalls: ToolCall[] } {
  if (typeof output === 'string') {
    const lines = output
      .split('\n')
      .map((line) => ({ line, calls: /^[[{]/.test(line) ? callsIn(jsonOrNothing(line)) : [] }));
    const text = lines.flatMap(({ line, calls }) => (calls.length > 0 ? [] : line)).join('\n');
    return { text, toolCalls: lines.flatMap(({ calls }) => calls) };
  }
  const toolCalls = callsIn(output);
  // A structured answer is read as the JSON that the model wrote.
  if (toolCalls.length === 0)
    return { text: output === undefined || output === null ? '' : JSON.stringify(output), toolCalls };
  const texts = listed([output].flat()).map(({ content, text, thought }) => (thought ? '' : (content ?? text)));
  return { text: texts.filter((text) => typeof text === 'string').join(''), toolCalls };
}

function callsIn(value: unknown): ToolCall[] {
  return listed([value].flat()).flatMap((part) => {
    if (part.tool_calls) return callsIn(part.tool_calls);
    const isCall =
      ['tool_use', 'function_call'].includes(String(part.type)) || Object.keys(part).join() === 'name,arguments';
    const call = isCall ? part : (part.function ?? part.function_call ?? part.functionCall);
    return (isObject(call) && anyToolCall.safeParse({ ...call, id: part.call_id ?? part.id }).data) || [];
  });
}
