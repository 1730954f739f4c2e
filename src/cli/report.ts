import type { Command } from 'commander';
import { scoreRuns } from '../report/combine.js';
import { openRun } from '../run/store.js';
import { addGateOptions } from './gate.js';
import { addJudgeOptions, type JudgeOptions, judging } from './judge.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

export function define(command: Command): void {
  command.argument('<run...>', 'runs, or single arms as RUN:ARM');
  addScoringOptions(addGateOptions(addJudgeOptions(command))).action(report);
}

async function report(addresses: string[], options: ScoringOptions & JudgeOptions): Promise<void> {
  const judge = await judging(options);
  const runs = [];
  for (const name of new Set(addresses)) runs.push({ name, run: await openRun(name) });
  for (const { run } of runs) await judge(run);
  printScores(scoreRuns(runs, options), options);
}
