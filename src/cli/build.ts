import { type GenerateOptions, generateSet } from '../puzzles/sets/generate.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { progressBar } from './progress.js';

/** Builds a set in memory for a user who is watching. */
export function generateWatched(options: GenerateOptions): Promise<PuzzleSet> {
  const bar = progressBar('Building');
  return generateSet(options, { onProgress: bar.update }).finally(bar.stop);
}
