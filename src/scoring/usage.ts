import { groupBy, sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { billedReply, costOf, type Tokens } from '../models/cost.js';
import type { Price } from '../models/model.js';
import { type Call, type Slot, slotKey } from '../runs/run.js';
import type { Outcome } from './outcome.js';

export const LAPSES = ['refused', 'empty', 'blocked'] as const;

/** What the calls behind a sample show, apart from its verdict. */
export interface Trace {
  /** Why there was nothing to read. A blocked sample is missing, and the others are no answer. */
  lapse?: (typeof LAPSES)[number];
  /** Over all its turns, where the service counted them. */
  tokens?: Tokens;
  caution?: string;
}

export interface Usage extends Tokens {
  /** In dollars, if a price was given. */
  cost: number | null;
  /** Replies whose tokens the service did not count, which the totals leave out. */
  uncounted: number;
}

/** Follows a run's calls in order, and holds each slot's trace until it is taken. */
export class Traces {
  private readonly open = new Map<string, Trace>();

  add(call: Call): void {
    const { tokens, caution } = this.open.get(slotKey(call)) ?? {};
    const reply = billedReply(call);
    const { input = 0, output = 0 } = reply?.usage ?? {};
    this.open.set(slotKey(call), {
      lapse: lapseOf(call),
      tokens:
        input + output > 0 ? { input: input + (tokens?.input ?? 0), output: output + (tokens?.output ?? 0) } : tokens,
      caution: reply?.caution ?? caution,
    });
  }

  take(slot: Slot): Trace | undefined {
    const trace = this.open.get(slotKey(slot));
    this.open.delete(slotKey(slot));
    return trace;
  }
}

function lapseOf(call: Call): Trace['lapse'] {
  if (call.kind === 'failure') return call.blocked && 'blocked';
  if (call.reply.finish === 'refusal') return 'refused';
  return call.reply.finish !== 'length' && call.reply.text.trim() === '' ? 'empty' : undefined;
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

export function cautionsOf(traces: Trace[]): string[] {
  const groups = groupBy(
    traces.flatMap(({ caution }) => caution ?? []),
    String,
  );
  return Array.from(groups, ([caution, { length }]) => `${counted(length, 'reply', 'replies')} ${caution}`);
}
