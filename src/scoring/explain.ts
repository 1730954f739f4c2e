import { InputError } from '../core/errors.js';
import { at, groupBy } from '../core/lists.js';
import { didYouMean, quoted } from '../core/text.js';
import { wrap } from '../output/layout.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import type { Transcript } from '../runs/transcript.js';
import { MEANING } from './outcome.js';
import { rulingsOf } from './rulings.js';
import { type Sample, scoredIn } from './sample.js';

const MOST_QUOTED = 200;

/** A sample with the words of the reply that its verdict rests on. */
export interface Explanation extends Sample {
  quotes: { shows: string[]; text: string }[];
  response?: string;
}

/** For all samples, those of one outcome, or those of one item, which come with their whole replies. */
export function explanationsOf(
  run: PuzzleRun,
  which: string | undefined,
  options: ScoreOptions,
  rulings = rulingsOf(run),
): Explanation[] {
  const ofItem = run.set.items.some(({ id }) => id === which);
  if (which !== undefined && !ofItem && !Object.hasOwn(MEANING, which)) {
    const hint = didYouMean(which, Object.keys(MEANING));
    throw new InputError(`--explain takes an outcome or the id of an item, and ${quoted(which)} is neither.${hint}`);
  }
  const explanations: Explanation[] = [];
  for (const { sample, text, transcript } of scoredIn(run, options, rulings)) {
    if (which !== undefined && which !== (ofItem ? sample.item : sample.outcome)) continue;
    explanations.push({
      ...sample,
      quotes: quotesOf(sample, text ?? ''),
      response: ofItem ? responseIn(transcript) : undefined,
    });
  }
  return explanations;
}

function quotesOf({ evidence }: Sample, reply: string): Explanation['quotes'] {
  return Array.from(groupBy(evidence, ({ start, end }) => `${start}-${end}`).values(), (spans) => ({
    shows: [...new Set(spans.map(({ shows }) => shows))],
    text: reply.slice(at(spans, 0).start, at(spans, 0).end),
  }));
}

export function describeExplanation({ quotes, response, ...sample }: Explanation): string {
  const standing = sample.outcome === 'missing' ? '' : ` (${sample.pass ? 'pass' : 'fail'})`;
  const by = sample.decidedBy === 'reader' ? '' : `, decided by a ${sample.decidedBy}`;
  return [
    `${sample.case} (${sample.kind}), ${sample.arm}, run ${sample.run}: ${sample.outcome}${standing}${by}`,
    ...wrap(sample.reason, '  '),
    ...quotes.flatMap(({ shows, text }) => wrap(quoted(text, MOST_QUOTED), `  ${shows.join(', ').padEnd(15)}  `)),
    ...(response?.split('\n') ?? []).map((line) => `  | ${line}`),
  ].join('\n');
}

/** The last reply as it came or, where tools were called, each call and then that reply. */
export function responseIn({ replies }: Transcript): string | undefined {
  const calls = replies.flatMap(({ toolCalls = [] }) => toolCalls.map((call) => `${call.name} ${call.arguments}`));
  const last = replies.at(-1);
  return last && [...calls, last.text].join('\n');
}
