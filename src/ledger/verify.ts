import { InputError } from '../core/errors.js';
import { counted, quoted } from '../core/text.js';
import { checkFormat } from '../io/format.js';
import { jsonOrNothing } from '../io/json.js';
import type { Line } from '../io/line.js';
import { readLines } from '../io/lines.js';
import { isObject } from '../io/shape.js';
import { canonical, entrySchema, FORMAT, type Head, hashOf, type LedgerEntry, NO_HEAD } from './entry.js';

const CAUSES = {
  empty: 'the file is empty',
  torn: 'its line is torn, by a crash in mid-write or by a cut',
  unreadable: 'its line is not a JSON object of strings and numbers',
  start: 'the file does not open as a ledger does',
  order: 'an entry was removed, added or moved here',
  hash: 'it was changed after it was written',
  link: 'it does not follow from the entry before it, so one of the two was replaced',
  spelling: 'its line is not canonical JSON',
  shape: 'its fields are not those of an entry',
  cut: 'the ledger ends before its anchor, so its tail was cut off',
  rewritten: 'it is not the entry that was anchored, so the chain was rewritten at or before it',
} as const;

/** The first thing wrong with a ledger. An entry's number is its line. */
export interface Fault {
  kind: keyof typeof CAUSES;
  entry: number;
  expected: string;
  found: string;
}

export function describeFault({ kind, entry, expected, found }: Fault): string {
  return `entry ${entry} is bad: ${CAUSES[kind]}.\n  expected: ${expected}\n  found:    ${found}`;
}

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

export function parseAnchor(text: string): Head {
  const [, seq, hash] = /^([1-9]\d{0,14}):([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (seq && hash) return { seq: Number(seq), hash };
  const form = 'a length, a colon and 64 hex digits, as "trapset ledger anchor" prints it';
  throw new InputError(`${quoted(text)} is not an anchor. An anchor is ${form}.`);
}

/** Reads the file alone, in constant memory: no index, no secret. */
export function verifyLedger(file: string, anchor?: Head, visit?: (entry: LedgerEntry) => void): Verification {
  let anchored: Head | undefined;
  const { head, fault: broken } = walkChain(file, (entry) => {
    if (entry.seq === anchor?.seq) anchored = entry;
    visit?.(entry);
  });
  const fault = anchor ? faultAgainst(anchor, anchored, head, broken) : broken;
  if (fault) return { holds: false, entries: fault.kind === 'rewritten' ? 0 : head.seq, fault };
  return { holds: true, entries: head.seq, anchor: `${head.seq}:${head.hash}`, anchored: anchor?.seq };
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

/** A head, and the byte at which its line starts. */
export interface Mark extends Head {
  offset: number;
}

interface Walk {
  /** Of the last good entry. */
  head: Head;
  /** The last line that was read, which is the bad one if there is a fault. */
  line?: Line;
  fault?: Fault;
}

/** Checks each entry and hands it on, up to the first fault. `from` is an entry that is taken on trust. */
export function walkChain(file: string, visit: (entry: LedgerEntry, offset: number) => void, from?: Mark): Walk {
  let head: Head = from ?? NO_HEAD;
  let line: Line | undefined;
  for (line of readLines(file, from?.offset)) {
    if (line.offset === from?.offset) continue;
    const value = jsonOrNothing(line.text);
    if (head.seq === 0 && isSound(value) && value.kind === 'start') checkFormat(value, FORMAT, { file });
    const fault = faultIn(value, line, head);
    if (fault) return { head, line, fault: { ...fault, entry: head.seq + 1 } };
    const entry = value as LedgerEntry;
    visit(entry, line.offset);
    head = entry;
  }
  return line ? { head, line } : { head, fault: { kind: 'empty', entry: 1, expected: 'an entry', found: 'nothing' } };
}

/** The entry whose line starts at a byte, if there is one and it matches its own hash. */
export function entryAt(file: string, offset: number): LedgerEntry | undefined {
  const [line] = readLines(file, offset);
  return line && entryIn(line);
}

export function entryIn(line: Line): LedgerEntry | undefined {
  const value = jsonOrNothing(line.text);
  return isSound(value) && isSpelt(value, line) ? entrySchema.safeParse(value).data : undefined;
}

function faultIn(value: unknown, line: Line, before: Head): Omit<Fault, 'entry'> | undefined {
  if (!isFlat(value)) {
    // The first line is written whole or not at all, so a file of some other kind is never taken for torn.
    const later = value === undefined && !line.ended ? 'torn' : 'unreadable';
    if (before.seq > 0) return { kind: later, expected: 'a whole entry', found: quoted(line.text, 60) };
    // A file that was named by mistake could open with a seed or a key, so it is not quoted.
    return { kind: 'start', expected: 'a whole entry', found: 'a line of another kind' };
  }
  const differs = (kind: Fault['kind'], field: string, expected: string | number) =>
    value[field] === expected
      ? undefined
      : { kind, expected: `${field} ${expected}`, found: `${field} ${String(value[field] ?? 'absent').slice(0, 64)}` };
  return (
    (before.seq === 0 ? differs('start', 'kind', 'start') : undefined) ??
    differs('order', 'seq', before.seq + 1) ??
    differs('hash', 'hash', hashOf(value)) ??
    differs('link', 'prev', before.hash) ??
    misspelling(value, line) ??
    misshape(value)
  );
}

/** A line with a key written twice could show one claim to a person and another to the hash. */
function misspelling(value: object, line: Line): Omit<Fault, 'entry'> | undefined {
  if (isSpelt(value, line)) return undefined;
  const right = canonical(value);
  const column = line.text.split('').findIndex((character, index) => character !== right[index]);
  const excerpt = (text: string) => `${quoted(text.slice(column), 40)} at column ${column + 1}`;
  return { kind: 'spelling', expected: excerpt(right), found: excerpt(line.text) };
}

function misshape(value: object): Omit<Fault, 'entry'> | undefined {
  const [issue] = entrySchema.safeParse(value).error?.issues ?? [];
  return (
    issue && { kind: 'shape', expected: 'the fields of its kind', found: [...issue.path, issue.message].join(': ') }
  );
}

/** Git on Windows may add a carriage return, which changes no entry. */
function isSpelt(value: object, { text }: Line): boolean {
  return canonical(value) === (text.endsWith('\r') ? text.slice(0, -1) : text);
}

function isSound(value: unknown): value is Record<string, unknown> {
  return isFlat(value) && value.hash === hashOf(value);
}

/** Entries hold only strings and numbers. Anything else might have no canonical form. */
function isFlat(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) return false;
  return Object.values(value).every((field) => typeof field === 'string' || Number.isFinite(field));
}
