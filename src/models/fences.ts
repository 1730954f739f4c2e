import { derive } from '../core/random.js';

/** Marks texts off as data. No text can hold its own hash, so none can close its fence early. */
export function fencesFor(first: string, ...others: string[]) {
  const mark = derive(first, ...others).slice(0, 16);
  return { mark, fenced: (name: string, text: string) => `<<<${name} ${mark}\n${text}\n${name} ${mark}>>>` };
}
