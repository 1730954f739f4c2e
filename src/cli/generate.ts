import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { isLocked } from '../io/age.js';
import { type GenerateOptions, generateFile, MOST_WORKERS } from '../puzzles/sets/generate.js';
import { optionsLike } from '../puzzles/sets/like.js';
import { findSet, newSetPath, readSet } from '../puzzles/sets/store.js';
import { addKnobs } from './knobs.js';
import { wholeNumber } from './options.js';
import { note } from './output.js';
import { progressBar } from './progress.js';
import { addNewSetOptions, type NewSetOptions, printNewSet } from './sets.js';

interface Options extends NewSetOptions, GenerateOptions {
  like?: string;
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
    .option('--like <set>', 'take the settings of this set, with a fresh seed; options that are given outrank them')
    .option('--seed <text>', 'the same seed gives the same set, so keep it secret (default: 128 random bits)')
    .option(
      '--workers <n>',
      'threads to use; the set does not depend on it (default: one a core)',
      wholeNumber(1, MOST_WORKERS),
    );
  addKnobs(command).action(generate);
}

async function generate(options: Options): Promise<void> {
  const { out, force, json, solveSeconds, workers, like, ...given } = options;
  const file = newSetPath(out, force);
  const settings = like === undefined ? given : optionsLike(await readSet(like), findSet(like), given);
  if (like !== undefined && isLocked(findSet(like)))
    note(`${like} is locked, and the new set will not be. Use: trapset lock ${out}`);
  const bar = progressBar('Building');
  // The reader is slow to load, and the built-in domains are known to be readable.
  const hasOwnWords = given.domain?.some((domain) => typeof domain !== 'string' || existsSync(domain));
  const check = hasOwnWords ? (await import('../scoring/unreadable.js')).readabilityCheck() : undefined;
  const effort = { workers, seconds: solveSeconds, onProgress: bar.update };
  const contents = await generateFile(file, settings, effort, check).finally(bar.stop);
  printNewSet(file, contents, options);
}
