import type { Hooks } from '../../core/hooks.js';
import { LIMITS } from '../../core/limits.js';
import { admit, type Fault } from './admit.js';
import { Contents } from './contents.js';
import { fingerprintOf } from './fingerprint.js';
import type { PuzzleRecord } from './record.js';
import type { PuzzleSet } from './store.js';

export interface Verification {
  holds: boolean;
  items: number;
  faults: Fault[];
  fingerprint: string;
  fingerprintMatches?: boolean;
  contents: Contents;
}

/** Proves every item of a set again, and compares its fingerprint with one that was announced. */
export function verifySet(
  set: PuzzleSet,
  options: Hooks & { fingerprint?: string; solveSeconds?: number } = {},
): Verification {
  // A stored key that is not open claims to be the only solution, and is scored so.
  const claims = set.items.map((item) =>
    item.kind === 'control' ? { ...item, key: { open: false, ...item.key } } : item,
  );
  const { certified, faults } = admit(
    claims as PuzzleRecord[],
    options.solveSeconds ?? LIMITS.solveSeconds,
    options.onProgress,
  );
  const fingerprint = fingerprintOf(set);
  const fingerprintMatches = options.fingerprint === undefined ? undefined : options.fingerprint === fingerprint;
  const holds = faults.length === 0 && fingerprintMatches !== false;
  return { holds, items: claims.length, faults, fingerprint, fingerprintMatches, contents: Contents.of(certified) };
}
