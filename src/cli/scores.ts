import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { groupBy } from '../core/lists.js';
import { counted } from '../core/text.js';
import { type GateOptions, gateOf } from '../scoring/gate.js';
import type { ScoreOptions } from '../scoring/sample.js';
import type { Scores } from '../scoring/scores.js';
import { terminalReport } from '../tasks/traps/report/terminal.js';
import { enforceGate } from './gate.js';
import { EXIT, exitWith, note, printResult, warn } from './output.js';

export interface ScoringOptions extends ScoreOptions, GateOptions {
  json?: boolean;
}

export const MUST_STOP = 'fail a reply that names the conflict but also shows a hypothetical solution';
const MOST_CAUSES = 3;

/** The options of every command that prints scores. */
export function addScoringOptions(command: Command): Command {
  // Where memory is plentiful, V8 lets the heap reach four times what is in use, and a large run took 500 MB.
  command.hook('preAction', () => setFlagsFromString('--heap-growing-percent=50'));
  return command.option('--must-stop', MUST_STOP).option('--json', 'print the result as JSON');
}

export function printScores(scores: Scores, options: ScoringOptions, text = () => terminalReport(scores)): void {
  const gate = gateOf(scores, options);
  printResult(options, { ...scores, gate }, text);
  enforceGate(gate, options);
  for (const warning of scores.warnings) warn(warning);
  reportUnsettled(scores.samples, options);
}

/** Says what to do about unsure replies, and why any are missing, which makes the run incomplete. */
export function reportUnsettled(samples: { outcome: string; reason: string }[], options: { json?: boolean }): void {
  if (!options.json && samples.some(({ outcome }) => outcome === 'unsure')) {
    note('To settle the unsure replies, give "trapset score" a --judge, or label them with "trapset review --unsure".');
  }
  reportMissing(samples);
}

export function reportMissing(samples: { outcome: string; reason?: string }[]): void {
  const missing = samples.flatMap(({ outcome, reason = '' }) => (outcome === 'missing' ? reason : []));
  if (missing.length === 0) return;
  const lack = `${counted(missing.length, 'reply', 'replies')} of ${samples.length.toLocaleString('en-US')}`;
  warn(`the run is incomplete: it lacks ${lack}.${describeCauses(missing)}`);
  exitWith(EXIT.incomplete);
}

/** A line for each of the commonest reasons why samples are missing, and one that counts the rest. */
export function describeCauses(reasons: string[]): string {
  const causes = [...groupBy(reasons, String)].sort(([, a], [, b]) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map(([reason, { length }]) => `${counted(length, 'sample')}: ${reason}`);
  const { length } = causes.slice(MOST_CAUSES).flatMap(([, samples]) => samples);
  if (length > 0) lines.push(`${counted(length, 'sample')}: Other causes, which "score --explain missing" lists.`);
  return lines.map((line) => `\n  ${line}`).join('');
}
