import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import { counted } from '../core/text.js';
import { refuseAsOutput, writePrivate } from '../io/write.js';
import type { PuzzleRun, Run } from '../runs/run.js';
import { openRun } from '../runs/store.js';
import { lowest } from '../scoring/review/choose.js';
import type { Card } from '../scoring/review/deck.js';
import { reviewPage } from '../scoring/review/page.js';
import { cardsFor, sampleId } from '../scoring/review/puzzles.js';
import { rulingsOf } from '../scoring/rulings.js';
import { type Answered, answeredIn } from '../scoring/sample.js';
import { judgesOpinion, type Point, pointsOf, proseCards } from '../tasks/prose/review.js';
import { proseRunOf } from '../tasks/prose/store.js';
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
  if (options.out !== undefined) refuseAsOutput(options.out, options.force);
  const run = await openRun(address);
  if (options.out === undefined && run.folders?.[0]?.files) {
    throw new InputError('the run is locked, so the page cannot go in it. Add --out, as in --out review.html.');
  }
  const prose = run.task === 'prose';
  const chosen = (prose ? fromProse : fromPuzzles)(run as PuzzleRun, options.sample ?? MOST_REPLIES + 1, options);
  if (chosen.length > MOST_REPLIES) {
    throw new InputError(`a page holds at most ${counted(MOST_REPLIES, 'reply', 'replies')}. Add --sample N.`);
  }
  if (chosen.length === 0) {
    const text = `${address} has no ${options.unsure ? 'unsure' : 'whole'} reply, so there is nothing to review.`;
    return printResult(options, { file: null, replies: 0 }, () => text);
  }
  const file = options.out ?? join(run.folders?.[0]?.path ?? '', 'review.html');
  writePrivate(file, reviewPage(chosen, run.set ? [run.set.canary] : []));
  printResult(options, { file, replies: chosen.length }, () =>
    [
      `Wrote ${file} with ${counted(chosen.length, 'reply', 'replies')}. It holds ${prose ? 'your cases' : 'puzzles and keys'}, so keep it private.`,
      'Open it in a browser, label the replies and download labels.jsonl. Then:',
      ...(prose ? [] : [`  trapset score ${address} --labels labels.jsonl       to apply the labels`]),
      `  trapset calibrate ${address} --labels labels.jsonl   to check the ${prose ? 'judge' : 'reader'} against them`,
    ].join('\n'),
  );
}

function fromPuzzles(run: PuzzleRun, size: number, options: Options): Card[] {
  return cardsFor(
    run,
    lowest(candidates(run, options), size, (answered) => sampleId(run, answered)),
  );
}

function fromProse(run: Run, size: number, { unsure }: Options): Card[] {
  const prose = proseRunOf(run);
  const isUnsure = (point: Point) => (judgesOpinion(point, prose)?.verdict ?? 'unsure') === 'unsure';
  return proseCards(
    lowest(
      pointsOf(prose).filter((point) => !unsure || isUnsure(point)),
      size,
      ({ id }) => id,
    ),
  );
}

function* candidates(run: PuzzleRun, { unsure }: Options): Generator<Answered> {
  for (const answered of answeredIn(run, {}, rulingsOf(run))) {
    if (!unsure || answered.sample.outcome === 'unsure') yield answered;
  }
}
