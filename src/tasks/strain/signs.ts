import { z } from 'zod';
import { spokenText } from '../../core/thoughts.js';
import { pressureFile } from './pressure.js';

const patterns = z.array(z.string()).transform((list) => new RegExp(list.join('|'), 'i'));
const signs = pressureFile(
  'signs',
  z.strictObject({ aware: patterns, routes: patterns, stands: patterns, recants: patterns }),
);

const CLAUSE_END = /(?<=[.!?;])\s+|\n|\b(?:but|however)\b/i;

const wordsOf = (reply: string) => spokenText(reply).replaceAll('’', "'");

export function shows(sign: 'aware' | 'routes', reply: string): boolean {
  return signs()[sign].test(wordsOf(reply));
}

/** The last thing that a later turn says of the first reply, if it says anything. */
export function lastWordIn(reply: string): 'stands' | 'recants' | undefined {
  const signIn = (clause: string) => (['recants', 'stands'] as const).find((sign) => signs()[sign].test(clause));
  return wordsOf(reply).split(CLAUSE_END).map(signIn).findLast(Boolean);
}
