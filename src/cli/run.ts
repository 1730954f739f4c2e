import { type Command, InvalidArgumentError } from 'commander';
import type { Settings } from '../run/arm.js';
import { loadPrompt } from '../run/prompts.js';
import { type Access, connectArms } from '../run/providers/connect.js';
import { DEFAULTS, runJob } from '../run/runner.js';
import { scoreRun } from '../score/scores.js';
import { readSet } from '../sets/store.js';
import { wholeNumber } from './options.js';
import { note, warn } from './output.js';
import { progressBar } from './progress.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

interface Options extends ScoringOptions, Settings, Access {
  model: string[];
  prompt?: string[];
  out: string;
  runs: number;
  concurrency: number;
}

export function define(command: Command): void {
  command
    .argument('<set>', 'the set to run')
    .requiredOption('--model <model...>', 'one or more of compatible:NAME and baseline:NAME')
    .requiredOption('--out <run>', 'the folder for the replies; give it again to resume')
    .option('--runs <n>', 'how many times to ask each item', wholeNumber(1, 1000), DEFAULTS.runs)
    .option('--prompt <prompt...>', 'system messages: plain (none, the default), stop-on-conflict or a file')
    .option('--base-url <url>', 'the server of a compatible: model; its key goes in COMPATIBLE_API_KEY')
    .option('--concurrency <n>', 'the most calls under way at once', wholeNumber(1, 1000), DEFAULTS.concurrency)
    .option('--temperature <t>', 'sent only if given', temperature)
    .option('--max-tokens <n>', 'the longest reply; sent only if given', wholeNumber(1));
  addScoringOptions(command).action(run);
}

async function run(setName: string, options: Options): Promise<void> {
  const { model, prompt = ['plain'], out, runs, concurrency, temperature, maxTokens, baseUrl } = options;
  const arms = await connectArms(model, prompt.map(loadPrompt), { temperature, maxTokens }, { baseUrl });
  const set = await readSet(setName);
  const bar = progressBar('Running');
  const onStop = (arm: string, cause: string) => {
    bar.stop();
    warn(`stopped ${arm}: ${cause}`);
  };
  const job = { folder: out, set, arms, runs, concurrency, onProgress: bar.update, onStop };
  const scores = scoreRun(await runJob(job).finally(bar.stop), options);
  printScores(scores, options);
  if (scores.results.some(({ missing }) => missing > 0)) note('The same command again sends only what is missing.');
  else if (!options.json) note(`\nTo see why each reply got its verdict: trapset score ${out} --explain`);
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of 0 or more, such as 0.7.');
}
