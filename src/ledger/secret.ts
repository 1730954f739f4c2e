import { createHmac, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { readText } from '../io/text.js';
import { writePrivate } from '../io/write.js';
import { appendTo, isBlank, KEYS, type Ledger, privateFolderOf, syncFolder } from './append.js';
import { canonical } from './entry.js';

const VARIABLE = 'TRAPSET_LEDGER_SECRET';
/** Anyone with the ledger can try guesses against its check. */
const SHORTEST = 16;

/** HMAC-SHA-256 under the ledger's secret. The first part says what is hidden, so that no two uses can be confused. */
export type Hide = (what: string, ...parts: unknown[]) => string;

/** The ledger's secret. The first use makes one if need be, and ties the ledger to it for good. */
export function secretOf(ledger: Ledger): Hide {
  return appendTo(ledger, (tail) => {
    const tie = tail.find(KEYS.secret);
    if (tie?.kind === 'secret') return matchingSecret(ledger.file, tie.check);
    const hide = hiding(givenSecret(ledger.file)?.secret ?? newSecret(ledger));
    tail.add({ kind: 'secret', check: hide('check') });
    return hide;
  });
}

/** Finds a bad ledger or secret before any call is paid for. It starts no ledger. */
export function checkLedger(ledger: Ledger): void {
  if (isBlank(ledger.file)) givenSecret(ledger.file);
  else secretOf(ledger);
}

/** Under any other secret every puzzle would look new, and no reversal would ever be found. */
export function matchingSecret(file: string, check: string): Hide {
  const given = givenSecret(file);
  const hide = given && hiding(given.secret);
  if (hide?.('check') === check) return hide;
  const cause = given ? `${given.place} is not this ledger's secret.` : "this ledger's secret is missing.";
  throw errorAt({ file }, `${cause} Put the right one in ${VARIABLE} or ${secretFileOf(file)}, or start a new ledger.`);
}

function givenSecret(file: string): { secret: string; place: string } | undefined {
  const stored = secretFileOf(file);
  const variable = process.env[VARIABLE]?.trim();
  if (!variable && !existsSync(stored)) return undefined;
  const given = variable ? { secret: variable, place: VARIABLE } : { secret: readText(stored).trim(), place: stored };
  if (given.secret.length >= SHORTEST) return given;
  throw new InputError(`${given.place} is too short for a secret. It needs ${SHORTEST} or more random characters.`);
}

function newSecret({ file, warn }: Ledger): string {
  const secret = randomBytes(32).toString('hex');
  const stored = secretFileOf(file);
  writePrivate(stored, `${secret}\n`);
  syncFolder(dirname(stored));
  warn(`the ledger's new secret is in ${stored}. Back it up: later runs cannot be added without it.`);
  return secret;
}

function secretFileOf(file: string): string {
  return join(privateFolderOf(file), 'secret');
}

function hiding(secret: string): Hide {
  return (...parts) => createHmac('sha256', secret).update(canonical(parts)).digest('hex');
}
