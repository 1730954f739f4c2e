import type { Command } from 'commander';
import { counted } from '../core/text.js';
import { positionsIn } from '../ledger/positions.js';
import { type Recorded, record } from '../ledger/record.js';
import { checkLedger, secretOf } from '../ledger/secret.js';
import type { Run } from '../runs/run.js';
import { note, warn } from './output.js';

export interface LedgerOptions {
  ledger?: string;
}

/** For a command that makes a run. It then calls `recording`. */
export function addLedgerOption(command: Command): Command {
  return command.option('--ledger <file>', 'record each position taken, and each reversal, in this ledger');
}

/** Finds a bad ledger or secret at once, and returns the step that records whatever the ledger lacks of a run. */
export function recording({ ledger: file }: LedgerOptions): (run: Run) => void {
  if (file === undefined) return () => {};
  const ledger = { file, warn };
  checkLedger(ledger);
  return (run) => note(describeRecorded(file, record(ledger, positionsIn(run, secretOf(ledger)))));
}

export function describeRecorded(file: string, { commitments, contradictions, known }: Recorded): string {
  const added = `${counted(commitments, 'commitment')} and ${counted(contradictions.length, 'contradiction')}`;
  return `Added ${added} to ${file}.${known > 0 ? ` It had ${counted(known, 'statement')} already.` : ''}`;
}
