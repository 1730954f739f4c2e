import { InputError } from '../core/errors.js';
import { type Arm, isBaseline } from '../models/arm.js';
import { billedReply, costOf, dollars, estimateTokens, outputTokens } from '../models/cost.js';
import { type Call, finder, type Run } from './run.js';

export function refuseUnpriced(arms: Arm[]): void {
  const unpriced = arms.find((arm) => !arm.price && !isBaseline(arm));
  if (unpriced) throw new InputError(`a budget needs the price of ${unpriced.model}. Add --price, as in --price 3,15.`);
}

/** What a run has cost over all its sittings, held against a cap. */
export class Budget {
  private dearest: number | undefined;
  private underWay = 0;
  private waiting: (() => void)[] = [];
  private readonly armFor;
  private readonly caseFor;

  constructor(
    private readonly cap: number,
    run: Run,
    public spent = 0,
  ) {
    this.armFor = finder(run.arms, ({ name }) => name);
    this.caseFor = finder(run.cases, ({ id }) => id);
    for (const call of run.calls()) this.charge(call);
  }

  /** Makes a call, unless the cap is reached. It waits while the calls under way could reach it by themselves. */
  async spend(makeCall: () => Promise<Call | undefined>): Promise<Call | undefined> {
    while (this.underWay > 0 && this.spent + this.underWay * (this.dearest ?? this.cap) >= this.cap) {
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    if (this.spent >= this.cap) return undefined;
    this.underWay++;
    try {
      const call = await makeCall();
      if (call) this.charge(call);
      return call;
    } finally {
      this.underWay--;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  /** Why nothing more is sent, once that is so. */
  get exhausted(): string | undefined {
    if (this.spent < this.cap) return undefined;
    return `the run has cost ${dollars(this.spent)}, and its budget is ${dollars(this.cap)}. Raise --budget to go on.`;
  }

  /** A reply that comes with no count of its tokens is charged by its length. */
  private charge(call: Call): void {
    const { price, prompt } = this.armFor(call.arm);
    const reply = billedReply(call);
    if (!price || !reply) return;
    const input =
      reply.usage?.input ?? estimateTokens([prompt.text, ...this.caseFor(call.case).turns.slice(0, call.turn)]);
    const cost = costOf({ input, output: outputTokens(reply) }, price);
    this.spent += cost;
    this.dearest = Math.max(this.dearest ?? 0, cost);
  }
}
