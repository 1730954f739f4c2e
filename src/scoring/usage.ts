import { sum } from '../core/lists.js';
import { billedReply, costOf, type Tokens } from '../models/cost.js';
import type { Price } from '../models/model.js';
import type { Transcript } from '../runs/transcript.js';
import type { Outcome } from './outcome.js';

export const LAPSES = ['refused', 'empty', 'blocked'] as const;

/** What the calls behind a sample show, apart from its verdict. */
export interface Trace {
  /** Why there was nothing to read. A blocked sample is missing, and the others are no answer. */
  lapse?: (typeof LAPSES)[number];
  /** Over all its turns, where the service counted them. */
  tokens?: Tokens;
}

export interface Usage extends Tokens {
  /** In dollars, if a price was given. */
  cost: number | null;
  /** Replies whose tokens the service did not count, which the totals leave out. */
  uncounted: number;
}

export function traceOf({ calls, replies, failure, step }: Transcript): Trace {
  const counts = calls.flatMap((call) => billedReply(call)?.usage ?? []);
  const [input = 0, output = 0] = (['input', 'output'] as const).map((kind) =>
    sum(counts.map((count) => count[kind] ?? 0)),
  );
  const last = step ? undefined : replies.at(-1);
  const isEmpty =
    last?.finish !== 'length' && last?.text.trim() === '' && !replies.some(({ toolCalls }) => toolCalls?.length);
  const lapses = { blocked: failure?.blocked, refused: last?.finish === 'refusal', empty: isEmpty };
  return { lapse: LAPSES.find((lapse) => lapses[lapse]), tokens: input + output > 0 ? { input, output } : undefined };
}

export function lapsesOf(traces: Trace[]): Record<(typeof LAPSES)[number], number> {
  const count = (lapse: Trace['lapse']) => traces.filter((trace) => trace.lapse === lapse).length;
  return { refused: count('refused'), empty: count('empty'), blocked: count('blocked') };
}

/** Null if no tokens were counted. */
export function usageOf(traces: (Trace & { outcome: Outcome })[], price: Price | undefined): Usage | null {
  const counts = traces.flatMap(({ tokens }) => tokens ?? []);
  if (counts.length === 0) return null;
  const tokens = { input: sum(counts.map(({ input }) => input)), output: sum(counts.map(({ output }) => output)) };
  return {
    ...tokens,
    cost: price ? costOf(tokens, price) : null,
    uncounted: traces.filter((trace) => trace.outcome !== 'missing' && !trace.tokens).length,
  };
}
