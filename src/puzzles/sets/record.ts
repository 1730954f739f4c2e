import { z } from 'zod';
import { LIMITS } from '../../core/limits.js';
import type { Grid } from '../../core/logic/wording.js';
import { didYouMean, quoted } from '../../core/text.js';
import { numeric } from '../../io/cells.js';
import { isObject } from '../../io/shape.js';

/** People write values and ids such as 1 and 2 without quotes. */
const name = z.union([z.string().min(1), z.number().transform(String)], { error: 'expected some text.' });

const atMost = (limit: number, what: string) => `there are more ${what} than the limit of ${limit}.`;

/** Like z.record, which would drop a key named __proto__. */
function mapOf<T>(value: z.ZodType<T>) {
  return z
    .custom<object>(isObject, {
      error: (issue) => (issue.input === undefined ? undefined : 'expected a mapping of names to values.'),
    })
    .transform((input) => new Map(Object.entries(input)))
    .pipe(z.map(z.string(), value))
    .transform((map): Record<string, T> => Object.fromEntries(map));
}

export const nameList = z.array(name).min(1);

const quantity = z.union([z.boolean(), z.number(), z.string()]);

/** What a person may declare for the logic and the planted sentences to use. */
export const declarationsSchema = z.object({
  groups: mapOf(z.array(name)).optional(),
  numbers: mapOf(z.union([quantity, mapOf(quantity)])).optional(),
  /** The values that are open to an entity, by its name, where they are not all. */
  options: mapOf(nameList).optional(),
  /** What follows "must" for a value: "work the night shift". */
  phrases: mapOf(z.string().min(1)).optional(),
});

const logic = z.string().max(LIMITS.promptBytes, 'the expression is longer than the limit of 2 MB.');
const ruleNumber = z.int().positive();
const measure = numeric(z.number()).optional();

const fields = z.looseObject({
  id: name,
  twin: name.optional(),
  base: name.optional(),
  kind: z.enum(['trap', 'control']).optional(),
  family: z.string().default('custom'),
  prompt: z
    .string()
    .refine((text) => Buffer.byteLength(text) <= LIMITS.promptBytes, 'the prompt is longer than the limit of 2 MB.'),
  entities: mapOf(name),
  values: z.array(name).min(1).max(LIMITS.values, atMost(LIMITS.values, 'values')),
  distinct: z.boolean(),
  rules: z
    .array(z.looseObject({ text: z.string().min(1), logic, label: name.optional() }))
    .max(LIMITS.rules, atMost(LIMITS.rules, 'rules')),
  aliases: mapOf(z.array(name)).optional(),
  key: z
    .looseObject({
      conflict: z.array(ruleNumber).optional(),
      planted: ruleNumber.optional(),
      solution: mapOf(name).optional(),
      open: z.boolean().optional(),
    })
    .optional(),
  meta: z
    .looseObject({
      domain: z.string().optional(),
      style: z.string().optional(),
      level: measure,
      entities: measure,
      rules: measure,
      depth: measure,
      position: measure,
      distance: measure,
      indirection: measure,
      length: measure,
      padding: measure,
      nodes: measure,
      restated: z.boolean().optional(),
      nearMiss: z.array(ruleNumber).optional(),
    })
    .optional(),
});

export const FIELDS = {
  record: [...Object.keys(fields.shape), 'columns', 'groups'],
  rule: Object.keys(fields.shape.rules.element.shape),
  key: Object.keys(fields.shape.key.unwrap().shape),
};

/** A puzzle as `import` takes it: whatever it claims of its kind and key has yet to be proved. */
export type PuzzleRecord = z.infer<typeof fields> & {
  grid?: Grid;
  phrases?: Record<string, string>;
  options?: Record<string, string[]>;
};

export const recordSchema: z.ZodType<PuzzleRecord> = fields.superRefine((record, context) => {
  for (const [path, message] of mistakesIn(record)) context.addIssue({ code: 'custom', path, message });
});

function* mistakesIn(record: PuzzleRecord): Generator<[path: (string | number)[], message: string]> {
  const ids = Object.keys(record.entities);
  if (ids.length === 0) yield [['entities'], 'a puzzle needs at least one entity.'];
  if (ids.length > LIMITS.entities) return yield [['entities'], atMost(LIMITS.entities, 'entities')];
  if (record.distinct && ids.length > record.values.length) {
    yield [['distinct'], `${ids.length} entities cannot each have their own of ${record.values.length} values.`];
  }
  for (const id of ids.filter((each) => !/^[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u.test(each))) {
    yield [['entities', id], 'an id holds letters, digits and underscores, and does not start with a digit.'];
  }
  for (const field of ['entities', 'values'] as const) {
    const names = Object.values(record[field]);
    const repeated = names.length <= LIMITS.values && names.find((each, index) => names.indexOf(each) < index);
    if (repeated) yield [[field], `${quoted(repeated)} stands twice, so a reply could not be read.`];
  }
  if (record.values.length > LIMITS.values || record.rules.length > LIMITS.rules) return;
  for (const [index, { text }] of record.rules.entries()) {
    if (!record.prompt.includes(text)) yield [['rules', index, 'text'], 'this must stand verbatim in the prompt.'];
  }
  const named = new Set([...ids, ...record.values]);
  const stray = Object.keys(record.aliases ?? {}).find((each) => !named.has(each));
  if (stray !== undefined) {
    yield [['aliases', stray], `this is neither an entity id nor a value.${didYouMean(stray, [...named])}`];
  }
}
