import { type Command, Option } from 'commander';
import { counted } from '../core/text.js';
import { FEWEST_LABELS } from '../scoring/review/corrected.js';
import { MOST_REPLIES, type ReviewOptions, review } from '../tasks/review.js';
import { wholeNumber } from './options.js';
import { printResult } from './output.js';

export function define(command: Command): void {
  command
    .argument('<run>', 'a run, or one arm of it as RUN:ARM')
    .option('--unsure', 'only the replies that are still unsure')
    .option('--sample <n>', 'a random sample, which is the same each time', wholeNumber(1, MOST_REPLIES))
    .addOption(new Option('--all', 'every reply, which is the default').conflicts(['unsure', 'sample']))
    .option('--out <file>', 'where to write the page (default: review.html in the run)')
    .option('--force', 'overwrite the file that --out names')
    .option('--json', 'print the result as JSON')
    .action(writePage);
}

async function writePage(address: string, flags: ReviewOptions & { json?: boolean }): Promise<void> {
  const { file, replies, takesLabels } = await review(address, flags);
  printResult(flags, { file, replies }, () => {
    if (file === null)
      return `${address} has no ${flags.unsure ? 'unsure' : 'whole'} reply, so there is nothing to review.`;
    const use =
      replies >= FEWEST_LABELS && !flags.unsure ? 'apply the labels, and correct the rates' : 'apply the labels';
    return [
      `Wrote ${file} with ${counted(replies, 'reply', 'replies')}. It holds what was asked, and what is right, so keep it private.`,
      'Open it in a browser, label the replies and download labels.jsonl. Then:',
      ...(takesLabels ? [`  trapset score ${address} --labels labels.jsonl       to ${use}`] : []),
      `  trapset calibrate ${address} --labels labels.jsonl   to check the ${takesLabels ? 'reader' : 'judge'} against them`,
    ].join('\n');
  });
}
