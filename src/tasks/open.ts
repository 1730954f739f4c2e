import { errorAt, InputError } from '../core/errors.js';
import { quoted } from '../core/text.js';
import type { PuzzleRun, Run } from '../runs/run.js';
import { openRun } from '../runs/store.js';
import { rulingsOf } from '../scoring/rulings.js';
import type { OpenedRun, Task } from './task.js';

/** Every task by the name that its runs store. One is loaded only when a run needs it. */
const TASKS: Record<string, () => Promise<Task>> = {
  traps: async () => (await import('./traps/task.js')).TRAPS,
  strain: async () => (await import('./strain/task.js')).STRAIN,
  prose: async () => (await import('./prose/task.js')).PROSE,
};

/** Opens `RUN`, or one arm of it as `RUN:ARM`. */
export async function open(address: string): Promise<OpenedRun> {
  const run = await openRun(address);
  const load = Object.hasOwn(TASKS, run.task) ? TASKS[run.task] : undefined;
  if (!load)
    throw errorAt({ file: address }, `this is a run of ${quoted(run.task)}, which is no task here. Upgrade trapset.`);
  return opened(address, run, await load());
}

export function opened<R extends Run>(name: string, run: R, task: Task): OpenedRun<R> {
  return { name, run, task, rulings: rulingsOf(run) };
}

/** Opens runs of one task, in which shards become the run that they are of. */
export async function openAll(addresses: string[]): Promise<OpenedRun[]> {
  const runs: OpenedRun[] = [];
  for (const [index, address] of addresses.entries()) {
    const name = addresses.indexOf(address) < index ? `${address} (${index + 1})` : address;
    runs.push({ ...(await open(address)), name });
  }
  const [first] = runs;
  if (!first) throw new InputError('no run is named.');
  const other = runs.find(({ task }) => task !== first.task);
  if (other) {
    throw errorAt(
      { file: other.name },
      `this holds ${other.task.title}, and ${first.name} holds ${first.task.title}. Give runs of one kind.`,
    );
  }
  return runs;
}

/** For work that needs a key to each case. */
export async function openPuzzleRun(address: string): Promise<OpenedRun<PuzzleRun>> {
  const found = await open(address);
  if (found.run.set) return found as OpenedRun<PuzzleRun>;
  const advice = '"trapset report" shows the figures of such runs, side by side.';
  throw errorAt({ file: address }, `this run is of ${found.task.title}, and this command needs puzzles. ${advice}`);
}
