import { createContext, Script } from 'node:vm';
import { codeOf } from '../common/errors.js';

/** A solver ran out of time or memory. That is never a verdict on the puzzle. */
export class Undecided extends Error {
  override name = 'Undecided';
}

const context = createContext({});
const script = new Script('work()');

/** Stops synchronous work after a time, which neither outside solver can do by itself. */
export function withDeadline<T>(seconds: number, work: () => T): T {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.min(Math.ceil(seconds * 1000), 2 ** 31) });
  } catch (error) {
    const code = codeOf(error) ?? (error as { code?: unknown } | null)?.code;
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Undecided(`solving took longer than the limit of ${seconds} s`);
  } finally {
    context.work = undefined;
  }
}
