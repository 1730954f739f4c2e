// A cell of a row is a string in CSV and any value in JSON. These take both.
import { z } from 'zod';
import { quoted } from '../core/text.js';

const DECIMAL = /^\s*(\d+\.?|\d*\.\d+)(e[+-]?\d+)?\s*$/i;

export const textCell = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: ({ input }) => (input === undefined ? undefined : 'expected some text.'),
});

export const wholeCell = textCell
  .pipe(
    z
      .string()
      .regex(/^\d{1,9}([.,]00?)?$/, { error: ({ input }) => `expected a whole number, found ${quoted(`${input}`)}.` }),
  )
  .transform((text) => Number.parseInt(text, 10));

/** Takes a number that was kept as it was typed, such as 0.50. */
export function numeric(schema: z.ZodType<number>) {
  return z.preprocess((cell) => (typeof cell === 'string' && DECIMAL.test(cell) ? Number(cell) : cell), schema);
}

/** An empty cell is no value. */
export function optional<T>(schema: z.ZodType<T>) {
  return z.preprocess((cell) => (typeof cell === 'string' && cell.trim() === '' ? null : cell), schema.nullish());
}
