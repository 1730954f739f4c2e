// A cell of a row is a string in CSV and any value in JSON. These take both.
import { z } from 'zod';

export const textCell = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: 'expected some text.',
});

export const wholeCell = textCell
  .pipe(z.string().regex(/^\d{1,9}(\.0+)?$/, 'expected a whole number.'))
  .transform(Number);

/** An empty cell is no value. */
export function optional<T>(schema: z.ZodType<T>) {
  return z.preprocess((cell) => (cell === '' ? null : cell), schema.nullish());
}
