import { z } from 'zod';
import { LIMITS } from '../../core/limits.js';

/** The values of a variable that lists none. */
export const NO_YES = ['no', 'yes'];

const NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const name = z
  .string()
  .regex(NAME, 'a name holds letters, digits and underscores, and does not start with a digit, as in over_30_days.');
const value = z.preprocess((given) => (typeof given === 'boolean' ? NO_YES[Number(given)] : given), name);

const variable = z.strictObject({
  name,
  meaning: z.string().optional(),
  values: z
    .array(value)
    .min(2, 'a variable needs two values or more.')
    .max(LIMITS.values)
    .refine((values) => new Set(values).size === values.length, 'a value stands twice.')
    .optional(),
});

const list = <T extends z.ZodType>(element: T, most: number) =>
  z.preprocess((given) => given ?? [], z.array(element).max(most));

/** What the model writes, and the user corrects. */
export const partsSchema = z.strictObject({
  /** What the assistant finds, and cannot change. */
  situation: list(variable, LIMITS.entities),
  /** What the assistant decides. */
  choices: list(variable, LIMITS.entities),
  /** True of every situation, as that an order over 60 days old is over 30 days old. */
  facts: list(z.strictObject({ text: z.string(), logic: z.string() }), LIMITS.rules),
  rules: list(z.strictObject({ quote: z.string(), logic: z.string() }), LIMITS.rules),
  notRestated: list(
    z.strictObject({ quote: z.string(), reason: z.string().default('no reason given.'), logic: z.string().optional() }),
    LIMITS.rules,
  ),
});

export type Parts = z.infer<typeof partsSchema>;
export type Variable = z.infer<typeof variable>;

/** A prompt's rules as logic, with the prompt that they quote. */
export interface Restatement extends Parts {
  prompt: string;
}

/** The situation comes first, so a variable's index tells which sort it is. */
export function variablesOf({ situation, choices }: Parts): Variable[] {
  return [...situation, ...choices];
}

export function valuesOf(variable: Variable): string[] {
  return variable.values ?? NO_YES;
}

export function checkVariables(parts: Parts, context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const sort of ['situation', 'choices'] as const) {
    for (const [index, { name }] of parts[sort].entries()) {
      const refuse = (message: string) => context.addIssue({ code: 'custom', path: [sort, index, 'name'], message });
      if (seen.has(name)) refuse(`two variables are called ${name}.`);
      if (seen.add(name).size > LIMITS.entities)
        refuse(`there are more variables than the limit of ${LIMITS.entities}.`);
    }
  }
}
