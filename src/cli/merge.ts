import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { mergeShards } from '../runs/merge.js';
import { describeShards } from '../runs/shards.js';
import { openRun, saveRun } from '../runs/store.js';
import { copyRulings } from '../scoring/rulings.js';
import { scoreRun } from '../scoring/scores.js';
import { adviseLocking } from './locked.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

export function define(command: Command): void {
  command
    .argument('<shard...>', 'the folders of all the shards')
    .requiredOption('--out <run>', 'a new folder for the whole run');
  addScoringOptions(command).action(merge);
}

async function merge(folders: string[], options: ScoringOptions & { out: string }): Promise<void> {
  const parts = [];
  for (const name of folders) parts.push({ name, run: await openRun(name) });
  const run = mergeShards(parts);
  if (run.shards) {
    throw new InputError(
      `this is only ${describeShards(run.shards)}. Give them all, or see these with "trapset report".`,
    );
  }
  saveRun(options.out, run);
  copyRulings(run, options.out);
  adviseLocking({ set: run.set, folder: options.out });
  printScores(scoreRun(run, options), options);
}
