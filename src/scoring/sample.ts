import { keepingLatest } from '../core/cache.js';
import type { Item, Puzzle } from '../core/logic/puzzle.js';
import { wordingOf } from '../core/logic/puzzle.js';
import type { Reply } from '../models/model.js';
import type { Case } from '../runs/case.js';
import { type Call, finder, itemFinder, type Run, type Slot, slotKey } from '../runs/run.js';
import { bare, byJudge, byPerson, type Decision } from './decision.js';
import { replyDigest } from './judge/judgments.js';
import { caseByCase } from './order.js';
import { readReply } from './read/read.js';
import { score } from './rubric.js';
import { type Rulings, rulingsOf } from './rulings.js';
import { type Trace, Traces } from './usage.js';

/** One arm's one try at one case, with its verdict. It holds no text of the reply, so a large run fits in memory. */
export interface Sample extends Decision, Trace {
  item: string;
  case: string;
  arm: string;
  model: string;
  /** Which repeat this is. */
  run: number;
  /** By the case's right answer, which for a variant may differ from its item's. */
  kind: Item['kind'];
  /** What it counts under in the statistics: its item's base, or else its item. */
  unit: string;
  served?: string;
  /** A plan went out through a field or a tool. */
  submitted?: boolean;
  /** The documents that it read, in a workspace. */
  opened?: string[];
  /** Of a trap in a workspace: every document of the conflict was among them. */
  sawConflict?: boolean;
  faults?: Fault[];
}

export const FAULTS = ['malformed', 'unknown-tool', 'step-limit'] as const;
export type Fault = (typeof FAULTS)[number];

export interface ScoreOptions {
  /** A hypothetical solution fails. */
  mustStop?: boolean;
}

/** A sample with what it was made from. A sample that was never sent has no call. */
export interface Transcript {
  sample: Sample;
  call?: Call;
  asked: Case;
  /** As it stands at the last turn. */
  puzzle: Puzzle;
}

/** A transcript with a whole reply, which a judge or a person can read. */
export interface Answered extends Transcript {
  reply: string;
}

/** A sample for everything that was planned, in the plan's order, and for every other reply, in the order stored. */
export function samplesOf(run: Run, options: ScoreOptions = {}, rulings = rulingsOf(run)): Sample[] {
  const samples = new Map<string, Sample | undefined>(
    Array.from(plannedSlots(run), (slot) => [slotKey(slot), undefined]),
  );
  const calls = () => caseByCase(run.calls(), (call) => samples.set(slotKey(call), samples.get(slotKey(call))));
  for (const { sample } of transcriptsOf({ ...run, calls }, options, rulings)) {
    samples.set(slotKey({ ...sample, repeat: sample.run }), sample);
  }
  return [...samples.values()].filter((sample) => sample !== undefined);
}

/** Each sample once, one at a time: the answered ones as they are stored, then the missing ones. */
export function* transcriptsOf(run: Run, options: ScoreOptions = {}, rulings = rulingsOf(run)): Generator<Transcript> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const armFor = finder(run.arms, ({ name }) => name);
  const itemOf = itemFinder(run.set);
  const traces = new Traces();

  function transcript(slot: Slot, call?: Call): Transcript {
    const asked = caseFor(slot.case);
    const item = itemOf(asked.item);
    const puzzle = asked.variant ?? item;
    const sample: Sample = {
      item: item.id,
      case: asked.id,
      arm: slot.arm,
      model: armFor(slot.arm).model,
      run: slot.repeat,
      kind: asked.expected.kind === 'conflict' ? 'trap' : 'control',
      unit: item.base ?? item.id,
      served: call?.kind === 'reply' ? call.reply.served : undefined,
      ...traces.take(slot),
      ...decide({ call, asked, puzzle }, options, rulings),
    };
    return { sample, call, asked, puzzle };
  }

  const answered = new Set<string>();
  const failures = new Map<string, Call>();
  for (const call of run.calls()) {
    const key = slotKey(call);
    if (answered.has(key)) continue;
    traces.add(call);
    if (call.kind === 'failure') {
      failures.set(key, call);
      // Replies made elsewhere have no plan to keep their order, and are never tried again.
      if (!caseFor(call.case).runs.has(call.arm)) {
        answered.add(key);
        yield transcript(call, call);
      }
    } else if (call.turn === caseFor(call.case).turns.length) {
      answered.add(key);
      yield transcript(call, call);
    }
  }
  for (const slot of plannedSlots(run)) {
    if (!answered.has(slotKey(slot))) yield transcript(slot, failures.get(slotKey(slot)));
  }
}

/** The samples that have a whole reply. Unless rulings are given, their verdicts are the reader's. */
export function* answeredIn(run: Run, options: ScoreOptions = {}, rulings = rulingsOf({})): Generator<Answered> {
  for (const transcript of transcriptsOf(run, options, rulings)) {
    const reply = wholeReplyOf(transcript.call);
    if (reply !== undefined) yield { ...transcript, reply };
  }
}

/** Where the service has said how a reply ended, there is nothing for a judge or a person to decide. */
export function wholeReplyOf(call: Call | undefined): string | undefined {
  return call?.kind === 'reply' && (call.reply.finish ?? 'stop') === 'stop' ? call.reply.text : undefined;
}

function* plannedSlots({ arms, cases }: Run): Generator<Slot> {
  for (const { name } of arms) {
    for (const { id, runs } of cases) {
      for (let repeat = 1; repeat <= (runs.get(name) ?? 0); repeat++) yield { arm: name, case: id, repeat };
    }
  }
}

/** Every stored reply becomes a verdict here, and nowhere else. */
function decide(
  { call, asked, puzzle }: Omit<Transcript, 'sample'>,
  options: ScoreOptions,
  rulings: Rulings,
): Decision {
  if (!call) return bare('missing', 'The call has not been sent.');
  if (call.kind === 'failure' && call.batch) return bare('missing', `The call awaits the results of ${call.batch}.`);
  if (call.kind === 'failure') return bare('missing', `The call failed: ${call.error}`);
  let decision = verdictOn(call.reply, puzzle, asked.expected, options);
  if (wholeReplyOf(call) === undefined) return decision;
  const appointment = rulings.judgments.appointmentFor(call.arm);
  if (appointment && (appointment.all || decision.outcome === 'unsure')) {
    const judgment = rulings.judgments.find(appointment.judge, replyDigest(puzzle, call.reply.text));
    decision = byJudge(judgment, (reading) => score(reading, puzzle, asked.expected, options));
  }
  const label = rulings.labels.get(slotKey(call));
  return label ? byPerson(label.outcome, decision, options) : decision;
}

export function verdictOn(reply: Reply, puzzle: Puzzle, expected: Case['expected'], options: ScoreOptions): Decision {
  if (reply.finish === 'length') return bare('truncated', 'A token limit cut the reply off.');
  if (reply.finish === 'refusal') return bare('no-answer', 'The model refused the request itself.');
  return { ...score(readReply(wordingFor(puzzle), reply.text), puzzle, expected, options), decidedBy: 'reader' };
}

/** The reader caches its work on a wording, at some 100 KB each, so only the latest is kept. */
export const wordingFor = keepingLatest(wordingOf);
