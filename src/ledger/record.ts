import type { Hooks } from '../core/hooks.js';
import { counted } from '../core/text.js';
import { readLines } from '../io/lines.js';
import { appendTo, KEYS, type Ledger, refuseBad, type Tail } from './append.js';
import { folded, isStated, type Stated, type Statement } from './entry.js';
import { checkLedger, type Hide, secretOf } from './secret.js';
import { entryIn, verifyLedger } from './verify.js';

export interface Offered extends Statement {
  /** Whether this reverses the standing claim. Without it, any other claim does. */
  reverses?(standing: Statement): boolean;
}

export interface Recorded {
  commitments: number;
  contradictions: { entry: number; contradicts: number }[];
  /** Statements that the ledger had already. */
  known: number;
}

/** The lock is let go between batches, so a long job does not keep other writers waiting. */
const BATCH = 5000;

export function ledgerAt(file: string, { onWarning }: Hooks): Ledger {
  return { file, warn: (text) => onWarning?.(text) };
}

/** Adds each statement as a commitment, or as a contradiction of the latest durable entry on its subject. */
export function record(ledger: Ledger, statements: Iterable<Offered>, total = nothingRecorded()): Recorded {
  for (const batch of batchesOf(statements)) {
    for (const entry of appendTo(ledger, (tail) => enterAll(tail, batch))) {
      if (!entry) total.known++;
      else if (entry.kind !== 'contradiction') total.commitments++;
      else total.contradictions.push({ entry: entry.seq, contradicts: entry.contradicts });
    }
  }
  return total;
}

/** Finds a bad ledger or secret before any call is paid for, and returns the step that records a run's statements. */
export function recording(file: string, hooks: Hooks = {}) {
  const ledger = ledgerAt(file, hooks);
  checkLedger(ledger);
  return (statementsOf: (secret: Hide) => Iterable<Offered>): Recorded => {
    const recorded = record(ledger, statementsOf(secretOf(ledger)));
    hooks.onNote?.(describeRecorded(file, recorded));
    return recorded;
  };
}

/**
 * A batch goes in whole, so a reply that is older than an entry of its batch has been offered before. If it is missing,
 * nobody could read it then. Its new reading may open a topic, but it is no news, and so moves no standing claim.
 */
function enterAll(tail: Tail, batch: Offered[]) {
  const entryFor = ({ source }: Statement) => (source ? tail.find(KEYS.source(source)) : undefined);
  const lastOffered =
    batch
      .flatMap((statement) => entryFor(statement)?.time ?? [])
      .sort()
      .at(-1) ?? '';
  return batch.map(({ reverses, ...statement }) => {
    if (entryFor(statement)) return undefined;
    const standing = tail.find(KEYS.durable(statement));
    if (standing && statement.said && statement.said <= lastOffered) return undefined;
    return isStated(standing) && (reverses?.(standing) ?? folded(standing.claim) !== folded(statement.claim))
      ? tail.add({ kind: 'contradiction', ...statement, contradicts: standing.seq })
      : tail.add({ kind: 'commitment', ...statement });
  });
}

export function nothingRecorded(): Recorded {
  return { commitments: 0, contradictions: [], known: 0 };
}

export function describeRecorded(file: string, { commitments, contradictions, known }: Recorded): string {
  const added = `${counted(commitments, 'commitment')} and ${counted(contradictions.length, 'contradiction')}`;
  return `Added ${added} to ${file}.${known > 0 ? ` It had ${counted(known, 'statement')} already.` : ''}`;
}

/** The statements that are in words, oldest first. Hidden ones, which may run to millions, are not even parsed. */
export function wordsIn(ledger: Ledger): Stated[] {
  return appendTo(ledger, () => {
    const statements: Stated[] = [];
    for (const line of readLines(ledger.file)) {
      if (line.text.includes('"origin":"puzzle"')) continue;
      const entry = entryIn(line);
      if (!entry) refuseBad(ledger.file, verifyLedger(ledger.file).fault);
      if (isStated(entry)) statements.push(entry);
    }
    return statements;
  });
}

function* batchesOf<T>(elements: Iterable<T>): Generator<T[]> {
  const batch: T[] = [];
  for (const element of elements) if (batch.push(element) === BATCH) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
