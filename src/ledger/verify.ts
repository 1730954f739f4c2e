import { InputError } from '../core/errors.js';
import { counted, quoted } from '../core/text.js';
import { type Fault, walkChain } from './chain.js';
import type { Entry, Head } from './entry.js';

export interface Verification {
  holds: boolean;
  /** The good entries before any fault. Of a rewritten chain, none is known to be. */
  entries: number;
  /** The ledger's own anchor, if it holds. */
  anchor?: string;
  /** How many entries the given anchor vouches for. */
  anchored?: number;
  fault?: Fault;
}

export function anchorOf({ seq, hash }: Head): string {
  return `${seq}:${hash}`;
}

export function parseAnchor(text: string): Head {
  const [, seq, hash] = /^([1-9]\d{0,14}):([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (seq && hash) return { seq: Number(seq), hash };
  const form = 'a length, a colon and 64 hex digits, as "trapset ledger anchor" prints it';
  throw new InputError(`${quoted(text)} is not an anchor. An anchor is ${form}.`);
}

/** Reads the file alone, in constant memory: no index, no secret. */
export function verifyLedger(file: string, anchor?: Head, visit?: (entry: Entry) => void): Verification {
  let anchored: Head | undefined;
  const { head, fault: broken } = walkChain(file, (entry) => {
    if (entry.seq === anchor?.seq) anchored = entry;
    visit?.(entry);
  });
  const fault = anchor ? faultAgainst(anchor, anchored, head, broken) : broken;
  if (fault) return { holds: false, entries: fault.kind === 'rewritten' ? 0 : head.seq, fault };
  return { holds: true, entries: head.seq, anchor: anchorOf(head), anchored: anchor?.seq };
}

function faultAgainst(anchor: Head, anchored: Head | undefined, head: Head, broken?: Fault): Fault | undefined {
  if (anchored) {
    if (anchored.hash === anchor.hash) return broken;
    return { kind: 'rewritten', entry: anchor.seq, expected: `hash ${anchor.hash}`, found: `hash ${anchored.hash}` };
  }
  // What an anchor covers was once whole, so a tear there is no crash.
  if (broken && broken.kind !== 'torn') return broken;
  const entries = ({ seq }: Head) => counted(seq, 'entry', 'entries');
  return { kind: 'cut', entry: head.seq + 1, expected: `at least ${entries(anchor)}`, found: entries(head) };
}
