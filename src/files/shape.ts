import type { z } from 'zod';
import { describePlace, InputError, type Place } from '../common/errors.js';
import { didYouMean, listOf, quoted } from '../common/text.js';

export type Path = readonly PropertyKey[];

/** A value from a user's file, with a way to say where each part of it stands. */
export interface Found {
  value: unknown;
  placeOf(path?: Path): Place;
}

const MOST_SHOWN = 10;

/** Checks a value against a schema, and reports its mistakes by line. */
export function checkShape<T>({ value, placeOf }: Found, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value, { error: plainMessage });
  if (result.success) return result.data;
  const mistakes = result.error.issues.map((issue) => {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const field = issue.path.map((step) => (typeof step === 'number' ? `#${step + 1}` : String(step))).join('.');
    return `${describePlace(placeOf(path))}: ${field && `${field}: `}${issue.message}`;
  });
  const more = mistakes.length > MOST_SHOWN ? [`...and ${mistakes.length - MOST_SHOWN} more.`] : [];
  throw new InputError([...mistakes.slice(0, MOST_SHOWN), ...more].join('\n'));
}

/** Checks options that come from code or from the command line, and so have no line. */
export function checkOptions<T>(options: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(options, { error: plainMessage });
  if (result.success) return result.data;
  throw new InputError(result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
}

const plainMessage: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'this is missing.';
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst && 'shape' in issue.inst ? Object.keys(issue.inst.shape as object) : [];
    return issue.keys.map((key) => `unknown key ${quoted(key)}.${didYouMean(key, known)}`).join(' ');
  }
  if (issue.code === 'invalid_value') {
    const known = issue.values.map(String);
    const given = typeof issue.input === 'string' ? issue.input : JSON.stringify(issue.input);
    return `expected ${listOf(known, 'or')}, found ${quoted(given)}.${didYouMean(given, known)}`;
  }
  return undefined;
};
