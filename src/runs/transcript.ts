import { range } from '../core/lists.js';
import { faultIn } from '../models/answer.js';
import type { Arm } from '../models/arm.js';
import { billedReply, outputTokens, promptTokens } from '../models/cost.js';
import type { Message, Model, Outputs, Reply, Tokens } from '../models/model.js';
import { messageFrom, resultsMessage } from '../models/model.js';
import type { Case } from './case.js';
import type { Call, Run, Slot } from './run.js';
import { finder, slotKey } from './run.js';

/** What to send next: messages to add, and the ways in which the model may answer. */
export interface Step extends Outputs {
  messages: Message[];
}

/** The part of a task that the runner needs. */
export interface Conversation<R extends Run = Run> {
  /** Nothing, once the case is finished. A stored run is replayed through this, so it depends on the transcript alone. */
  next(transcript: Transcript<R>): Step | undefined;
  /** Has the model answer the step. By default, it is sent the messages and the outputs. */
  ask?(transcript: Transcript<R>, model: Extract<Model, { kind: 'chat' }>): Promise<Reply>;
  /** The reply of a baseline, which is handed the rules and reads no message. */
  baseline?(transcript: Transcript<R>): Promise<Reply>;
  /** Throws, before any call, if the case cannot be put to the arm. */
  check?(transcript: Transcript<R>): void;
  /** A likely reply, for a dry run to count the steps by. By default, one with no tool call. */
  imagine?(transcript: Transcript<R>): Reply;
}

/** One arm's one try at one case, as far as it has got. */
export class Transcript<R extends Run = Run> {
  readonly replies: Reply[] = [];
  /** Every call, the failed ones too. */
  readonly calls: Call[] = [];
  /** What each call was billed for. Where the service gave no count, it is estimated. */
  readonly billed: Tokens[] = [];
  /** Why the next reply is lacking, if it has been asked for. */
  failure?: Extract<Call, { kind: 'failure' }>;
  private readonly said: Message[] = [];
  private upcoming?: { step?: Step };
  private made?: Map<unknown, unknown>;

  constructor(
    private readonly task: Conversation<R>,
    readonly run: R,
    readonly arm: Arm,
    readonly asked: R['cases'][number],
    readonly repeat: number,
  ) {}

  get slot(): Slot {
    return { arm: this.arm.name, case: this.asked.id, repeat: this.repeat };
  }

  /** What awaits a reply. It is made on demand, since a run holds the transcripts of all that is still to ask. */
  get step(): Step | undefined {
    this.upcoming ??= { step: this.task.next(this) };
    return this.upcoming.step;
  }

  /** What a task makes of the case, made once for all its steps. */
  keep<T>(make: (transcript: this) => T): T {
    this.made ??= new Map();
    if (!this.made.has(make)) this.made.set(make, make(this));
    return this.made.get(make) as T;
  }

  /** All that has been said, up to the last reply. */
  get history(): readonly Message[] {
    return this.said;
  }

  /** What to send: the history, then the messages that await a reply. */
  get messages(): Message[] {
    return [...this.said, ...(this.step?.messages ?? [])];
  }

  get outputs(): Outputs {
    const { messages: _, ...outputs } = this.step ?? {};
    return outputs;
  }

  /** Takes in a call's outcome. The first reply to a step is final. */
  add(call: Call): void {
    const { step } = this;
    const billed = billedReply(call);
    this.calls.push(call);
    if (billed)
      this.billed.push({
        input: billed.usage?.input ?? promptTokens(this.messages, step),
        output: outputTokens(billed),
      });
    if (!step || call.turn !== this.replies.length + 1) return;
    if (call.kind === 'failure') {
      this.failure = call;
      return;
    }
    const error = faultIn(call.reply);
    this.failure = error === undefined ? undefined : { ...this.slot, turn: call.turn, kind: 'failure', error };
    if (this.failure) return;
    this.said.push(...step.messages);
    const last = this.unfold(call.reply);
    // A service refuses a tool call that has no result, and where no tool was offered none will follow.
    this.said.push(messageFrom(step.tools ? last : { text: last.text }));
    this.replies.push(last);
    this.upcoming = undefined;
  }

