import { messageOf } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { at, range } from '../common/lists.js';
import type { Puzzle } from '../logic/puzzle.js';
import type { LiveArm } from './arm.js';
import { type Case, caseOf } from './case.js';
import { CallError, type Message, type Reply } from './model.js';
import type { Plan } from './plan.js';
import { withRetries } from './retry.js';
import { type Call, finder, itemFinder, type Run, type Slot, slotKey } from './run.js';
import { beginRun } from './store.js';

export const DEFAULTS = { runs: 3, concurrency: 8 } as const;

export interface Job extends Pick<Plan, 'set'> {
  folder: string;
  arms: LiveArm[];
  /** By default, one ordinary case for each item of the set. */
  cases?: Case[];
  runs?: number;
  concurrency?: number;
  /** Counts samples, those of earlier sittings included. */
  onProgress?(done: number, total: number): void;
  /** A fault such as a bad key has stopped an arm. The other arms go on. */
  onStop?(arm: string, cause: string): void;
}

/** A slot that still lacks its last reply. */
interface Task extends LiveArm {
  slot: Slot;
  turns: string[];
  puzzle: Puzzle;
  /** The replies to its turns so far. */
  replies: string[];
}

/** Sends whatever the job's folder lacks, and stores each reply as it arrives. */
export async function runJob(job: Job): Promise<Run> {
  const { set, cases = set.items.map(caseOf), runs = DEFAULTS.runs, concurrency = DEFAULTS.concurrency } = job;
  const { run, log } = beginRun(job.folder, { set, cases, runs, arms: job.arms.map(({ arm }) => arm) });
  try {
    const tasks = tasksLeft(run, job.arms, cases, runs);
    const total = job.arms.length * cases.length * runs;
    const stopped = new Set<string>();
    let done = total - tasks.length;
    await inParallel(tasks, concurrency, async (task) => {
      const { name } = task.arm;
      const error = stopped.has(name) ? undefined : await converse(task, log.append);
      if (error instanceof CallError && error.fault.stopsModel && !stopped.has(name)) {
        stopped.add(name);
        job.onStop?.(name, error.message);
      }
      job.onProgress?.(++done, total);
    });
  } finally {
    log.close();
  }
  return run;
}

/** Repeat by repeat and arm beside arm, so that a run which is cut short still covers them evenly. */
function tasksLeft(run: Run, arms: LiveArm[], cases: Case[], runs: number): Task[] {
  const itemOf = itemFinder(run.set);
  const progress = progressOf(run);
  return range(1, runs).flatMap((repeat) =>
    cases.flatMap(({ id, item, turns, variant }) =>
      arms.flatMap((live) => {
        const slot = { arm: live.arm.name, case: id, repeat };
        const replies = progress.get(slotKey(slot)) ?? [];
        return replies === 'finished' ? [] : [{ ...live, slot, turns, puzzle: variant ?? itemOf(item), replies }];
      }),
    ),
  );
}

/** Only unfinished conversations keep their text, so memory does not grow with the replies. */
function progressOf(run: Run): Map<string, string[] | 'finished'> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const progress = new Map<string, string[] | 'finished'>();
  for (const call of run.calls()) {
    const key = slotKey(call);
    const replies = progress.get(key) ?? [];
    if (call.kind === 'failure' || replies === 'finished') continue;
    if (call.turn === caseFor(call.case).turns.length) progress.set(key, 'finished');
    else if (call.turn === replies.length + 1) progress.set(key, [...replies, call.reply.text]);
  }
  return progress;
}

/** Sends the task's remaining turns. Returns the error of the call that ended it early, if one did. */
async function converse(task: Task, store: (call: Call) => void): Promise<unknown> {
  const replies = [...task.replies];
  while (replies.length < task.turns.length) {
    let began = 0;
    const stamp = () => ({
      ...task.slot,
      turn: replies.length + 1,
      time: new Date().toISOString(),
      latencyMs: Math.round(performance.now() - began),
    });
    let reply: Reply;
    try {
      reply = await withRetries(() => {
        began = performance.now();
        return ask(task, replies);
      });
    } catch (error) {
      store({ ...stamp(), kind: 'failure', error: messageOf(error) });
      return error;
    }
    store({ ...stamp(), kind: 'reply', reply });
    replies.push(reply.text);
  }
  return undefined;
}

async function ask({ arm, model, slot, turns, puzzle }: Task, replies: string[]): Promise<Reply> {
  if (model.kind === 'baseline') return { text: model.answer(rulesOnly(puzzle), `${slot.case}/${slot.repeat}`) };
  const messages: Message[] = arm.prompt.text === undefined ? [] : [{ role: 'system', content: arm.prompt.text }];
  for (const [index, content] of replies.entries()) {
    messages.push({ role: 'user', content: at(turns, index) }, { role: 'assistant', content });
  }
  const reply = await model.ask([...messages, { role: 'user', content: at(turns, replies.length) }]);
  if (Buffer.byteLength(reply.text) > LIMITS.replyBytes) throw new CallError('the reply is over the limit of 4 MB.');
  return reply;
}

/** An item is a puzzle by type, and still carries its key and its kind. This copy does not. */
function rulesOnly({ id, family, prompt, entities, values, distinct, rules, aliases }: Puzzle): Puzzle {
  return { id, family, prompt, entities, values, distinct, rules, aliases };
}

/** The first error ends the queue, and is thrown once the work in hand has ended. */
async function inParallel<T>(list: T[], width: number, work: (element: T) => Promise<void>): Promise<void> {
  const queue = (function* () {
    yield* list;
  })();
  const workers = range(1, Math.min(width, list.length)).map(async () => {
    for (const element of queue) await work(element);
  });
  for (const result of await Promise.allSettled(workers)) if (result.status === 'rejected') throw result.reason;
}
