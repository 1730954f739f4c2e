import type { PuzzleSet } from '../puzzles/sets/store.js';
import { wholeOf } from '../runs/locked-run.js';
import { note } from './output.js';

const advised = new Set<string>();

/** A run keeps its copy of a locked set locked, and that is not the only place where the puzzles show. */
export function adviseLocking({ set, folder }: { set: PuzzleSet; folder: string }): void {
  const whole = wholeOf(folder);
  if (!set.origin?.locked || advised.has(whole)) return;
  advised.add(whole);
  note(`The set is locked, but ${whole} is in plain, and what it holds quotes the puzzles.`);
  note(`When it is finished, lock it with the set's passphrase or --recipient keys: trapset lock ${whole}`);
}
