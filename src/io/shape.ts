import type { z } from 'zod';
import { describePlace, InputError, type Place } from '../core/errors.js';
import { didYouMean, listOf, quoted } from '../core/text.js';

export type Path = readonly PropertyKey[];

/** A value from a user's file, with a way to say where each part of it stands. */
export interface Found {
  value: unknown;
  placeOf(path?: Path): Place;
}

const MOST_SHOWN = 10;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Checks a value against a schema, and reports its mistakes by line. */
export function checkShape<T>({ value, placeOf }: Found, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value, { error: plainMessage });
  if (result.success) return result.data;
  const mistakes = result.error.issues.slice(0, MOST_SHOWN).map((issue) => {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const field = issue.path.map((step) => (typeof step === 'number' ? `#${step + 1}` : String(step))).join('.');
    return `${describePlace(placeOf(path))}: ${field && `${field}: `}${issue.message}`;
  });
  const more = result.error.issues.length - MOST_SHOWN;
  throw new InputError([...mistakes, ...(more > 0 ? [`...and ${more} more.`] : [])].join('\n'));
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
    return issue.keys
      .slice(0, MOST_SHOWN)
      .map((key) => `unknown key ${quoted(key)}.${didYouMean(key, known)}`)
      .join(' ');
  }
  if (issue.code === 'invalid_value') {
    const known = issue.values.map(String);
    const given = typeof issue.input === 'string' ? issue.input : JSON.stringify(issue.input);
    return `expected ${listOf(known, 'or')}, found ${quoted(given)}.${didYouMean(given, known)}`;
  }
  if (issue.code === 'too_small' && issue.minimum === 1 && issue.origin !== 'number') return 'this is empty.';
  if (issue.code === 'invalid_type') {
    // YAML makes a mapping of "- Note: text", and nothing of a key with no value.
    const advice = issue.expected === 'string' && isObject(issue.input) ? ' Put text that holds ": " in quotes.' : '';
    return `expected ${TYPES.get(issue.expected) ?? issue.expected}, found ${described(issue.input)}.${advice}`;
  }
  return undefined;
};

const TYPES = new Map([
  ['string', 'some text'],
  ['number', 'a number'],
  ['int', 'a whole number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['object', 'a mapping'],
  ['record', 'a mapping'],
]);

function described(value: unknown): string {
  if (value === null) return 'nothing';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'string' ? quoted(value) : String(value);
}
