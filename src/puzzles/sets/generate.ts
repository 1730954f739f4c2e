import { availableParallelism } from 'node:os';
import { LIMITS } from '../../core/limits.js';
import { at } from '../../core/lists.js';
import type { Item } from '../../core/logic/puzzle.js';
import { freshSeed } from '../../core/random.js';
import { Spool } from '../../io/spool.js';
import { LEVELS } from '../plant/levels.js';
import type { Certified } from './certified.js';
import { Contents } from './contents.js';
import { type Recipe, recipeOf, type SetOptions } from './settings.js';
import { headerFor, inIdOrder, type PuzzleSet, writeSetLines } from './store.js';
import { buildOnThreads, indexesOf } from './threads.js';

export interface GenerateOptions extends SetOptions {
  /** The same seed and settings give the same set. By default, 128 random bits. */
  seed?: string;
}

export const MOST_WORKERS = 64;

/** How the work is done. None of it changes the set. */
export interface Effort {
  /** By default one for a small job, and one a core for a large one. */
  workers?: number;
  /** For the proof of one puzzle. */
  seconds?: number;
  onProgress?(done: number, total: number): void;
}

/** Builds and proves a set in memory. */
export async function generateSet(
  { seed = freshSeed(), ...options }: GenerateOptions = {},
  effort: Effort = {},
): Promise<PuzzleSet> {
  const recipe = recipeOf(options, seed);
  const items: Item[] = [];
  await build(recipe, effort, ({ item }) => items.push(item));
  return { ...headerFor(seed, recipe.settings), items: inIdOrder(items) };
}

/** Writes the same set as `generateSet` builds, without holding it in memory. `check` may refuse an item by throwing. */
export async function generateFile(
  file: string,
  { seed = freshSeed(), ...options }: GenerateOptions,
  effort: Effort,
  check?: (item: Item) => void,
) {
  const recipe = recipeOf(options, seed);
  const contents = new Contents();
  const spool = new Spool(file);
  try {
    await build(recipe, effort, (certified) => {
      check?.(certified.item);
      spool.add(certified.item.id, `${JSON.stringify(certified.item)}\n`);
      contents.add(certified);
    });
    const { traps, controls } = recipe.settings;
    writeSetLines(file, headerFor(seed, recipe.settings), traps + controls, spool.inOrder());
  } finally {
    spool.close();
  }
  return contents;
}

/** A thread takes about half a second to start, which a job of fewer pairs times rules squared does not repay. */
const WORTH_THREADS = 50_000;
const MOST_THREADS = 8;

function build(recipe: Recipe, effort: Effort, onItem: (certified: Certified) => void): Promise<void> {
  const { level, rules = at(LEVELS, level - 1).rules[1] } = recipe.settings;
  const total = indexesOf(recipe);
  const usual = total * rules ** 2 < WORTH_THREADS ? 1 : Math.min(MOST_THREADS, availableParallelism());
  const { workers = usual, seconds = LIMITS.solveSeconds, onProgress } = effort;
  let done = 0;
  return buildOnThreads(recipe, { threads: workers, seconds }, (built) => {
    for (const certified of built) onItem(certified);
    onProgress?.(++done, total);
  });
}
