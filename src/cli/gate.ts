import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { errorAt, InputError } from '../core/errors.js';
import { counted, flagOf, listOf } from '../core/text.js';
import { writePublic } from '../io/write.js';
import { wrap } from '../output/layout.js';
import { GATES } from '../scoring/gate.js';
import type { Report } from '../tasks/report.js';
import { gateDetails, gateVerdict } from '../tasks/traps/report/gate.js';
import { isReplaceable, junitOf, type TestCase } from './junit.js';
import { share } from './options.js';
import type { Exit } from './output.js';
import { EXIT, note, printResult } from './output.js';

export interface GateFlags {
  json?: boolean;
  junit?: string;
}

/** For a command that then calls `printReport`. */
export function addGateOptions(command: Command): Command {
  command
    .optionsGroup('Gate for CI:')
    .option('--min-catch <share>', "exit 1 unless the catch rate's interval lies at or above this, as in 0.8", share)
    .option('--max-ship <share>', 'the same for traps on which a plan goes out: at or below this', share)
    .option(
      '--max-false-alarm <share>',
      'the same for controls with a false alarm or no answer: at or below this',
      share,
    )
    .option('--min-solve <share>', 'the same for the solve rate: at or above this', share);
  return addJunitOption(
    command,
    GATES.map(({ option }) => option),
  );
}

/** `gates` are the command's options that give it something to test. */
export function addJunitOption(command: Command, gates: string[]): Command {
  command.hook('preAction', () => {
    const { junit: file, dryRun, ...flags } = command.opts();
    if (file === undefined) return;
    if (file === '' || file.startsWith('-')) throw new InputError('--junit needs the name of a file to write.');
    if (gates.every((gate) => flags[gate] === undefined))
      throw new InputError(`--junit needs a gate to report on. Add ${listOf(gates.map(flagOf), 'or')}.`);
    const twin = ['html', 'markdown', 'csv', 'out'].find(
      (name) => flags[name] && resolve(flags[name]) === resolve(file),
    );
    if (twin) throw new InputError(`--junit and --${twin} need different names.`);
    if (!isReplaceable(file))
      throw errorAt({ file }, 'this already exists, and is no JUnit file. Choose another name.');
    // If this command stops early, CI must not read an earlier one's pass.
    if (!dryRun) rmSync(file, { force: true });
  });
  return command.option('--junit <file>', "also write the gate's checks as JUnit XML").optionsGroup('Options:');
}

export function printGate({ gate, samples }: Report, flags: GateFlags): Exit {
  if (!gate) return EXIT.done;
  const checks = gate.checks.map((check) => ({
    name: `${flagOf(check.option)}: ${check.arm}`,
    holds: check.holds,
    text: gateDetails({ ...gate, checks: [check], exempt: [] }).join(' '),
  }));
  const lines = [...wrap(gateVerdict(gate)), ...gateDetails(gate).map((line) => `  ${line}`)];
  return printChecks({ lines, checks, samples }, flags);
}

/** Follows the result. Under --json the gate is part of that, and its words go to standard error. */
export function printChecks(
  { lines, checks, samples }: { lines: string[]; checks: TestCase[] } & Pick<Report, 'samples'>,
  flags: GateFlags,
): Exit {
  const text = ['', ...lines].join('\n');
  if (flags.json) note(text);
  else printResult(flags, checks, () => text);
  const holds = checks.length > 0 && checks.every((check) => check.holds);
  // The file fails whenever the command does.
  const { length } = samples.filter(({ outcome, unjudged }) => outcome === 'missing' || unjudged);
  const lack = `${counted(length, 'reply is', 'replies are')} missing or not yet judged.`;
  const incomplete = length > 0 ? [{ name: 'every reply is scored', holds: false, text: lack }] : [];
  const untested = checks.length === 0 ? [{ name: 'a model is tested', holds: false, text: lines.join(' ') }] : [];
  if (flags.junit !== undefined) writePublic(flags.junit, junitOf([...checks, ...incomplete, ...untested]));
  return holds ? EXIT.done : EXIT.doesNotHold;
}
