import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { z } from 'zod';
import type { Arm } from '../../models/arm.js';
import type { Response } from '../../models/providers/response.js';
import type { Run, Slot } from '../run.js';

/** The file of requests that a batch service takes. */
export interface BatchFormat {
  extension: string;
  mostRequests: number;
  mostBytes: number;
  request(id: string, body: unknown): unknown;
  opening: string;
  between: string;
  closing: string;
}

const openaiAt = (url: string): BatchFormat => ({
  extension: 'jsonl',
  mostRequests: 50_000,
  mostBytes: 200_000_000,
  request: (id, body) => ({ custom_id: id, method: 'POST', url, body }),
  opening: '',
  between: '\n',
  closing: '\n',
});

const ANTHROPIC: BatchFormat = {
  extension: 'json',
  mostRequests: 100_000,
  mostBytes: 256_000_000,
  request: (id, params) => ({ custom_id: id, params }),
  opening: '{"requests":[\n',
  between: ',\n',
  closing: '\n]}\n',
};

/** By provider. Servers such as vLLM take OpenAI's files too. */
export const BATCH_FORMATS = new Map(
  Object.entries({
    openai: openaiAt('/v1/chat/completions'),
    'openai-responses': openaiAt('/v1/responses'),
    compatible: openaiAt('/v1/chat/completions'),
    anthropic: ANTHROPIC,
  }),
);

/** Gives nothing away, suits both services, and differs with the set, the model, its prompt and its settings. */
export function customId({ set }: Pick<Run, 'set'>, arm: Arm, slot: Slot): string {
  const parts = [
    set?.salt,
    arm.name,
    arm.model,
    arm.prompt.text,
    arm.settings.temperature,
    arm.settings.maxTokens,
    arm.settings.reasoningEffort,
    slot.case,
    slot.repeat,
    // A resumed run may give the same fields in another order.
    ...(arm.deployment ? [canonicalize(arm.deployment)] : []),
    ...(arm.settings.body ? [canonicalize(arm.settings.body)] : []),
  ];
  return `t${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 31)}`;
}

const anything = z.unknown().optional();

/** A line of either service's results, or of OpenAI's errors. */
export const resultSchema = z
  .object({
    custom_id: z.string(),
    response: z.object({ status_code: z.int(), body: anything }).nullish(),
    error: anything,
    result: z.object({ type: z.string(), message: anything, error: anything }).optional(),
  })
  .refine(
    ({ response, error, result }) => response || error || result,
    'this is no result. Give the files that the service returned, not the requests.',
  );

/** A result as the response that a live call would have had, or why there was none. */
export function responseOf({ response, error, result }: z.infer<typeof resultSchema>): Response | string {
  const of = (status: number, body: unknown) => ({ status, headers: {}, text: JSON.stringify(body ?? { error }) });
  if (result?.type === 'succeeded') return of(200, result.message);
  if (response) return of(response.status_code, response.body);
  const detail = result ? result.error : error;
  return `the batch gave no reply (${result?.type ?? 'error'})${detail ? `: ${JSON.stringify(detail).slice(0, 300)}` : '.'}`;
}
