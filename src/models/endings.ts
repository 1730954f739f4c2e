import { outputTokens } from './cost.js';
import { CallError, type Reply } from './model.js';

/** Every service's and harness's words for why a reply ended, so that a reply fares the same however it reaches us. */
const WORDS = {
  stop: [
    ...['stop', 'end_turn', 'stop_sequence', 'eos', 'eos_token', 'completed', 'complete'],
    ...['tool_calls', 'tool_call', 'tool_use', 'function_call'],
  ],
  length: [
    'length',
    'max_tokens',
    'max_output_tokens',
    'model_length',
    'model_context_window_exceeded',
    'continuation',
  ],
  // As a finish reason, "refusal" is Anthropic's classifier. A model's own refusal ends as any reply does.
  blocked: [
    ...['content_filter', 'content_filtered', 'refusal', 'guardrail_intervened'],
    ...['safety', 'recitation', 'language', 'blocklist', 'prohibited_content', 'spii'],
  ],
  broken: [
    ...['error', 'abort', 'insufficient_system_resource', 'pause_turn', 'other'],
    ...['malformed_function_call', 'unexpected_tool_call', 'too_many_tool_calls'],
  ],
};

type Ending = keyof typeof WORDS | 'unknown';

const ENDINGS = new Map(
  Object.entries(WORDS).flatMap(([ending, words]) => words.map((word) => [word, ending as Ending])),
);

/** A source that gives no reason, such as a program, is taken to have finished. */
export function endingOf(finishReason: string | undefined): Ending {
  return finishReason ? (ENDINGS.get(finishReason.toLowerCase()) ?? 'unknown') : 'stop';
}

export function whyUnread(ending: Ending, finishReason: string | undefined): string | undefined {
  if (ending === 'blocked') return `the service's filter blocked it (${finishReason}).`;
  if (ending === 'broken') return `the reply broke off (${finishReason}).`;
  if (ending === 'unknown') return `the reply ended for a reason that is not a normal finish (${finishReason}).`;
  return undefined;
}

/** The reply, if it finished or met a token limit. Any other ending is thrown as a CallError. */
export function ended(reply: Reply, ending = endingOf(reply.finishReason)): Reply {
  const cause = whyUnread(ending, reply.finishReason);
  if (!cause) return { ...reply, finish: ending === 'length' ? ending : (reply.finish ?? 'stop') };
  if (ending === 'blocked') throw new CallError(cause, { blocked: { ...reply, native: undefined } });
  const failedTries = [{ input: reply.usage?.input ?? 0, output: outputTokens(reply) }];
  throw new CallError(cause, { retry: ending === 'broken', failedTries });
}
