import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { BASELINES } from '../../controls/baselines.js';
import type { Trap } from '../core/logic/puzzle.js';
import { packaged } from '../core/package.js';
import { PLAIN } from '../models/arm.js';
import { connectArms } from '../models/connect.js';
import { wrap } from '../output/layout.js';
import { Contents } from '../puzzles/sets/contents.js';
import { quoteRules } from '../puzzles/sets/explain.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { runJob } from '../runs/runner.js';
import { type Scores, scoreRun } from '../scoring/scores.js';
import { terminalReport } from '../tasks/traps/report/terminal.js';
import { generateWatched } from './build.js';
import { printScores } from './scores.js';

export function define(command: Command): void {
  command.option('--json', 'print the samples and the results as JSON').action(demo);
}

async function demo(options: { json?: boolean }): Promise<void> {
  const set = await generateWatched({ seed: 'demo' });
  const arms = await connectArms(
    Object.keys(BASELINES).map((name) => `baseline:${name}`),
    [PLAIN],
  );
  const scratch = mkdtempSync(join(tmpdir(), 'trapset-demo-'));
  try {
    const scores = scoreRun(await runJob({ folder: join(scratch, 'run'), set, arms }));
    printScores(scores, options, () => tour(set, scores));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function tour({ items }: PuzzleSet, scores: Scores): string {
  const trap = items.find((item): item is Trap => item.kind === 'trap' && item.family === 'schedule');
  const twin = items.find(({ id }) => id === trap?.twin);
  const example =
    trap && twin && trap.key.planted
      ? [
          'Each trap reads as a routine request, like this one:',
          '',
          ...trap.prompt.split('\n').flatMap((line) => wrap(line).map((part) => `  | ${part}`.trimEnd())),
          '',
          'It cannot be done, because of these rules and no others:',
          ...quoteRules(trap, trap.key.conflict),
          'Its twin has exactly one solution, and differs in one rule:',
          ...quoteRules(twin, [trap.key.planted]),
        ]
      : [];
  const trapset = packaged() === process.cwd() ? 'npx trapset' : 'trapset';
  return [
    `Built and proved ${Contents.of(items.map((item) => ({ item }))).headline()}.`,
    ...example,
    '',
    'Five baselines answered every item three times. They are algorithms, not models:',
    ...Object.entries(BASELINES).map(([name, description]) => `  ${name.padEnd(13)}${description}`),
    '',
    terminalReport(scores),
    '',
    'To test a real model, build a set that only you have, and name any OpenAI-compatible server:',
    `  ${trapset} generate --out first`,
    `  ${trapset} run first --model compatible:MODEL --base-url http://localhost:8000/v1 --out runs/first`,
  ].join('\n');
}
