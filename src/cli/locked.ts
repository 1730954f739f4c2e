import type { PuzzleSet } from '../sets/store.js';
import { note } from './output.js';

const advised = new Set<string>();

/** A run keeps its copy of a locked set locked, and that is not the only place where the puzzles show. */
export function adviseLocking({ set, folder }: { set: PuzzleSet; folder: string }): void {
  if (!set.origin?.locked || advised.has(folder)) return;
  advised.add(folder);
  note(`The set is locked, but this run's replies and batch files are in plain, and quote its puzzles.`);
  note(`To lock them too, with the same passphrase or recipients: trapset lock ${folder}`);
}
