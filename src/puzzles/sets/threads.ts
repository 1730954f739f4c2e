import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { InputError, Undecided } from '../../core/errors.js';
import { type Certified, certifiedAt } from './certified.js';
import type { Recipe } from './settings.js';

export interface Share {
  recipe: Recipe;
  seconds: number;
  /** The next index that no thread has taken. Sharing it means that none waits on a busy one for work. */
  counter: Int32Array;
}

export const indexesOf = ({ settings }: Recipe) => Math.max(settings.traps, settings.controls);

/** Takes indexes until none is left. */
export function* work({ recipe, seconds, counter }: Share): Generator<Certified[]> {
  for (let index = Atomics.add(counter, 0, 1); index < indexesOf(recipe); index = Atomics.add(counter, 0, 1)) {
    yield certifiedAt(recipe, index, seconds);
  }
}

/** Building makes much short-lived garbage. A small nursery keeps each thread's memory low at little cost. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** Builds every index on this thread and `threads - 1` more, and hands over each as it is done. */
export async function buildOnThreads(
  recipe: Recipe,
  { threads, seconds }: { threads: number; seconds: number },
  onBuilt: (built: Certified[]) => void,
): Promise<void> {
  const share: Share = { recipe, seconds, counter: new Int32Array(new SharedArrayBuffer(4)) };
  const inbox: (Certified[] | Error)[] = [];
  let wake = () => {};
  const post = (message: Certified[] | Error) => {
    inbox.push(message);
    wake();
  };
  const workers = Array.from({ length: Math.min(threads, indexesOf(recipe)) - 1 }, () =>
    new Worker(new URL('./worker.js', import.meta.url), { workerData: share, resourceLimits: THREAD_LIMITS })
      .on('message', post)
      .on('error', (error: Error) => post(revived(error))),
  );
  try {
    const mine = work(share);
    for (let done = 0; done < indexesOf(recipe); done++) {
      await setImmediate();
      let next: Certified[] | Error | undefined = inbox.shift() ?? mine.next().value;
      while (!next) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        next = inbox.shift();
      }
      if (next instanceof Error) throw next;
      onBuilt(next);
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** An error loses its class on the way out of a thread. */
function revived({ name, message, stack }: Error): Error {
  const Kind = [InputError, Undecided].find((kind) => kind.name === name) ?? Error;
  return Object.assign(new Kind(message), { stack });
}
