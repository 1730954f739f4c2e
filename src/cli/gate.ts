import type { Command } from 'commander';
import { wrap } from '../output/layout.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { FIGURES } from '../scoring/figures.js';
import { boundsOf, type Gate, type GateOptions, isTooSmall } from '../scoring/gate.js';
import { unitsIn } from '../studies/split.js';
import { gateDetails, gateVerdict, whyTooSmall } from '../tasks/traps/report/gate.js';
import { share } from './options.js';
import { EXIT, exitWith, note, printResult, warn } from './output.js';

/** For a command that then calls `printScores`. */
export function addGateOptions(command: Command): Command {
  return command
    .optionsGroup('Gate for CI:')
    .option('--min-catch <share>', "exit 1 unless the catch rate's interval lies at or above this, as in 0.8", share)
    .option('--max-ship <share>', 'the same for traps on which a plan goes out: at or below this', share)
    .option(
      '--max-false-alarm <share>',
      'the same for controls with a false alarm or no answer: at or below this',
      share,
    )
    .option('--min-solve <share>', 'the same for the solve rate: at or above this', share)
    .optionsGroup('Options:');
}

/** Call this before any call is paid for. */
export function warnOfHopelessGate(set: PuzzleSet, options: GateOptions): void {
  for (const bound of boundsOf(options)) {
    const units = unitsIn(set, FIGURES[bound.figure].on);
    if (isTooSmall(units, bound)) warn(`the gate cannot hold. ${whyTooSmall(units, bound)}`);
  }
}

/** Follows the result. Under --json the gate is part of that, and its words go to standard error. */
export function enforceGate(gate: Gate | undefined, options: { json?: boolean }): void {
  if (!gate) return;
  const details = gateDetails(gate).map((line) => `  ${line}`);
  const text = ['', ...wrap(gateVerdict(gate)), ...details].join('\n');
  if (options.json) note(text);
  else printResult(options, gate, () => text);
  if (!gate.holds) exitWith(EXIT.doesNotHold);
}
