import { InputError } from '../core/errors.js';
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

/** Dollars spent, held against a cap. */
export class Budget {
  private dearest: number | undefined;
  private underWay = 0;
  private waiting: (() => void)[] = [];

  /** `earlier` has the costs of calls like those to come, which are charged too. */
  constructor(
    private readonly cap: number,
    private spent = 0,
    earlier: number[] = [],
  ) {
    for (const cost of earlier) this.charge(cost);
  }

  /**
   * Makes a call, unless the cap is reached, and tells whether it did. It waits while the calls under way could reach
   * the cap by themselves. `makeCall` gives the cost, if there was one.
   */
  async spend(makeCall: () => Promise<number | undefined>): Promise<boolean> {
    while (this.underWay > 0 && this.spent + this.underWay * (this.dearest ?? this.cap) >= this.cap) {
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    if (this.spent >= this.cap) return false;
    this.underWay++;
    try {
      const cost = await makeCall();
      if (cost !== undefined) this.charge(cost);
      return true;
    } finally {
      this.underWay--;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  /** Why nothing more is sent. */
  get exhausted(): string {
    return `the run has cost ${dollars(this.spent)}, and its budget is ${dollars(this.cap)}. Raise --budget to go on.`;
  }

  private charge(cost: number): void {
    this.spent += cost;
    this.dearest = Math.max(this.dearest ?? 0, cost);
  }
}
