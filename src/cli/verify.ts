import type { Command } from 'commander';
import { counted } from '../common/text.js';
import { admit, describeFaults } from '../sets/admit.js';
import { Contents } from '../sets/contents.js';
import type { PuzzleRecord } from '../sets/record.js';
import { findSet, readSet } from '../sets/store.js';
import { EXIT, exitWith, printResult } from './output.js';
import { progressBar } from './progress.js';
import { addProofOptions, describeContents, type ProofOptions } from './sets.js';

export function define(command: Command): void {
  addProofOptions(command.argument('<set>', 'the set to prove')).action(verify);
}

async function verify(name: string, options: ProofOptions): Promise<void> {
  const { items } = await readSet(name);
  const bar = progressBar('Proving');
  const { certified, faults } = admit(items as PuzzleRecord[], options.solveSeconds, bar.update);
  bar.stop();
  const contents = Contents.of(certified);
  const holds = faults.length === 0;
  printResult(options, { holds, items: items.length, faults, secondOpinions: contents.secondOpinions }, () => {
    if (holds) return describeContents(`Proved all ${contents.headline()}.`, contents);
    const lines = describeFaults(faults, (index) => `${findSet(name)}, item ${index + 1}`);
    return `${faults.length} of ${counted(items.length, 'item')} could not be proved.\n\n${lines}`;
  });
  if (!holds) exitWith(EXIT.doesNotHold);
}
