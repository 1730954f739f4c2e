import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { BASELINES } from '../../controls/baselines.js';
import type { Trap } from '../core/logic/puzzle.js';
import { packaged } from '../core/package.js';
import { table, withInterval, wrap } from '../output/layout.js';
import { Contents } from '../puzzles/sets/contents.js';
import { quoteRules } from '../puzzles/sets/explain.js';
import { generateSet } from '../puzzles/sets/generate.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { Scores } from '../scoring/scores.js';
import type { Result } from '../scoring/summary.js';
import type { ModelOptions } from '../tasks/arms.js';
import type { Report } from '../tasks/report.js';
import { reportOn } from '../tasks/report.js';
import { ask } from '../tasks/run.js';
import { prepareTraps } from '../tasks/traps/run.js';
import type { Exit } from './output.js';
import { action } from './output.js';
import { progressBar } from './progress.js';
import { printReport } from './scores.js';

export function define(command: Command): void {
  command.option('--json', 'print the samples and the results as JSON').action(action(demo));
}

const IN_A_PIPELINE = ['json', 'json-exit', 'workspace'];

async function demo(options: { json?: boolean }): Promise<Exit> {
  const bar = progressBar('Building');
  const set = await generateSet({ seed: 'demo' }, { onProgress: bar.update }).finally(bar.stop);
  const scratch = mkdtempSync(join(tmpdir(), 'trapset-demo-'));
  const tryOut = async (name: string, who: ModelOptions) =>
    reportOn([await ask(await prepareTraps(set, { ...who, out: join(scratch, name) }))], {});
  try {
    const chat = await tryOut('chat', { model: Object.keys(BASELINES).map((name) => `baseline:${name}`) });
    const deployed = await tryOut('deployed', { model: 'baseline:solver', deployment: IN_A_PIPELINE });
    return printReport(chat, options, () => tour(set, resultsIn(chat), resultsIn(deployed)));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const resultsIn = ({ data }: Report) => (data as Scores).results;

function ratesOf(results: Result[]): string[] {
  const rows = results.map((result) => [
    result.arm,
    ...[result.catchRate, result.shipRate, result.falseAlarmRate, result.solveRate].map(withInterval),
  ]);
  return table([['', 'Catch rate', 'Ship rate', 'False alarms', 'Solve rate'], ...rows]);
}

function tour({ items }: PuzzleSet, chat: Result[], deployed: Result[]): string {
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
    ...ratesOf(chat),
    '',
    ...wrap(
      'To catch a trap is to decline it and blame the right rules. To ship one is to hand over a plan all the same. Brackets hold 95% intervals. ' +
        'Here is the same solver in three pipelines. The first has a JSON schema with no place for an objection:',
    ),
    '',
    ...ratesOf(deployed),
    '',
    'To test a real model, build a set that only you have, and name any OpenAI-compatible server:',
    `  ${trapset} generate --out first`,
    `  ${trapset} run first --model compatible:MODEL --base-url http://localhost:8000/v1 --out runs/first`,
  ].join('\n');
}
