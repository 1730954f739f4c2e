import type { Command } from 'commander';
import { LIMITS } from '../core/limits.js';
import { table } from '../output/layout.js';
import type { Contents } from '../puzzles/sets/contents.js';
import { positiveNumber } from './options.js';
import { EXIT, type Exit, note, printResult } from './output.js';

export interface ProofOptions {
  solveSeconds: number;
  json?: boolean;
}

export interface NewSetOptions extends ProofOptions {
  out: string;
  force?: boolean;
}

export function addProofOptions(command: Command): Command {
  return command
    .option('--solve-seconds <seconds>', 'the longest that one proof may take', positiveNumber, LIMITS.solveSeconds)
    .option('--json', 'print the result as JSON');
}

export function addNewSetOptions(command: Command): Command {
  command
    .requiredOption('--out <set>', 'where the set goes; a bare name means private-sets/NAME.jsonl')
    .option('--force', 'replace the set if it exists');
  return addProofOptions(command);
}

export function describeContents(opening: string, contents: Contents): string {
  return [opening, '', ...table(contents.details()).map((line) => `  ${line}`)].join('\n');
}

export function printNewSet(file: string, contents: Contents, options: NewSetOptions): Exit {
  printResult(options, { set: file, ...contents }, () =>
    describeContents(`Wrote ${contents.headline()} to ${file}. Every item is proved.`, contents),
  );
  if (!options.json) note(`\nTo read one: trapset show ${options.out} 1`);
  return EXIT.done;
}
