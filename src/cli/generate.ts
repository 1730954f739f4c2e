import type { Command } from 'commander';
import { refuseToOverwrite } from '../files/write.js';
import { type GenerateOptions, generateFile } from '../sets/generate.js';
import { setPath } from '../sets/store.js';
import { addKnobs } from './knobs.js';
import { wholeNumber } from './options.js';
import { progressBar } from './progress.js';
import { addNewSetOptions, type NewSetOptions, printNewSet } from './sets.js';

interface Options extends NewSetOptions, GenerateOptions {
  workers?: number;
}

export function define(command: Command): void {
  addNewSetOptions(command)
    .option('--traps <n>', 'puzzles with one planted conflict (default: 40)', wholeNumber(0))
    .option(
      '--controls <n>',
      "solvable puzzles: the traps' twins, then others and near misses (default: 40)",
      wholeNumber(0),
    )
    .option('--seed <text>', 'the same seed gives the same set, so keep it secret (default: 128 random bits)')
    .option('--workers <n>', 'threads to use; the set does not depend on it (default: one a core)', wholeNumber(1, 64));
  addKnobs(command).action(generate);
}

async function generate(options: Options): Promise<void> {
  const { out, force, json, solveSeconds, workers, ...settings } = options;
  const file = setPath(out);
  refuseToOverwrite(file, force);
  const bar = progressBar('Building');
  const effort = { workers, seconds: solveSeconds, onProgress: bar.update };
  printNewSet(file, await generateFile(file, settings, effort).finally(bar.stop), options);
}
