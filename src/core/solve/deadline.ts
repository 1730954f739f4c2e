import { createContext, Script } from 'node:vm';
import { Undecided } from '../errors.js';

const context = createContext({});
const script = new Script('work()');

/** Stops synchronous work after a time, which neither outside solver can do by itself. */
export function withDeadline<T>(seconds: number, work: () => T): T {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.min(Math.ceil(seconds * 1000), 2 ** 31) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Undecided(`solving took longer than the limit of ${seconds} s, which --solve-seconds raises`);
  } finally {
    context.work = undefined;
  }
}
