import { InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import type { Arm } from '../models/arm.js';
import { isBaseline } from '../models/arm.js';
import { costOf, dollars } from '../models/cost.js';
import type { Run } from './run.js';
import type { Conversation } from './transcript.js';
import { type Transcript, transcriptsOf } from './transcript.js';
export function refuseUnpriced(arms: Arm[]): void {
  const unpriced = arms.find((arm) => !arm.price && !isBaseline(arm));
  if (unpriced) throw new InputError(`a budget needs the price of ${unpriced.model}. Add --price, as in --price 3,15.`);
}

/** What each call of a transcript cost, in dollars. */
export function costsOf({ arm: { price }, billed }: Transcript): number[] {
  return price ? billed.map((tokens) => costOf(tokens, price)) : [];
}

export function costsIn(run: Run, task: Conversation): number[] {
  const costs: number[] = [];
  for (const transcript of transcriptsOf(run, task)) costs.push(...costsOf(transcript));
  return costs;
}

/** What a call cost, if it was billed, and whether it was the last of its case. */
export interface Charge {
  cost?: number;
  isLast: boolean;
}

/** Dollars spent, held against a cap. */
export class Budget {
  /** For each spender, its dearest call, and whether it has been seen through a whole case. */
  private readonly seen = new Map<string, { dearest: number; isKnown: boolean }>();
  private readonly underWay = new Set<{ most: number }>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly cap: number,
    private spent = 0,
  ) {}

  /**
   * Makes a call, unless the cap is reached, and tells whether it did. It waits while the calls under way could reach
   * the cap by themselves. Cheap first steps say nothing of the later ones, so a new spender's calls go one at a time.
   */
  async spend(spender: string, makeCall: () => Promise<Charge>): Promise<boolean> {
    while (this.underWay.size > 0 && this.spent + sum([...this.underWay].map(({ most }) => most)) >= this.cap) {
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    if (this.spent >= this.cap) return false;
    const seen = this.seen.get(spender) ?? { dearest: 0, isKnown: false };
    this.seen.set(spender, seen);
    const call = { most: seen.isKnown ? seen.dearest : this.cap };
    this.underWay.add(call);
    try {
      const { cost, isLast } = await makeCall();
      this.spent += cost ?? 0;
      seen.dearest = Math.max(seen.dearest, cost ?? 0);
      seen.isKnown ||= isLast && cost !== undefined;
      return true;
    } finally {
      this.underWay.delete(call);
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  /** Why nothing more is sent. */
  get exhausted(): string {
    return `the run has cost ${dollars(this.spent)}, and its budget is ${dollars(this.cap)}. Raise --budget to go on.`;
  }
}
