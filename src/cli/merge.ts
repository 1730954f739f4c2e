import type { Command } from 'commander';
import type { ScoreOptions } from '../runs/run.js';
import { merge } from '../tasks/score.js';
import type { Exit } from './output.js';
import { action } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, printReport } from './scores.js';
import { TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<shard...>', 'the folders of all the shards')
    .requiredOption('--out <run>', 'a new folder for the whole run');
  addScoringOptions(command).action(action(mergeFolders));
}

async function mergeFolders(folders: string[], flags: ScoreOptions & PrintOptions & { out: string }): Promise<Exit> {
  return printReport(await merge(folders, flags.out, { ...flags, ...TELLING }), flags);
}
