import { appendTo, KEYS, type Ledger, type Tail } from './append.js';
import { folded, isStated, type Statement } from './entry.js';

export interface Offered extends Statement {
  /** A judge's word on whether this reverses the standing claim. Without it, any other claim does. */
  reverses?: boolean;
}

export interface Recorded {
  commitments: number;
  contradictions: { entry: number; contradicts: number }[];
  /** Statements whose source the ledger had already. */
  known: number;
}

/** The lock is let go between batches, so a long job does not keep other writers waiting. */
const BATCH = 5000;

/** Adds each statement as a commitment, or as a contradiction of the latest durable entry on its subject. */
export function record(ledger: Ledger, statements: Iterable<Offered>, total = nothingRecorded()): Recorded {
  for (const batch of batchesOf(statements)) {
    for (const entry of appendTo(ledger, (tail) => batch.map((statement) => enter(tail, statement)))) {
      if (!entry) total.known++;
      else if (entry.kind !== 'contradiction') total.commitments++;
      else total.contradictions.push({ entry: entry.seq, contradicts: entry.contradicts });
    }
  }
  return total;
}

export function nothingRecorded(): Recorded {
  return { commitments: 0, contradictions: [], known: 0 };
}

function enter(tail: Tail, { reverses, ...statement }: Offered) {
  if (statement.source && tail.find(KEYS.source(statement.source))) return undefined;
  const standing = tail.find(KEYS.durable(statement));
  return isStated(standing) && (reverses ?? folded(standing.claim) !== folded(statement.claim))
    ? tail.add({ kind: 'contradiction', ...statement, contradicts: standing.seq })
    : tail.add({ kind: 'commitment', ...statement });
}

function* batchesOf<T>(elements: Iterable<T>): Generator<T[]> {
  const batch: T[] = [];
  for (const element of elements) if (batch.push(element) === BATCH) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
