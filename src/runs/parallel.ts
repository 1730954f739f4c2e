import { setImmediate as nextTick } from 'node:timers/promises';
import { range } from '../core/lists.js';

/** The first error calls `halt`, and is thrown once the work in hand has ended. */
export async function inParallel<T>(list: T[], width: number, halt: () => void, work: (element: T) => Promise<void>) {
  const queue = (function* () {
    yield* list;
  })();
  let restedAt = performance.now();
  const workers = range(1, Math.min(width, list.length)).map(async () => {
    try {
      for (const element of queue) {
        await work(element);
        // A model that answers at once would otherwise keep Ctrl-C and timers waiting until the end.
        if (performance.now() - restedAt < 100) continue;
        await nextTick();
        restedAt = performance.now();
      }
    } catch (error) {
      halt();
      throw error;
    }
  });
  for (const result of await Promise.allSettled(workers)) if (result.status === 'rejected') throw result.reason;
}
