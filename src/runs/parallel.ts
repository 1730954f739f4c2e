import { setImmediate as nextTick } from 'node:timers/promises';
import pMap from 'p-map';

/** The first error calls `halt`, and is thrown once the work in hand, which is paid for, has ended. */
export async function inParallel<T>(
  list: T[],
  concurrency: number,
  halt: () => void,
  work: (element: T) => Promise<void>,
) {
  const errors: unknown[] = [];
  // Each element is let go of once it is taken, so that a large run's replies do not pile up.
  const taken = (function* () {
    for (list.reverse(); list.length > 0 && errors.length === 0; ) yield list.pop() as T;
  })();
  const attempt = async (element: T) => {
    await work(element).catch((error) => errors.push(error) && halt());
    // A model that answers at once would otherwise keep Ctrl-C and timers waiting until the end.
    await nextTick();
  };
  await pMap(taken, attempt, { concurrency });
  if (errors.length > 0) throw errors[0];
}
