import { errorAt, type Place } from '../core/errors.js';
import { VERSION } from '../core/package.js';

/** Every file that trapset stores opens with these two fields. */
export interface Format {
  format: `trapset-${string}`;
  version: number;
}

/** Whether a record says that it is of this format. Ask before checking its shape, which a later version may change. */
export function namesFormat(value: unknown, { format }: Format): boolean {
  return (value as Partial<Format> | null | undefined)?.format === format;
}

/** Refuses a file of another kind, or from a newer trapset. */
export function checkFormat(header: unknown, expected: Format, place: Place): void {
  const found = (header ?? {}) as Partial<Format>;
  const kind = expected.format.replace('-', ' ');
  if (found.format !== expected.format || typeof found.version !== 'number') {
    throw errorAt(place, `this is not a ${kind}.`);
  }
  if (found.version > expected.version) {
    const reads = `trapset ${VERSION} reads versions up to ${expected.version}`;
    throw errorAt(place, `this ${kind} has format version ${found.version}, and ${reads}. Upgrade trapset.`);
  }
}
