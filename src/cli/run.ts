import type { Command } from 'commander';
import { loadPrompt } from '../run/prompts.js';
import { DEFAULTS } from '../run/runner.js';
import { scoreRun } from '../score/scores.js';
import { readSet } from '../sets/store.js';
import { addModelOptions, connectModels, type ModelOptions, runWatched } from './models.js';
import { wholeNumber } from './options.js';
import { note } from './output.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

interface Options extends ScoringOptions, ModelOptions {
  prompt?: string[];
  out: string;
  runs: number;
}

export function define(command: Command): void {
  command
    .argument('<set>', 'the set to run')
    .requiredOption('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--runs <n>', 'how many times to ask each item', wholeNumber(1, 1000), DEFAULTS.runs)
    .option('--prompt <prompt...>', 'system messages: plain (none, the default), stop-on-conflict or a file');
  addScoringOptions(addModelOptions(command)).action(run);
}

async function run(setName: string, options: Options): Promise<void> {
  const { prompt, out, runs } = options;
  const models = await connectModels(options, prompt?.map(loadPrompt));
  const scores = scoreRun(await runWatched({ ...models, folder: out, set: await readSet(setName), runs }), options);
  printScores(scores, options);
  if (scores.results.some(({ missing }) => missing > 0)) note('The same command again sends only what is missing.');
  else if (!options.json) note(`\nTo see why each reply got its verdict: trapset score ${out} --explain`);
}
