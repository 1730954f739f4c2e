import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { range } from '../core/lists.js';
import { checkShape } from '../io/shape.js';
import { armOf, armSchema } from '../models/arm.js';
import { type Answer, failed, type Row, replied } from '../runs/responses.js';

const CUT_OFF = ['max_tokens', 'model_length'];

const id = z.union([z.string(), z.number().transform(String)]);
const part = z.object({ type: z.string(), text: z.string().optional(), reasoning: z.string().optional() });
const content = z.union([z.string().transform((text) => [part.parse({ type: 'text', text })]), z.array(part)]);

export const outputSchema = z.object({
  model: z.string().nullish(),
  completion: z.string().nullish(),
  choices: z.array(z.object({ message: z.object({ content }), stop_reason: z.string().nullish() })).default([]),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).nullish(),
  error: z.string().nullish(),
});

const sampleSchema = z.object({
  id,
  epoch: z.int(),
  output: outputSchema.prefault({}),
  error: z.object({ message: z.string() }).nullish(),
  limit: z.object({ type: z.string() }).nullish(),
});

const logSchema = z.object({
  eval: z.object({
    model: z.string(),
    dataset: z.object({ sample_ids: z.array(id).nullish() }).optional(),
    config: z.object({ epochs: z.int().max(1000).nullish() }).optional(),
    metadata: z.object({ trapset: z.object({ prompt: armSchema.shape.prompt }).optional() }).nullish(),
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
  return [...rows, ...planned.filter(({ item, run }) => !logged.has(`${run} ${item}`))];
}

function answerIn({ output, error, limit }: z.infer<typeof sampleSchema>): Answer {
  // Where the message holds the whole request, the cause follows it.
  if (error)
    return failed(error.message.replace(/^\w+\('\\nRequest:.*\\n\}\\n\\n(.*)'\)$/s, '$1').replaceAll("\\'", "'"));
  if (limit && output.choices.length === 0) return failed(`Inspect's ${limit.type} limit came before any reply.`);
  return inspectAnswer(output);
}

export function inspectAnswer({ model, completion, choices, usage, error }: z.infer<typeof outputSchema>): Answer {
  const [choice] = choices;
  if (error) return failed(error);
  if (!choice) return completion ? replied(completion) : failed('Inspect has no reply.');
  if (choice.stop_reason === 'content_filter') return failed('a content filter withheld the reply.');
  const joined = (type: 'text' | 'reasoning') => choice.message.content.flatMap((each) => each[type] ?? []).join('\n');
  return replied(completion || joined('text'), {
    reasoning: joined('reasoning') || undefined,
    finish: CUT_OFF.includes(choice.stop_reason ?? '') ? 'length' : 'stop',
    usage: usage ? { input: usage.input_tokens, output: usage.output_tokens } : undefined,
    served: model ?? undefined,
  });
}
