import { groupBy, range, sum } from '../core/lists.js';
import { type Arm, isBaseline } from '../models/arm.js';
import { costOf, estimateTokens, outputTokens, type Tokens } from '../models/cost.js';
import { type Task, tasksLeft } from './pending.js';
import type { Plan } from './plan.js';
import type { Run } from './run.js';

const ASSUMED_REPLY_TOKENS = 1000;

/** What one arm has still to send. */
export interface Forecast extends Tokens {
  arm: string;
  calls: number;
  /** In dollars, if a price was given. */
  cost: number | null;
  /** Where the length of a reply comes from. A baseline uses no tokens. */
  basis: 'stored replies' | 'token cap' | 'assumed' | 'baseline';
  replyTokens: number;
}

export function forecast(run: Run, plan: Plan): Forecast[] {
  const tasks = groupBy(tasksLeft(run, plan), ({ arm }) => arm.name);
  const lengths = new Map(plan.arms.map(({ name }): [string, number[]] => [name, []]));
  for (const call of run.calls()) if (call.kind === 'reply') lengths.get(call.arm)?.push(outputTokens(call.reply));
  return run.arms
    .filter(({ name }) => lengths.has(name))
    .map((arm) => {
      const length = replyLength(arm, lengths.get(arm.name) ?? []);
      const inputs = (tasks.get(arm.name) ?? []).flatMap((task) => inputsOf(task, length.replyTokens));
      const tokens = { input: isBaseline(arm) ? 0 : sum(inputs), output: inputs.length * length.replyTokens };
      const cost = arm.price ? costOf(tokens, arm.price) : isBaseline(arm) ? 0 : null;
      return { arm: arm.name, calls: inputs.length, ...tokens, cost, ...length };
    });
}

function replyLength(arm: Arm, stored: number[]): Pick<Forecast, 'basis' | 'replyTokens'> {
  if (isBaseline(arm)) return { basis: 'baseline', replyTokens: 0 };
  if (stored.length > 0) return { basis: 'stored replies', replyTokens: Math.round(sum(stored) / stored.length) };
  const cap = arm.settings.maxTokens;
  return cap ? { basis: 'token cap', replyTokens: cap } : { basis: 'assumed', replyTokens: ASSUMED_REPLY_TOKENS };
}

/** Each turn sends all that went before it again. */
function inputsOf({ arm, asked, replies }: Task, replyTokens: number): number[] {
  return range(replies.length + 1, asked.turns.length).map(
    (turn) => estimateTokens([arm.prompt.text, asked.system, ...asked.turns.slice(0, turn)]) + (turn - 1) * replyTokens,
  );
}

export function callsLeft(run: Run, plan: Plan): number {
  return sum(forecast(run, plan).map(({ calls }) => calls));
}
