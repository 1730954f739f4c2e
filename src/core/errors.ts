import { flagOf } from './text.js';
/** Bad usage or input. The message names the cause and what to do, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A place in a user's file. */
export interface Place {
  file: string;
  line?: number;
}

export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}, line ${line}`;
}

export function errorAt(place: Place, message: string): InputError {
  return new InputError(`${describePlace(place)}: ${message}`);
}

/** Gives any InputError from the work its place. */
export function placed<T>(place: Place, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? errorAt(place, error.message) : error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** A solver ran out of time or memory. That is never a verdict on the puzzle. */
export class Undecided extends Error {
  override name = 'Undecided';
}

/** A run was cut short, and the same command resumes it. */
export class Incomplete extends Error {
  override name = 'Incomplete';
}

/** `refusals` has the options that do not apply to `what`, each with the reason or with what to do instead. */
export function refuseOptions(options: object, refusals: Record<string, string>, what: string): void {
  const given = Object.entries(options).find(([option, value]) => value !== undefined && option in refusals);
  if (given) throw new InputError(`${flagOf(given[0])} is not for ${what}. ${refusals[given[0]]}`);
}
