import type { Command } from 'commander';
import { counted } from '../core/text.js';
import { price } from './models.js';
import { wholeNumber } from './options.js';

/** For a command that prints scores. */
export function addJudgeOptions(command: Command): Command {
  command
    .optionsGroup('Judge:')
    .option('--judge <model>', 'a model that settles the unsure replies; the run remembers it')
    .option('--judge-all', 'have the judge read every reply')
    .option('--no-judge', "go back to the reader's own verdicts");
  return addJudgeAccess(command).optionsGroup('Options:');
}

/** How to reach the judge. A command that also calls tested models has all but the first already. */
export function addJudgeAccess(command: Command): Command {
  command.option('--judge-base-url <url>', "the judge's own server; its key goes in JUDGE_API_KEY");
  if (command.options.some(({ long }) => long === '--base-url')) {
    return command.option('--judge-price <in,out>', "the judge's price, which --budget needs", price);
  }
  return command
    .option('--base-url <url>', "the judge's server, with its provider's usual key")
    .option('--concurrency <n>', 'the most calls to the judge under way at once', wholeNumber(1, 1000))
    .option('--retries <n>', 'further tries after a passing fault of the judge', wholeNumber(0, 100));
}

/** What a dry run says of a judge that may be called so often. Nothing, if there is no judge. */
export function judgeForecast(judgeCalls: number | undefined): string {
  if (judgeCalls === undefined) return '';
  return `\nThe judge would get at most ${counted(judgeCalls, 'call')} besides, which are not in the cost.`;
}
