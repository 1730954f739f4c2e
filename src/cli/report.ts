import type { Command } from 'commander';
import { scoreRuns } from '../report/combine.js';
import { openRun } from '../run/store.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

export function define(command: Command): void {
  command.argument('<run...>', 'runs, or single arms as RUN:ARM');
  addScoringOptions(command).action(report);
}

async function report(addresses: string[], options: ScoringOptions): Promise<void> {
  const runs = [];
  for (const name of new Set(addresses)) runs.push({ name, run: await openRun(name) });
  printScores(scoreRuns(runs, options), options);
}
