import type { Command } from 'commander';
import { describePlace, InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import { freshSeed } from '../core/random.js';
import { counted } from '../core/text.js';
import { admit, describeFaults } from '../puzzles/sets/admit.js';
import { Contents } from '../puzzles/sets/contents.js';
import { readPuzzles } from '../puzzles/sets/puzzle-file.js';
import type { PuzzleRecord } from '../puzzles/sets/record.js';
import { headerFor, newSetPath, writeSet } from '../puzzles/sets/store.js';
import { progressBar } from './progress.js';
import { addNewSetOptions, type NewSetOptions, printNewSet } from './sets.js';
import { warnOfUnreadable } from './unreadable.js';

export function define(command: Command): void {
  command.argument('<file>', 'puzzle records: JSON Lines, a JSON array or YAML');
  addNewSetOptions(command).action(importPuzzles);
}

function importPuzzles(source: string, options: NewSetOptions): void {
  const file = newSetPath(options.out, options.force);
  const puzzles = readPuzzles(source);
  const bar = progressBar('Proving');
  const records = puzzles.map(({ record }) => record);
  const { certified, faults } = admit(records, options.solveSeconds, bar.update);
  bar.stop();
  if (faults.length > 0) {
    const lines = describeFaults(faults, (index) => describePlace(at(puzzles, index).place));
    throw new InputError(
      `${faults.length} of ${counted(puzzles.length, 'puzzle')} refused, so no set was written.\n\n${lines}`,
    );
  }
  const header = headerFor(freshSeed());
  writeSet(file, { ...header, canary: canaryOf(records) ?? header.canary, items: certified.map(({ item }) => item) });
  warnOfUnreadable(certified.map(({ item }) => item));
  printNewSet(file, Contents.of(certified), options);
}

/** Puzzles that came with one canary keep it, so that their set and its exports all carry the same. */
function canaryOf(records: PuzzleRecord[]): string | undefined {
  const [canary, ...others] = new Set(records.map((record) => record.canary));
  return typeof canary === 'string' && canary !== '' && others.length === 0 ? canary : undefined;
}
