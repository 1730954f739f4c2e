import { setTimeout as sleep } from 'node:timers/promises';
import { CallError } from './model.js';

export const RETRIES = 4;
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
 * Gives nothing if the signal came before the first try.
 */
export async function withRetries<T>(call: () => Promise<T>, patience: Patience): Promise<T | undefined> {
  const { retries, pace, signal } = patience;
  await pace.turn(signal);
  if (signal.aborted) return undefined;
  for (let retried = 0; ; retried++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof CallError && error.fault.retry)) throw error;
      const { waitMs } = error.fault;
      if (waitMs !== undefined && waitMs > LONGEST_ASKED_WAIT_MS) {
        const cure = `It asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes: resume after that.`;
        throw new CallError(`${error.message} ${cure}`, { stopsModel: true });
      }
      pace.hold(waitMs ?? 0);
      if (retried === retries) throw error;
      const ownWaitMs = Math.min(FIRST_WAIT_MS * 2 ** retried, LONGEST_OWN_WAIT_MS);
      await pause((waitMs ?? ownWaitMs) * (1 + Math.random() / 4), signal);
      await pace.turn(signal);
      if (signal.aborted) throw error;
    }
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.ceil(ms), undefined, { signal }).catch(() => undefined);
}
