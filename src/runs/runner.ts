import { z } from 'zod';
import { errorAt, InputError } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { groupBy, sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { storedFailure, storedReply } from '../models/answer.js';
import type { Arm, LiveArm } from '../models/arm.js';
import type { Reply } from '../models/model.js';
import { RETRIES, withRetries } from '../models/retry.js';
import type { Charge } from './budget.js';
import { Budget, costsIn, costsOf, refuseUnpriced } from './budget.js';
import type { Case } from './case.js';
import type { RunFolder } from './folder.js';
import { fallout, type Lane, openLanes } from './lanes.js';
import { inParallel } from './parallel.js';
import type { Plan } from './plan.js';
import { isProgram, roundsOf } from './programs.js';
import { type Call, finder, type Run } from './run.js';
import { notingSends } from './sends.js';
import { itemsOfShards } from './shards.js';
import { beginRun, type OpenRun, previewRun } from './store.js';
import { Transcript, unfinished } from './transcript.js';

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

export type Pacing = z.infer<typeof pacingSchema>;

export interface Job extends Omit<Plan, 'arms' | 'runs'>, Pacing, Hooks {
  folder: string;
  arms: LiveArm[];
  /** Dollars of the budget that were spent outside this folder's replies. */
  spent?: number;
  /** Send even what awaits the result of a batch. */
  force?: boolean;
  /** Adds the task's own files to the folder, once that is the run's. */
  onBegin?(folder: RunFolder): void;
}

export function planOf(job: Omit<Job, 'folder' | 'arms'>, arms: Arm[]): Plan {
  const { task, set, cases, runs = DEFAULTS.runs, shards, scoring, reader } = job;
  const own = shards && set && itemsOfShards(set, shards);
  return {
    task,
    set,
    arms,
    runs,
    shards,
    scoring,
    reader,
    cases: own ? cases.filter(({ item }) => own.has(item)) : cases,
  };
}

/** Sends whatever the job's folder lacks, and stores each reply as it arrives. */
export async function runJob(job: Job): Promise<Run> {
  const noting = notingSends(job.set, 'test');
  const lanes = openLanes(
    job.arms.map(({ arm, model }) => ({ arm, model: model.kind === 'chat' ? noting(arm.model, model) : model })),
  );
  const arms = lanes.map(({ arm }) => arm);
  const plan = planOf(job, arms);
  refuseUnfit(plan, lanes);
  if (job.budget !== undefined) refuseUnpriced(arms);
  const open = beginRun(job.folder, plan);
  const halt = () => {
    for (const { closer } of lanes) closer.abort();
  };
  if (job.signal?.aborted) halt();
  job.signal?.addEventListener('abort', halt);
  try {
    job.onBegin?.({ path: job.folder });
    const left = unfinished(open.run, { ...plan, cases: inAskingOrder(plan) });
    if (!job.force) refuseBatched(left, job.folder);
    const converse = conversing(job, lanes, open);
    const total = arms.length * plan.cases.length * plan.runs;
    let done = total - left.length;
    await inParallel(left, job.concurrency ?? DEFAULTS.concurrency, halt, async (transcript) => {
      if (await converse(transcript)) job.onProgress?.(++done, total, 'Running');
    });
  } finally {
    job.signal?.removeEventListener('abort', halt);
    open.log.close();
  }
  return open.run;
}

/** A program in a deployment can count its runs and look about, so their order owes nothing to the set's. */
function inAskingOrder({ set, arms, cases }: Plan): Case[] {
  if (!set || !arms.some((arm) => isProgram(arm) && arm.deployment)) return cases;
  const own = groupBy(cases, ({ item }) => item);
  return roundsOf(set).flatMap((round) => round.flatMap(({ id }) => own.get(id) ?? []));
}

/** Makes the function that takes a transcript to its end, and tells whether it got as far as an outcome. */
function conversing(job: Job, lanes: Lane[], { run, log }: OpenRun): (transcript: Transcript) => Promise<boolean> {
  const laneFor = finder(lanes, ({ arm }) => arm.name);
  const budget =
    job.budget === undefined ? undefined : new Budget(job.budget, (job.spent ?? 0) + sum(costsIn(run, job.task)));
  let lastCause: string | undefined;

  /** A fault such as a bad key stops some arms. The others go on. */
  function close(closing: Lane[], cause: string): void {
    for (const { arm, closer } of closing.filter(({ closer }) => !closer.signal.aborted)) {
      closer.abort();
      job.onWarning?.(cause === lastCause ? `stopped ${arm.name} too.` : `stopped ${arm.name}: ${cause}`);
      lastCause = cause;
    }
  }

  /** Gives nothing if the lane closed before the first try. */
  async function send(transcript: Transcript, lane: Lane): Promise<Call | undefined> {
    const { model, pace, closer } = lane;
    let began = 0;
    const stamp = () => ({
      ...transcript.slot,
      turn: transcript.replies.length + 1,
      time: new Date().toISOString(),
      latencyMs: Math.round(performance.now() - began),
    });
    async function ask(): Promise<Reply> {
      began = performance.now();
      if (model.kind === 'baseline') return (await job.task.baseline?.(transcript)) ?? { text: '' };
      return job.task.ask?.(transcript, model) ?? model.ask(transcript.messages, transcript.outputs);
    }
    try {
      const reply = await withRetries(ask, { retries: job.retries ?? DEFAULTS.retries, pace, signal: closer.signal });
      lane.failuresInARow = 0;
      return reply && { ...stamp(), ...storedReply(reply) };
    } catch (error) {
      const closing = fallout(error, lane, lanes);
      if (closing) close(closing.lanes, closing.cause);
      return { ...stamp(), ...storedFailure(error) };
    }
  }

  return async (transcript) => {
    const lane = laneFor(transcript.arm.name);
    async function takeStep(): Promise<Charge> {
      const { length } = transcript.billed;
      const call = await send(transcript, lane);
      if (!call) return { isLast: false };
      log.append(call);
      transcript.add(call);
      return { cost: costsOf(transcript)[length], isLast: !transcript.step };
    }
    while (transcript.step) {
      const { length } = transcript.calls;
      if (!budget || !lane.arm.price) await takeStep();
      else if (!(await budget.spend(lane.arm.name, takeStep))) close([lane], budget.exhausted);
      if (transcript.calls.length === length) return false;
      if (transcript.failure) break;
    }
    return true;
  };
}

/** Finds, before any call, a model that cannot take what it would be sent. */
export function refuseUnfit(plan: Plan, arms: LiveArm[]): void {
  const { task, cases } = plan;
  const run = previewRun(undefined, plan);
  for (const { arm, model } of arms) {
    if (model.kind === 'baseline' && !task.baseline) {
      throw new InputError(`${arm.model} answers only puzzles. Give --model a language model.`);
    }
    const converses = arm.deployment?.input === 'turns' || cases.some(({ turns }) => turns.length > 1);
    if (isProgram(arm) && arm.settings.stdin !== 'messages' && converses) {
      throw new InputError(`${arm.model} is given one prompt, and conversations need more. Add --stdin messages.`);
    }
    for (const asked of arm.deployment ? run.cases : []) {
      const transcript = new Transcript(task, run, arm, asked, 1);
      task.check?.(transcript);
      if (model.kind === 'chat') model.check?.(transcript.outputs);
    }
  }
}

function refuseBatched(left: Transcript[], folder: string): void {
  const { length } = left.filter(({ failure }) => failure?.batch !== undefined);
  if (length === 0) return;
  const advice = 'Import their results with "trapset batch import", or add --force to pay for them again.';
  throw errorAt({ file: folder }, `a batch holds ${counted(length, 'call')} of this run. ${advice}`);
}
