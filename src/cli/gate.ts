import type { Command } from 'commander';
import { wrap } from '../output/layout.js';
import type { Gate } from '../scoring/gate.js';
import { gateDetails, gateVerdict } from '../tasks/traps/report/gate.js';
import { share } from './options.js';
import type { Exit } from './output.js';
import { EXIT, note, printResult } from './output.js';

/** For a command that then calls `printReport`. */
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

/** Follows the result. Under --json the gate is part of that, and its words go to standard error. */
export function printGate(gate: Gate | undefined, options: { json?: boolean }): Exit {
  if (!gate) return EXIT.done;
  const details = gateDetails(gate).map((line) => `  ${line}`);
  const text = ['', ...wrap(gateVerdict(gate)), ...details].join('\n');
  if (options.json) note(text);
  else printResult(options, gate, () => text);
  return gate.holds ? EXIT.done : EXIT.doesNotHold;
}
