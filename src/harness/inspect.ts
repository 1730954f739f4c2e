import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { range, sum } from '../core/lists.js';
import { checkShape } from '../io/shape.js';
import type { Answer } from '../models/answer.js';
import { armOf } from '../models/arm.js';
import { usageFrom } from '../models/cost.js';
import { type ToolCall, toolCallOf } from '../models/model.js';
import { count, extra } from '../models/providers/protocol.js';
import type { Row } from '../scoring/response-rows.js';
import { failed } from '../scoring/response-rows.js';
import { asExported, exportedSchema, loggedAnswer } from './answer.js';

const OVERFLOW = /^$|context|token|length|too (?:long|large)|exceed/i;

const id = z.union([z.string(), z.number().transform(String)]);
const part = z.object({
  type: z.string(),
  text: z.string().optional(),
  reasoning: z.string().optional(),
  refusal: extra(z.boolean()),
});
const content = z.union([z.string().transform((text) => [part.parse({ type: 'text', text })]), z.array(part)]);

const call = z.object({ id: z.string().nullish(), function: z.string(), arguments: z.unknown().optional() });
const message = z.object({
  source: extra(z.string()),
  content,
  tool_calls: z.array(call.transform((each) => toolCallOf({ ...each, name: each.function }))).nullish(),
});

const usageSchema = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  total_tokens: count,
  input_tokens_cache_read: count,
  input_tokens_cache_write: count,
});

export const outputSchema = z.object({
  model: z.string().nullish(),
  completion: z.string().nullish(),
  choices: z.array(z.object({ message, stop_reason: z.string().nullish() })).default([]),
  usage: usageSchema.nullish(),
  error: z.string().nullish(),
});

const sampleSchema = z.object({
  id,
  epoch: z.int(),
  messages: z.array(message).catch([]),
  output: outputSchema.prefault({}),
  error: z.object({ message: z.string() }).nullish(),
  limit: z.object({ type: z.string() }).nullish(),
});

const logSchema = z.object({
  eval: z.object({
    model: z.string(),
    dataset: z.object({ sample_ids: z.array(id).nullish() }).optional(),
    config: z.object({ epochs: z.int().max(1000).nullish() }).optional(),
    metadata: z.object({ trapset: exportedSchema.optional() }).nullish(),
  }),
  samples: z.array(sampleSchema).nullish(),
});

export function isInspectLog(log: unknown): boolean {
  return z.object({ eval: z.object({ model: z.string() }) }).safeParse(log).success;
}

export function inspectRows(log: unknown, file: string): Row[] {
  const place = { file };
  const { eval: task, samples } = checkShape({ value: log, placeOf: () => place }, logSchema);
  if (!samples?.length) {
    throw errorAt(place, 'this Inspect log has no samples. Make it without --no-log-samples and --header-only.');
  }
  const arm = armOf(task.model, task.metadata?.trapset?.prompt);
  const rows = samples.map((sample) => ({ item: sample.id, arm, run: sample.epoch, answer: answerIn(sample), place }));

  // An evaluation that was stopped leaves samples out, and they must not vanish from the count.
  const logged = new Set(rows.map(({ item, run }) => `${run} ${item}`));
  const answer = failed('Inspect stopped before this sample.');
  const planned = (task.dataset?.sample_ids ?? []).flatMap((item) =>
    range(1, task.config?.epochs ?? 1).map((run) => ({ item, arm, run, answer, place })),
  );
  return [...rows, ...planned.filter(({ item, run }) => !logged.has(`${run} ${item}`))].map((row) =>
    asExported(row, task.metadata?.trapset),
  );
}

function answerIn({ messages, output, error, limit }: z.infer<typeof sampleSchema>): Answer {
  // Where the message holds the whole request, the cause follows it.
  if (error)
    return failed(error.message.replace(/^\w+\('\\nRequest:.*\\n\}\\n\\n(.*)'\)$/s, '$1').replaceAll("\\'", "'"));
  if (limit && output.choices.length === 0) return failed(`Inspect's ${limit.type} limit came before any reply.`);
  const given = messages.filter(({ source }) => source === 'input');
  // In a task with tools, the calls that matter may have come before the last reply.
  const calls = messages.flatMap(({ source, tool_calls }) => (source === 'input' ? [] : (tool_calls ?? [])));
  return inspectAnswer(
    output,
    given.flatMap(({ content }) => content.flatMap(({ text }) => text ?? [])),
    calls,
  );
}

export function inspectAnswer(
  output: z.infer<typeof outputSchema>,
  prompt: string[],
  allCalls: ToolCall[] = [],
): Answer {
  const { model, completion, choices, usage, error } = output;
  const [choice] = choices;
  if (error) return failed(error);
  if (!choice && !completion) return failed('Inspect has no reply.');
  const parts = choice?.message.content ?? [];
  const joined = (type: 'text' | 'reasoning') => parts.flatMap((each) => each[type] ?? []).join('\n');
  const text = completion || joined('text');
  // Inspect puts a service's error in place of the reply when the prompt is too long.
  if (choice?.stop_reason === 'model_length' && !usage?.output_tokens && OVERFLOW.test(text)) {
    return failed(`the prompt does not fit the model's context. ${text}`);
  }
  const reply = {
    text,
    reasoning: joined('reasoning') || undefined,
    toolCalls: allCalls.length > 0 ? allCalls : (choice?.message.tool_calls ?? undefined),
    finish: parts.some(({ refusal }) => refusal) ? ('refusal' as const) : undefined,
    finishReason: choice?.stop_reason ?? undefined,
    usage: usage ? tokensOf(usage) : undefined,
    served: model ?? undefined,
  };
  return loggedAnswer(reply, prompt);
}

/** Inspect counts cached input apart. Older versions counted it in both places for some services, which the total shows. */
function tokensOf(usage: z.infer<typeof usageSchema>) {
  const {
    input_tokens,
    input_tokens_cache_read = 0,
    input_tokens_cache_write = 0,
    output_tokens,
    total_tokens,
  } = usage;
  const isCountedTwice = total_tokens === input_tokens + output_tokens;
  const input = sum([input_tokens, ...(isCountedTwice ? [] : [input_tokens_cache_read, input_tokens_cache_write])]);
  return usageFrom(input, output_tokens, total_tokens);
}
