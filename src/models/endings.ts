import { sum } from '../core/lists.js';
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

export type Ending = keyof typeof WORDS | 'unknown';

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

/** Tokenizers split text at least this finely. */
const PIECES = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{N}]+/gu;
/** A server may be a few tokens off a limit, by the marks that it adds. */
const SLACK_TOKENS = 8;
const ENLARGE = 'Give the model a larger context.';

/**
 * Some servers cut what does not fit their context and answer all the same, so only the counts can show it. What is left
 * fills a context, or half of one. A count that is smaller than any context is a server that does not count.
 */
export function whyCut({ usage }: Reply, prompt: string[], context?: number): string | undefined {
  const { input = 0, output = 0 } = usage ?? {};
  if (context && input + output > context + SLACK_TOKENS) {
    return `the server dropped the start of the prompt to fit the reply in ${context} tokens. ${ENLARGE}`;
  }
  const fillsContext = input > 200 && Math.abs(input - 2 ** Math.round(Math.log2(input))) <= SLACK_TOKENS;
  if (!fillsContext && input <= 1000) return undefined;
  const pieces = sum(prompt.map(piecesIn));
  const least = Math.floor(pieces * (fillsContext ? 0.95 : 0.75));
  return input < least ? `the server cut the prompt: it read ${input} tokens of over ${least}. ${ENLARGE}` : undefined;
}

function piecesIn(text: string): number {
  let pieces = 0;
  while (PIECES.test(text)) pieces++;
  return pieces;
}
