// A cell of a row is a string in CSV and any value in JSON. These take both.
import { z } from 'zod';
import { quoted } from '../core/text.js';
import { isObject } from './shape.js';

const DECIMAL = /^\s*(\d+\.?|\d*\.\d+)(e[+-]?\d+)?\s*$/i;

export const textCell = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: ({ input }) => (input === undefined ? undefined : 'expected some text.'),
});

/** Spreadsheets also write 1 as 1.0, 1,00 or 1E+00. Since 1.000 may be a thousand, it is refused. */
export const wholeCell = textCell.transform((text, context) => {
  const value = /^\d+([.,]00?)?$|^\d([.,]\d+)?e\+?\d+$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  if (!Number.isInteger(value) || value >= 1e9) context.addIssue(`expected a whole number, found ${quoted(text)}.`);
  return value;
});

/** Takes a number that was kept as it was typed, such as 0.50. */
export function numeric(schema: z.ZodType<number>) {
  return z.preprocess(unquoted, schema);
}

/** Takes "3" for 3 in each field of a mapping that would refuse it as text. */
export function withQuotedNumbers<T extends z.ZodObject>(schema: T) {
  const mend = (value: unknown) =>
    mapValues(value, (field, key) => (schema.shape[key]?.safeParse?.(field).success ? field : unquoted(field)));
  return z.preprocess(mend, schema);
}

function unquoted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unquoted);
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : mapValues(value, unquoted);
}

function mapValues(value: unknown, change: (field: unknown, key: string) => unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, change(field, key)]));
}

/** An empty cell is no value. */
export function optional<T>(schema: z.ZodType<T>) {
  return z.preprocess((cell) => (typeof cell === 'string' && cell.trim() === '' ? null : cell), schema.nullish());
}

/** A spreadsheet may trim a space or a line feed before a formula. Text that looks guarded is guarded again. */
const FORMULA = /^'*(\t|\s*[=+\-@＝＋－＠])/;

/** Text for a cell of CSV, behind a ' if a spreadsheet would take it for a formula. Reading takes the ' off. */
export function guarded(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
