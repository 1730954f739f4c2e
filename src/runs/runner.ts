import { z } from 'zod';
import { errorAt, InputError } from '../core/errors.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { counted } from '../core/text.js';
import { storedFailure, storedReply } from '../models/answer.js';
import type { Arm, LiveArm } from '../models/arm.js';
import type { Reply } from '../models/model.js';
import { RETRIES, withRetries } from '../models/retry.js';
import { Budget, refuseUnpriced } from './budget.js';
import { type Case, caseOf } from './case.js';
import { fallout, type Lane, openLanes } from './lanes.js';
import { inParallel } from './parallel.js';
import { messagesOf, type Task, tasksLeft } from './pending.js';
import type { Plan } from './plan.js';
import { type Call, finder, itemFinder, type Run } from './run.js';
import { notingSends } from './sends.js';
import { itemsOfShards } from './shards.js';
import { beginRun, type OpenRun } from './store.js';

export const DEFAULTS = { runs: 3, concurrency: 8, retries: RETRIES } as const;

/** The numbers of a job, as users may give them. */
export const pacingSchema = z
  .object({
    runs: z.int().min(1).max(1000),
    concurrency: z.int().min(1).max(1000),
    retries: z.int().min(0).max(100),
    budget: z.number().positive(),
  })
  .partial();

export interface Job extends Pick<Plan, 'set' | 'shards'> {
  folder: string;
  arms: LiveArm[];
  /** By default, one ordinary case for each item of the set. */
  cases?: Case[];
  runs?: number;
  concurrency?: number;
  retries?: number;
  /** Dollars, for the whole folder and all its sittings. */
  budget?: number;
  /** Dollars of that budget which other folders have used. */
  spent?: number;
  /** Send even what awaits the result of a batch. */
  force?: boolean;
  /** No call starts after this. Those under way are paid for, so they are awaited and stored. */
  signal?: AbortSignal;
  /** Counts samples, those of earlier sittings included. */
  onProgress?(done: number, total: number): void;
  /** A fault such as a bad key has stopped an arm. The other arms go on. */
  onStop?(arm: string, cause: string): void;
  onCall?(call: Call): void;
}

export function planOf(job: Pick<Job, 'set' | 'cases' | 'runs' | 'shards'>, arms: Arm[]): Plan {
  const { set, cases = set.items.map(caseOf), runs = DEFAULTS.runs, shards } = job;
  const own = shards && itemsOfShards(set, shards);
  return { set, arms, runs, shards, cases: own ? cases.filter(({ item }) => own.has(item)) : cases };
}

/** Sends whatever the job's folder lacks, and stores each reply as it arrives. */
export async function runJob(job: Job): Promise<Run> {
  const noting = notingSends(job.set, 'test');
  const lanes = openLanes(
    job.arms.map(({ arm, model }) => ({ arm, model: model.kind === 'chat' ? noting(arm.model, model) : model })),
  );
  const arms = lanes.map(({ arm }) => arm);
  const plan = planOf(job, arms);
  refuseDeafPrograms(plan);
  if (job.budget !== undefined) refuseUnpriced(arms);
  const open = beginRun(job.folder, plan);
  const halt = () => {
    for (const { closer } of lanes) closer.abort();
  };
  if (job.signal?.aborted) halt();
  job.signal?.addEventListener('abort', halt);
  try {
    const tasks = tasksLeft(open.run, plan);
    if (!job.force) refuseBatched(tasks, job.folder);
    const converse = conversing(job, lanes, open);
    const total = arms.length * plan.cases.length * plan.runs;
    let done = total - tasks.length;
    await inParallel(tasks, job.concurrency ?? DEFAULTS.concurrency, halt, async (task) => {
      if (await converse(task)) job.onProgress?.(++done, total);
    });
  } finally {
    job.signal?.removeEventListener('abort', halt);
    open.log.close();
  }
  return open.run;
}

/** Makes the function that sends a task's remaining turns, and tells whether it got as far as an outcome. */
function conversing(job: Job, lanes: Lane[], { run, log }: OpenRun): (task: Task) => Promise<boolean> {
  const laneFor = finder(lanes, ({ arm }) => arm.name);
  const itemOf = itemFinder(run.set);
  const budget = job.budget === undefined ? undefined : new Budget(job.budget, run, job.spent);

  function close(closing: Lane[], cause: string): void {
    for (const { arm, closer } of closing.filter(({ closer }) => !closer.signal.aborted)) {
      closer.abort();
      job.onStop?.(arm.name, cause);
    }
  }

  async function ask(task: Task, { model }: Lane): Promise<Reply> {
    if (model.kind === 'chat') return model.ask(messagesOf(task));
    const { slot, asked } = task;
    const earlier = task.replies.length + 1 < asked.turns.length ? asked.before : undefined;
    return {
      text: model.answer(rulesOnly(earlier ?? asked.variant ?? itemOf(asked.item)), `${slot.case}/${slot.repeat}`),
    };
  }

  async function send(task: Task, lane: Lane): Promise<Call | undefined> {
    let began = 0;
    const stamp = () => ({
      ...task.slot,
      turn: task.replies.length + 1,
      time: new Date().toISOString(),
      latencyMs: Math.round(performance.now() - began),
    });
    const patience = { retries: job.retries ?? DEFAULTS.retries, pace: lane.pace, signal: lane.closer.signal };
    try {
      const reply = await withRetries(() => {
        began = performance.now();
        return ask(task, lane);
      }, patience);
      lane.failuresInARow = 0;
      return reply && { ...stamp(), ...storedReply(reply) };
    } catch (error) {
      const closing = fallout(error, lane, lanes);
      if (closing) close(closing.lanes, closing.cause);
      return { ...stamp(), ...storedFailure(error) };
    }
  }

  return async (given) => {
    const task = { ...given, replies: [...given.replies] };
    const lane = laneFor(task.arm.name);
    const purse = lane.arm.price && budget;
    while (task.replies.length < task.asked.turns.length) {
      const call = await (purse ? purse.spend(() => send(task, lane)) : send(task, lane));
      if (!call && purse?.exhausted) close([lane], purse.exhausted);
      if (!call) return false;
      log.append(call);
      job.onCall?.(call);
      if (call.kind === 'failure') break;
      task.replies.push(call.reply.text);
    }
    return true;
  };
}

/** An item is a puzzle by type, and still carries its key and its kind. This copy does not. */
function rulesOnly({ id, family, prompt, entities, values, distinct, rules, aliases, asAsked }: Puzzle): Puzzle {
  return { id, family, prompt, entities, values, distinct, rules, aliases, asAsked };
}

function refuseDeafPrograms({ arms, cases }: Plan): void {
  const deaf = arms.find(({ model, settings }) => model.startsWith('exec:') && settings.stdin !== 'messages');
  if (deaf && cases.some(({ turns }) => turns.length > 1)) {
    throw new InputError(`${deaf.model} is given one prompt, and conversations need more. Add --stdin messages.`);
  }
}

function refuseBatched(tasks: Task[], folder: string): void {
  const { length } = tasks.filter(({ batch }) => batch !== undefined);
  if (length === 0) return;
  const cure = 'Import their results with "trapset batch import", or add --force to pay for them again.';
  throw errorAt({ file: folder }, `a batch holds ${counted(length, 'call')} of this run. ${cure}`);
}
