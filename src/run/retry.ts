import { setTimeout as sleep } from 'node:timers/promises';
import { CallError } from './model.js';

const TRIES = 5;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5 * 60_000;

/** Tries again while the fault may pass, after the wait that the service asks for or a doubling one, with jitter. */
export async function withRetries<T>(call: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof CallError && error.fault.retry) || tries === TRIES) throw error;
      const waitMs = error.fault.waitMs ?? FIRST_WAIT_MS * 2 ** (tries - 1);
      if (waitMs > LONGEST_WAIT_MS) throw new CallError(error.message, { stopsModel: true });
      await sleep(waitMs * (1 + Math.random() / 4));
    }
  }
}
