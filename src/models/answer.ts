import { z } from 'zod';
import { messageOf } from '../core/errors.js';
import { LIMITS, REPLY_TOO_LONG } from '../core/limits.js';
import { splitReasoning } from '../core/thoughts.js';
import { outputTokens } from './cost.js';
import { endingOf, whyUnread } from './endings.js';
import { CallError, type Reply, replySchema } from './model.js';

export const answerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reply'), reply: replySchema }),
  z.object({
    kind: z.literal('failure'),
    error: z.string(),
    /** What was left of a reply that the service's filter held back. */
    blocked: replySchema.optional(),
    failedTries: replySchema.shape.failedTries,
  }),
]);

/** What came of asking a model once, retries included. */
export type Answer = z.infer<typeof answerSchema>;

/** A reply as a run keeps it. Throws a CallError for one that is too long. */
export function storedReply(reply: Reply) {
  const parted = withReasoningApart(reply);
  if (Buffer.byteLength(parted.text) > LIMITS.replyBytes) {
    const last = { input: reply.usage?.input ?? 0, output: outputTokens(reply) };
    throw new CallError(REPLY_TOO_LONG, { failedTries: [...(reply.failedTries ?? []), last] });
  }
  return { kind: 'reply', reply: parted } as const;
}

export function storedFailure(error: unknown) {
  const { blocked, failedTries } = error instanceof CallError ? error.fault : {};
  return { kind: 'failure', error: messageOf(error), blocked, failedTries } as const;
}

/** Why a stored reply is missing after all. A new call with such a fault fails, but version 0.1 kept it as a reply. */
export function faultIn({ caution, finishReason }: Reply): string | undefined {
  if (caution) return 'the server probably cut the prompt or the reply to fit its context.';
  return whyUnread(endingOf(finishReason), finishReason);
}

/** Thoughts in the middle of an answer stay where they are, and the reader passes over them. */
function withReasoningApart(reply: Reply): Reply {
  const { text, reasoning } = splitReasoning(reply.text);
  return { ...reply, text, reasoning: [reply.reasoning, reasoning].filter(Boolean).join('\n\n') || undefined };
}
