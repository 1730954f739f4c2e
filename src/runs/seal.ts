import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { derive } from '../core/random.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

// A run of a locked set may have cases that quote its puzzles. They are encrypted under a key from the set's seed,
// so they open for whoever can open the set, whichever way that was locked.

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const keyOf = ({ seed }: PuzzleSet) => Buffer.from(derive(seed, 'cases'), 'hex');

export function seal(value: unknown, set: PuzzleSet): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(set), nonce);
  const parts = [nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString('base64');
}

/** Nothing if the text is damaged. */
export function unseal(text: string, set: PuzzleSet): unknown {
  const bytes = Buffer.from(text, 'base64');
  try {
    const cipher = createDecipheriv(CIPHER, keyOf(set), bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const plain = Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]);
    return JSON.parse(plain.toString());
  } catch {
    return undefined;
  }
}
