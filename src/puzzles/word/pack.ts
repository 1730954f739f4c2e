import { z } from 'zod';
import { FAMILY_NAMES } from '../../../generators/families.js';
import { numeric } from '../../io/cells.js';
import { wordsOf } from './english.js';

const text = z.string().trim().min(1, 'this is empty.');
const oneLine = (schema: z.ZodString) => schema.regex(/^\P{Cc}*$/u, 'this must be one line of plain text.');
const line = oneLine(text);
const mayBeEmpty = oneLine(z.string().trim());

// YAML reads room 101 as a number.
const name = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  line.max(100, 'a name is limited to 100 characters.').refine((each) => wordsOf(each).length > 0, {
    error: 'a name needs a letter or a digit.',
  }),
);
const names = z.array(name).max(1000, 'a list is limited to 1,000 names.');

const noun = z.union([line, z.tuple([line, line])], {
  error: ({ input }) => (input === undefined ? undefined : 'expected a noun, or a pair such as [person, people].'),
});

const oneOrMore = (each: z.ZodString) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(each).min(1, 'this is empty.'));

/** The fields of a domain pack. docs/domains.md describes each. */
export const packSchema = z.strictObject({
  name: line,
  family: z.enum(FAMILY_NAMES),
  background: oneOrMore(text),
  result: line.optional(),
  notes: z.array(text).optional(),
  formats: oneOrMore(text).optional(),

  noun,
  people: z.boolean().optional(),
  entities: names.optional(),
  qualifiers: z.array(name).max(50, 'there can be at most 50 qualifiers.').optional(),
  article: mayBeEmpty.optional(),

  unit: noun.optional(),
  values: names.optional(),
  numbered: line.optional(),
  valueArticle: mayBeEmpty.optional(),

  verb: line.optional(),
  preposition: mayBeEmpty.optional(),
  classPhrase: line.optional(),
  classNames: names.optional(),
  size: z
    .strictObject({
      measure: line,
      scale: numeric(z.int().min(1).max(1e9)).optional(),
      prefix: line.optional(),
      unit: noun.optional(),
    })
    .optional(),
  aliases: z.record(z.string(), names).optional(),
  templates: z.record(z.string(), oneOrMore(line)).optional(),
});

/** The words of one subject, such as releases. It is plain data, as the pack gives it. */
export type Domain = z.infer<typeof packSchema>;
