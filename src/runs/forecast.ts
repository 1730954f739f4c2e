import { groupBy, sum } from '../core/lists.js';
import { type Arm, isBaseline } from '../models/arm.js';
import { costOf, outputTokens, promptTokens, type Tokens } from '../models/cost.js';
import type { Plan } from './plan.js';
import type { Run } from './run.js';
import type { Conversation } from './transcript.js';
import { type Transcript, unfinished } from './transcript.js';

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
  const left = groupBy(unfinished(run, plan), ({ arm }) => arm.name);
  const lengths = new Map(plan.arms.map(({ name }): [string, number[]] => [name, []]));
  for (const call of run.calls()) if (call.kind === 'reply') lengths.get(call.arm)?.push(outputTokens(call.reply));
  return run.arms
    .filter(({ name }) => lengths.has(name))
    .map((arm) => {
      const length = replyLength(arm, lengths.get(arm.name) ?? []);
      const inputs = (left.get(arm.name) ?? []).flatMap((each) => inputsOf(each, plan.task, length.replyTokens));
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

/** Plays the transcript to its end. Each step sends all that went before it again. */
function inputsOf(transcript: Transcript, task: Conversation, replyTokens: number): number[] {
  const inputs: number[] = [];
  while (transcript.step) {
    inputs.push(promptTokens(transcript.messages, transcript.step) + inputs.length * replyTokens);
    const reply = task.imagine?.(transcript) ?? { text: '' };
    transcript.add({ ...transcript.slot, turn: transcript.replies.length + 1, kind: 'reply', reply });
  }
  return inputs;
}

export function callsLeft(run: Run, plan: Plan): number {
  return sum(forecast(run, plan).map(({ calls }) => calls));
}
