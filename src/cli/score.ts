import type { Command } from 'commander';
import type { Hooks } from '../core/hooks.js';
import { parseLog } from '../harness/log.js';
import { describeExplanation } from '../scoring/explain.js';
import type { ScoringOptions } from '../tasks/score.js';
import { scoreSource } from '../tasks/score.js';
import { addGateOptions } from './gate.js';
import { addJudgeOptions } from './judge.js';
import type { Exit } from './output.js';
import { action } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, printReport } from './scores.js';
import { resumable, TELLING, watching } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<run-or-set>', 'a run, one arm of it as RUN:ARM, or the set that --responses answers')
    .option(
      '--responses <file>',
      'rows of item, response, and optionally model and run; a promptfoo or Inspect log; or exported folders',
    )
    .option('--subset', 'only some items were asked, so an item with no row is not missing')
    .option('--shard <i/n>', 'only this part of the set was asked')
    .option('--deployment <name>', 'they are outputs of json, json-exit, or a file with a schema')
    .option('--out <run>', 'keep those replies as a run')
    .option('--labels <file>', "people's labels, which outrank the reader and the judge; the run keeps them")
    .option('--explain [which]', 'say why samples got their verdicts: all, those of one outcome, or those of one item');
  addScoringOptions(addGateOptions(addJudgeOptions(command))).action(action(score));
}

async function score(source: string, flags: ScoringOptions & PrintOptions): Promise<Exit> {
  const { judge, responses, out } = flags;
  const work = (hooks: Hooks) => scoreSource(source, { ...flags, ...hooks }, parseLog);
  // With no folder to store judgments in, an interrupt still gives the figures. With a new one, the same command would find it taken.
  const again = out && `"trapset score ${out}" with the same judge`;
  const made = await (!judge
    ? work(TELLING)
    : responses !== undefined && out === undefined
      ? watching(work)
      : resumable(work, again));
  const { explanations } = made;
  return printReport(
    made,
    flags,
    explanations && (() => explanations.map(describeExplanation).join('\n\n') || 'No sample fits.'),
  );
}
