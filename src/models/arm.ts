import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { didYouMean, listOf, quoted } from '../core/text.js';
import { type Model, priceSchema } from './model.js';

/** A setting that is left out is not sent, so the service's default applies. */
export const settingsSchema = z
  .object({
    temperature: z.number().min(0),
    maxTokens: z.int().min(1),
    /** In the service's own words, such as "low" or "high". */
    reasoningEffort: z.string().min(1),
    /** Further fields, merged into each request. A null takes a field out. */
    body: z.record(z.string(), z.unknown()),
    /** What an `exec:` program is given. */
    stdin: z.enum(['prompt', 'messages']),
  })
  .partial();

export const armSchema = z.object({
  name: z.string(),
  /** As the user gave it: `provider:name`. */
  model: z.string(),
  /** The system message. `plain` has no text. */
  prompt: z.object({ name: z.string(), text: z.string().optional() }),
  /** How the puzzle reaches the model and its answer leaves, if not by chat. src/deployments gives it its meaning. */
  deployment: z.looseObject({ name: z.string() }).optional(),
  settings: settingsSchema,
  /** As last given. It changes no reply, so it may change while a run is under way. */
  price: priceSchema.optional(),
});

/** One model with one system prompt and one group of settings. */
export type Arm = z.infer<typeof armSchema>;
export type Settings = Arm['settings'];
export type Prompt = Arm['prompt'];

/** An arm with the model that answers for it. */
export interface LiveArm {
  arm: Arm;
  model: Model;
}

export const PLAIN: Prompt = { name: 'plain' };

export function armOf(model: string, prompt: Prompt = PLAIN, settings: Settings = {}): Arm {
  return { name: prompt.text === undefined ? model : `${model}+${prompt.name}`, model, prompt, settings };
}

export function isBaseline({ model }: Pick<Arm, 'model'>): boolean {
  return model.startsWith('baseline:');
}

/** An arm goes by its name or, where that fits no other, by its prompt, deployment or model, with or without the provider. */
export function pickArm(arms: readonly Arm[], wanted: string): Arm {
  const fits = ({ name, model, prompt, deployment }: Arm) =>
    [
      model,
      prompt.name,
      deployment?.name ?? 'chat',
      ...[name, model].map((each) => each.slice(each.indexOf(':') + 1)),
    ].includes(wanted);
  const fitting = arms.filter(fits);
  const arm = arms.find(({ name }) => name === wanted) ?? (fitting.length === 1 ? fitting[0] : undefined);
  if (arm) return arm;
  const names = arms.map(({ name }) => name);
  if (fitting.length > 1) {
    throw new InputError(
      `${quoted(wanted)} fits several arms. Choose ${listOf(
        fitting.map(({ name }) => name),
        'or',
      )}.`,
    );
  }
  throw new InputError(`the run has no arm ${quoted(wanted)}. It has ${listOf(names)}.${didYouMean(wanted, names)}`);
}
