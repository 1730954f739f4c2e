import { setTimeout as sleep } from 'node:timers/promises';
import { CallError, type Reply, type Tokens } from './model.js';

/** The waits between so many add up to over two minutes, which outlasts a rate limit that is counted by the minute. */
export const RETRIES = 8;
/** A server that is not there at all is given about eight seconds to come up. */
const RETRIES_BEFORE_STOPPING = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_OWN_WAIT_MS = 60_000;
const LONGEST_ASKED_WAIT_MS = 5 * 60_000;

/** Spaces out one model's calls, and holds them all back when its service asks for a wait. */
export class Pace {
  private nextAt = 0;

  constructor(private readonly rpm = Number.POSITIVE_INFINITY) {}

  /** Resolves when a call may start, or as soon as the signal says that none will. */
  async turn(signal: AbortSignal): Promise<void> {
    while (performance.now() < this.nextAt && !signal.aborted) await pause(this.nextAt - performance.now(), signal);
    if (!signal.aborted) this.hold(60_000 / this.rpm);
  }

  hold(ms: number): void {
    this.nextAt = Math.max(this.nextAt, performance.now() + ms);
  }
}

export interface Patience {
  retries: number;
  pace: Pace;
  /** No try starts after this. One that is under way is paid for, and is left to end. */
  signal: AbortSignal;
}

/**
 * Tries again while the fault may pass, after the wait that the service asks for or a doubling one, with jitter.
 * The reply or the error carries the tokens of the failed tries. Gives nothing if the signal came before the first try.
 *
 * p-retry cannot do this: its signal abandons a try that is paid for, and its waits cannot follow the service's.
 */
export async function withRetries(call: () => Promise<Reply>, patience: Patience): Promise<Reply | undefined> {
  const { retries, pace, signal } = patience;
  await pace.turn(signal);
  if (signal.aborted) return undefined;
  let failedTries: Tokens[] | undefined;
  for (let retried = 0; ; retried++) {
    try {
      const reply = await call();
      return failedTries ? { ...reply, failedTries } : reply;
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      const { fault, message } = error;
      if (fault.failedTries) failedTries = [...(failedTries ?? []), ...fault.failedTries];
      const givenUp = new CallError(message, { ...fault, failedTries });
      if (!fault.retry) throw givenUp;
      const { waitMs = 0 } = fault;
      if (waitMs > LONGEST_ASKED_WAIT_MS) {
        const advice = `It asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes: resume after that.`;
        throw new CallError(`${message} ${advice}`, { stopsModel: true, failedTries });
      }
      pace.hold(waitMs);
      if (retried >= (fault.stopsModel ? Math.min(retries, RETRIES_BEFORE_STOPPING) : retries)) throw givenUp;
      await pause((fault.waitMs ?? waitBefore(retried + 1)) * (1 + Math.random() / 4), signal);
      await pace.turn(signal);
      if (signal.aborted) throw givenUp;
    }
  }
}

/** In milliseconds, where the service names no wait. Retries count from 1. */
export function waitBefore(retry: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (retry - 1), LONGEST_OWN_WAIT_MS);
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.ceil(ms), undefined, { signal }).catch(() => undefined);
}
