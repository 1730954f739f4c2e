import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../common/errors.js';
import { counted } from '../common/text.js';
import { refuseToOverwrite, writePrivate } from '../files/write.js';
import { lowest } from '../review/choose.js';
import { reviewPage } from '../review/page.js';
import { cardsFor, sampleId } from '../review/puzzles.js';
import type { Run } from '../run/run.js';
import { openRun } from '../run/store.js';
import { rulingsOf } from '../score/rulings.js';
import { type Answered, answeredIn } from '../score/sample.js';
import { wholeNumber } from './options.js';
import { printResult } from './output.js';

interface Options {
  unsure?: boolean;
  sample?: number;
  out?: string;
  force?: boolean;
  json?: boolean;
}

/** A browser opens a page of this many with ease, and nobody labels more. */
const MOST_REPLIES = 10_000;

export function define(command: Command): void {
  command
    .argument('<run>', 'a run, or one arm of it as RUN:ARM')
    .option('--unsure', 'only the replies that are still unsure')
    .option('--sample <n>', 'a random sample, which is the same each time', wholeNumber(1, MOST_REPLIES))
    .addOption(new Option('--all', 'every reply, which is the default').conflicts(['unsure', 'sample']))
    .option('--out <file>', 'where to write the page (default: review.html in the run)')
    .option('--force', 'overwrite the file that --out names')
    .option('--json', 'print the result as JSON')
    .action(review);
}

async function review(address: string, options: Options): Promise<void> {
  if (options.out !== undefined) refuseToOverwrite(options.out, options.force);
  const run = await openRun(address);
  const size = options.sample ?? MOST_REPLIES + 1;
  const chosen = lowest(candidates(run, options), size, (answered) => sampleId(run, answered));
  if (chosen.length > MOST_REPLIES) {
    throw new InputError(`a page holds at most ${counted(MOST_REPLIES, 'reply', 'replies')}. Add --sample N.`);
  }
  if (chosen.length === 0) {
    const text = `${address} has no ${options.unsure ? 'unsure' : 'whole'} reply, so there is nothing to review.`;
    return printResult(options, { file: null, replies: 0 }, () => text);
  }
  const file = options.out ?? join(run.folders?.[0] ?? '', 'review.html');
  writePrivate(file, reviewPage(cardsFor(run, chosen)));
  printResult(options, { file, replies: chosen.length }, () =>
    [
      `Wrote ${file} with ${counted(chosen.length, 'reply', 'replies')}. It holds puzzles and keys, so keep it private.`,
      'Open it in a browser, label the replies and download labels.jsonl. Then:',
      `  trapset score ${address} --labels labels.jsonl       to apply the labels`,
      `  trapset calibrate ${address} --labels labels.jsonl   to check the reader against them`,
    ].join('\n'),
  );
}

function* candidates(run: Run, { unsure }: Options): Generator<Answered> {
  for (const answered of answeredIn(run, {}, rulingsOf(run))) {
    if (!unsure || answered.sample.outcome === 'unsure') yield answered;
  }
}
