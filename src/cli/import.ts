import type { Command } from 'commander';
import { importSet } from '../studies/own-sets.js';
import { action } from './output.js';
import { progressBar } from './progress.js';
import { addNewSetOptions, type NewSetOptions, printNewSet } from './sets.js';

export function define(command: Command): void {
  command.argument('<file>', 'puzzle records: JSON Lines, a JSON array or YAML');
  addNewSetOptions(command).action(action(importPuzzles));
}

function importPuzzles(source: string, options: NewSetOptions) {
  const bar = progressBar('Proving');
  try {
    const { set, contents } = importSet(source, { ...options, onProgress: bar.update });
    bar.stop();
    return printNewSet(set, contents, options);
  } finally {
    bar.stop();
  }
}
