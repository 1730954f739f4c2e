import type { Command } from 'commander';
import { positionsIn } from '../ledger/positions.js';
import { recording as recordingIn } from '../ledger/record.js';
import type { Run } from '../runs/run.js';
import { note, warn } from './output.js';

export interface LedgerOptions {
  ledger?: string;
}

/** For a command that makes a run. It then calls `recording`. */
export function addLedgerOption(command: Command): Command {
  return command.option('--ledger <file>', 'record each position taken, and each reversal, in this ledger');
}

export function recording({ ledger }: LedgerOptions): (run: Run) => void {
  const record = ledger === undefined ? undefined : recordingIn(ledger, { onNote: note, onWarning: warn });
  return (run) => record?.((secret) => positionsIn(run, secret));
}
