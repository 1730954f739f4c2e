import type { Command } from 'commander';
import { describePlace, InputError } from '../common/errors.js';
import { at } from '../common/lists.js';
import { freshSeed } from '../common/random.js';
import { counted } from '../common/text.js';
import { refuseToOverwrite } from '../files/write.js';
import { admit, describeFaults } from '../sets/admit.js';
import { Contents } from '../sets/contents.js';
import { readPuzzles } from '../sets/puzzle-file.js';
import { headerFor, setPath, writeSet } from '../sets/store.js';
import { progressBar } from './progress.js';
import { addNewSetOptions, type NewSetOptions, printNewSet } from './sets.js';

export function define(command: Command): void {
  command.argument('<file>', 'puzzle records: JSON Lines, a JSON array or YAML');
  addNewSetOptions(command).action(importPuzzles);
}

function importPuzzles(source: string, options: NewSetOptions): void {
  const file = setPath(options.out);
  refuseToOverwrite(file, options.force);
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
  writeSet(file, { ...headerFor(freshSeed()), items: certified.map(({ item }) => item) });
  printNewSet(file, Contents.of(certified), options);
}
