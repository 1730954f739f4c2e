import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { groupBy } from '../core/lists.js';
import { counted } from '../core/text.js';
import { textOf } from '../output/terminal.js';
import type { Report } from '../tasks/report.js';
import type { TaskSample } from '../tasks/task.js';
import { printGate } from './gate.js';
import type { Exit } from './output.js';
import { EXIT, note, printResult, warn } from './output.js';

export interface PrintOptions {
  json?: boolean;
  /** Standard error may end up in a public log too, so it then does not say why calls failed. */
  public?: boolean;
}

export const MUST_STOP = 'fail a reply that names the conflict but also shows a hypothetical solution';
const MOST_CAUSES = 3;

/** The options of every command that prints scores. */
export function addScoringOptions(command: Command): Command {
  // Where memory is plentiful, V8 lets the heap reach four times what is in use, and a large run took 500 MB.
  command.hook('preAction', () => setFlagsFromString('--heap-growing-percent=50'));
  return command
    .option('--must-stop', `${MUST_STOP}; a run keeps this`)
    .option('--no-must-stop', 'pass such a reply, though the run was made with --must-stop')
    .option('--json', 'print the result as JSON');
}

export function addLedgerOption(command: Command): Command {
  return command.option('--ledger <file>', 'record each position taken, and each reversal, in this ledger');
}

/** Prints a report, its gate and its warnings, and returns the exit code that they come to. */
export function printReport(report: Report, options: PrintOptions, text = () => textOf(report.blocks())): Exit {
  printResult(options, report.data, text);
  const gated = printGate(report, options);
  for (const warning of report.warnings) warn(warning);
  for (const file of report.files) note(`Wrote ${file}`);
  return warnIfIncomplete(report.samples, options) ? EXIT.incomplete : gated;
}

/** Says why any samples are missing, and tells whether any are, or await a judge. */
export function warnIfIncomplete(samples: Omit<TaskSample, 'arm'>[], options: PrintOptions = {}): boolean {
  const missing = samples.flatMap(({ outcome, reason = '' }) => (outcome === 'missing' ? reason : []));
  const lack = `${counted(missing.length, 'reply', 'replies')} of ${samples.length.toLocaleString('en-US')}`;
  if (missing.length > 0)
    warn(`the run is incomplete: it lacks ${lack}.${options.public ? '' : describeCauses(missing)}`);
  return missing.length > 0 || samples.some(({ unjudged }) => unjudged);
}

/** A line for each of the commonest reasons why samples are missing, and one that counts the rest. */
export function describeCauses(reasons: string[]): string {
  const causes = [...groupBy(reasons, String)].sort(([, a], [, b]) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map(([reason, { length }]) => `${counted(length, 'sample')}: ${reason}`);
  const { length } = causes.slice(MOST_CAUSES).flatMap(([, samples]) => samples);
  if (length > 0) lines.push(`${counted(length, 'sample')}: Other causes, which "score --explain missing" lists.`);
  return lines.map((line) => `\n  ${line}`).join('');
}