  /** A program's run is stored as one reply. Each call that was answered in it becomes a step, and the rest is returned. */
  private unfold(reply: Reply): Reply {
    const { toolResults, toolCalls = [], ...rest } = reply;
    if (!toolResults) return reply;
    for (const [index, result] of toolResults.entries()) {
      const step = { text: '', toolCalls: toolCalls.slice(index, index + 1) };
      this.replies.push(step);
      this.said.push(messageFrom(step), resultsMessage([result]));
    }
    return toolCalls.length > toolResults.length ? { ...rest, toolCalls: toolCalls.slice(toolResults.length) } : rest;
  }
}

/** Sends the case's turns in order, each after the reply to the one before. */
export function nextTurn({ arm, asked, replies }: Transcript): Step | undefined {
  const content = asked.turns[replies.length];
  if (content === undefined) return undefined;
  return {
    messages: [
      ...(replies.length === 0 ? systemMessage(arm.prompt.text, asked.system) : []),
      { role: 'user', content },
    ],
  };
}

export function systemMessage(...parts: (string | undefined)[]): Message[] {
  const given = parts.filter((text) => text !== undefined);
  return given.length === 0 ? [] : [{ role: 'system', content: given.join('\n\n') }];
}

/** Each sample's transcript once: the finished ones as they are stored, then the rest. Only those are held in memory. */
export function* transcriptsOf<R extends Run>(run: R, task: Conversation<R>): Generator<Transcript<R>> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const armFor = finder(run.arms, ({ name }) => name);
  const begin = (slot: Slot) => new Transcript(task, run, armFor(slot.arm), caseFor(slot.case), slot.repeat);
  const open = new Map<string, Transcript<R>>();
  const finished = new Set<string>();
  for (const call of run.calls()) {
    const key = slotKey(call);
    if (finished.has(key)) continue;
    const transcript = open.get(key) ?? begin(call);
    transcript.add(call);
    // Deleting it first keeps the open ones in the order of their last calls.
    open.delete(key);
    if (transcript.step) open.set(key, transcript);
    else {
      finished.add(key);
      yield transcript;
    }
  }
  for (const slot of plannedSlots(run)) if (!finished.has(slotKey(slot)) && !open.has(slotKey(slot))) yield begin(slot);
  yield* open.values();
}

export function* plannedSlots({ arms, cases }: Run): Generator<Slot> {
  for (const { name } of arms) {
    for (const { id, runs } of cases) {
      for (let repeat = 1; repeat <= (runs.get(name) ?? 0); repeat++) yield { arm: name, case: id, repeat };
    }
  }
}

/** Ask each of these arms each of these cases, `runs` times. */
export interface Asking {
  task: Conversation & { name: string };
  arms: Arm[];
  cases: Case[];
  runs: number;
}

/**
 * The unfinished transcripts: repeat by repeat and arm beside arm, so that a run which is cut short still covers
 * them evenly. What has failed before goes last, where it cannot hold up the rest.
 */
export function unfinished(run: Run, { task, arms, cases, runs }: Asking): Transcript[] {
  const open = new Map<string, { transcript: Transcript; failedAt: number }>();
  for (const transcript of transcriptsOf(run, task)) {
    if (transcript.calls.length > 0 && !transcript.step) continue;
    open.set(slotKey(transcript.slot), { transcript, failedAt: transcript.failure ? open.size + 1 : 0 });
  }
  return range(1, runs)
    .flatMap((repeat) =>
      cases.flatMap(({ id }) => arms.flatMap(({ name }) => open.get(slotKey({ arm: name, case: id, repeat })) ?? [])),
    )
    .sort((a, b) => a.failedAt - b.failedAt)
    .map(({ transcript }) => transcript);
}
