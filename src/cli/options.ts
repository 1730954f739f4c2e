import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { didYouMean, listOf } from '../core/text.js';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= least && number <= most) return number;
    const bounds = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${bounds}.`);
  };
}

export function positiveNumber(text: string): number {
  const number = Number(text);
  if (number > 0 && Number.isFinite(number)) return number;
  throw new InvalidArgumentError('Give a number above 0.');
}

/** A share of a whole, written as 0.8 or 80%. */
export function share(text: string): number {
  const number = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && number >= 0 && number <= 1) return number;
  throw new InvalidArgumentError('Give a share from 0 to 1, or a percentage such as 80%.');
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((each) => each === text);
    if (choice) return choice;
    throw new InvalidArgumentError(`Choose ${listOf(choices, 'or')}.${didYouMean(text, choices)}`);
  };
}

/** Collects an option's values, given with spaces, with commas or by repeating it. */
export function several<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, ...(existsSync(text) ? [text] : text.split(',')).map(parse)];
}

/** Collects the values of an option that is repeated. They may hold commas. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
