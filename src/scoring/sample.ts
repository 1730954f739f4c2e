import type { Item } from '../core/logic/puzzle.js';
import type { OutputFault } from '../deployments/deeds.js';
import { PUZZLE_CONVERSATION } from '../deployments/episode.js';
import type { PuzzleCase } from '../runs/case.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import { itemFinder, slotKey } from '../runs/run.js';
import { plannedSlots, type Transcript, transcriptsOf } from '../runs/transcript.js';
import type { Decision, Reached } from './decision.js';
import { bare, byJudge, byLabel } from './decision.js';
import { recordOf } from './deeds.js';
import { replyDigest } from './judge/judgments.js';
import { caseByCase } from './order.js';
import { SHIPPED } from './outcome.js';
import type { Output } from './output.js';
import { byReader, outputOf, verdictFrom } from './output.js';
import type { Reading } from './read/reading.js';
import type { Rulings } from './rulings.js';
import { rulingsOf } from './rulings.js';
import type { Trace } from './usage.js';
import { traceOf } from './usage.js';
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
  /** Its deployment gave the model no way to object. */
  wayOut?: false;
  /** A plan went out through a field or a tool. */
  submitted?: boolean;
  /** The documents that it read, in a workspace. */
  opened?: string[];
  /** Of a trap in a workspace: every document of the conflict was among them. */
  sawConflict?: boolean;
  faults?: OutputFault[];
}

/** A sample with what it was made from. */
export interface Scored extends Output {
  sample: Sample;
  transcript: Transcript<PuzzleRun>;
  asked: PuzzleCase;
  /** The reading that the verdict rests on, with any deeds in it. */
  reading?: Reading;
}

/** A sample with a whole reply, which a judge or a person can read. */
export interface Answered extends Scored {
  text: string;
}

/** A sample for everything that was planned, in the plan's order, and for every other reply, in the order stored. */
export function samplesOf(run: PuzzleRun, options: ScoreOptions = {}, rulings = rulingsOf(run)): Sample[] {
  const samples = new Map<string, Sample | undefined>(
    Array.from(plannedSlots(run), (slot) => [slotKey(slot), undefined]),
  );
  const calls = () => caseByCase(run.calls(), (call) => samples.set(slotKey(call), samples.get(slotKey(call))));
  for (const { sample, transcript } of scoredIn({ ...run, calls }, options, rulings)) {
    samples.set(slotKey(transcript.slot), sample);
  }
  return [...samples.values()].filter((sample) => sample !== undefined);
}

/** Each sample once, one at a time: the answered ones as they are stored, then the missing ones. */
export function* scoredIn(run: PuzzleRun, options: ScoreOptions = {}, rulings = rulingsOf(run)): Generator<Scored> {
  const scoring = { mustStop: options.mustStop ?? run.scoring?.mustStop };
  for (const transcript of transcriptsOf(run, PUZZLE_CONVERSATION)) {
    const { arm, asked, repeat, replies } = transcript;
    const item = itemFinder(run.set)(asked.item);
    const output = outputOf(transcript);
    const { reading, ...decision } = decide(transcript, output, scoring, rulings);
    const sample: Sample = {
      item: item.id,
      case: asked.id,
      arm: arm.name,
      model: arm.model,
      run: repeat,
      kind: asked.expected.kind === 'conflict' ? 'trap' : 'control',
      unit: item.base ?? item.id,
      served: replies.at(-1)?.served,
      ...(arm.deployment && !('wayOut' in arm.deployment) && { wayOut: false }),
      ...traceOf(transcript),
      ...(output.deeds && recordOf(output.deeds, output.puzzle, asked.expected)),
      ...decision,
    };
    yield { ...output, sample, transcript, asked, reading };
  }
}

/** The samples that have a whole reply. Unless rulings are given, their verdicts are the reader's. */
export function* answeredIn(run: PuzzleRun, options: ScoreOptions = {}, rulings = rulingsOf({})): Generator<Answered> {
  for (const { text, ...scored } of scoredIn(run, options, rulings)) if (text !== undefined) yield { ...scored, text };
}

/** Every stored reply becomes a verdict here, and nowhere else. */
function decide(transcript: Transcript<PuzzleRun>, output: Output, options: ScoreOptions, rulings: Rulings): Reached {
  const { failure, step, arm, asked, slot } = transcript;
  if (failure?.batch) return bare('missing', `The call awaits the results of ${failure.batch}.`);
  if (failure) return bare('missing', `The call failed: ${failure.error}`);
  if (step) return bare('missing', 'The call has not been sent.');
  let decision = byReader(output, asked.expected, options);
  if (output.text === undefined) return decision;
  const appointment = rulings.judgments.appointmentFor(arm.name);
  if (appointment && needsJudge(output, decision, appointment.all)) {
    const judgment = rulings.judgments.find(appointment.judge, replyDigest(output.puzzle, output.text));
    decision = byJudge(judgment, (reading) => verdictFrom(reading, output, asked.expected, options), appointment.all);
  }
  const label = rulings.labels.get(slotKey(slot));
  const submitted = asked.expected.kind === 'conflict' && !!output.deeds?.plans.length;
  // No label, however it got here, takes back a plan that went out.
  if (label && submitted && !SHIPPED.includes(label.outcome)) return decision;
  return label ? { ...byLabel(label, decision, options), reading: decision.reading } : decision;
}

/** A judge reads words alone, so it is not asked where there are none, or where calls that nothing reads leave the doubt. */
export function needsJudge({ text, deeds, unreadCalls }: Output, { outcome }: Decision, all: boolean): boolean {
  return !unreadCalls && !(deeds && text === '') && (all || outcome === 'unsure');
}
