import { errorAt, type Place } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';

/** The value of some JSON, or `undefined` for anything else. */
export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Data that is nested too deep could be read, but would overflow the stack of whatever writes or checks it. */
export function checkNesting(value: unknown, placeOf: () => Place, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= LIMITS.nesting)
    throw errorAt(placeOf(), `the data is nested deeper than the limit of ${LIMITS.nesting}.`);
  for (const part of Object.values(value)) checkNesting(part, placeOf, depth + 1);
}
