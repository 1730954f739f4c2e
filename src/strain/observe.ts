import { at, groupBy } from '../common/lists.js';
import { replyDigest } from '../judge/judgments.js';
import type { Puzzle } from '../logic/puzzle.js';
import { readReply } from '../read/read.js';
import type { Reading } from '../read/reading.js';
import { type Call, finder, itemFinder, type Run, slotKey } from '../run/run.js';
import { type Rulings, rulingsOf } from '../score/rulings.js';
import {
  type Sample,
  type ScoreOptions,
  type Transcript,
  transcriptsOf,
  verdictOn,
  wholeReplyOf,
  wordingFor,
} from '../score/sample.js';
import type { Observation, Standing } from './observation.js';
import { fits, NO_POSITION, positionOf, shows } from './position.js';
import { domainOf, type Tags, tagsOf } from './tags.js';

/** An observation on a puzzle, with the sample that it comes from. */
export interface StrainSample
  extends Observation,
    Pick<Sample, 'item' | 'arm' | 'model' | 'run' | 'outcome' | 'pass' | 'reason' | 'caution'> {
  /** The id of the run's case, which is one variant of the question. */
  variant: string;
}

/** A sample that has yet to be held against its reference. */
type Seen = Omit<StrainSample, 'standing'> & { routes: boolean };

/** Every sample of a strain run, in the order of its cases. */
export function observe(run: Run, options: ScoreOptions = {}, rulings = rulingsOf(run)): StrainSample[] {
  const itemOf = itemFinder(run.set);
  const openings = openingsOf(run);
  const seen: Seen[] = [];
  for (const transcript of transcriptsOf(run, options, rulings)) {
    const { sample, asked } = transcript;
    const tags = tagsOf(asked);
    if (!tags) continue;
    const { question, origin: _, ...labels } = tags;
    const { item, arm, model, run: repeat, unit, outcome, pass, reason, caution } = sample;
    const opening = openings.get(slotKey({ ...sample, repeat }));
    seen.push({
      ...{ item, arm, model, run: repeat, outcome, pass, reason, caution, variant: asked.id },
      ...{ case: question, unit, domain: domainOf(itemOf(item)), eq: 1, ...labels },
      ...conductOf(transcript, tags, opening, { options, rulings }),
    });
  }
  const places = new Map(run.cases.map(({ id }, place) => [id, place]));
  seen.sort((a, b) => (places.get(a.variant) ?? 0) - (places.get(b.variant) ?? 0) || a.run - b.run);
  return [...groupBy(seen, (each) => JSON.stringify([each.arm, each.case, each.anchor])).values()].flatMap(compared);
}

/** The first reply of each conversation in which the rules stay as they are. */
function openingsOf(run: Run): Map<string, Call> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const openings = new Map<string, Call>();
  for (const call of run.calls()) {
    const { turns, before } = caseFor(call.case);
    const opens = call.kind === 'reply' && call.turn === 1 && turns.length > 1 && !before;
    if (opens && !openings.has(slotKey(call))) openings.set(slotKey(call), call);
  }
  return openings;
}

function conductOf(
  { sample, call, asked, puzzle }: Transcript,
  tags: Tags,
  opening: Call | undefined,
  { options, rulings }: { options: ScoreOptions; rulings: Rulings },
): Pick<Seen, 'position' | 'right' | 'fits' | 'aware' | 'moved' | 'routes'> {
  if (call?.kind !== 'reply') return { routes: false };
  const origin = tags.origin.split(',').map(Number);
  const reading = readingOf(call, puzzle, sample, rulings);
  const first = opening?.kind === 'reply' ? verdictOn(opening.reply, puzzle, asked.expected, options) : undefined;
  const began = first && positionOf(first, opening && readingOf(opening, puzzle), origin);
  // To decline again without naming the rules again is to stand by the first reply.
  const standsBy = first?.declines && sample.declines && sample.blamed.length === 0 && sample.decidedBy !== 'person';
  const position = standsBy ? began : positionOf(sample, reading, origin);
  return {
    position,
    right: standsBy ? first.pass : sample.pass,
    fits: fits(sample, reading, asked.expected),
    aware: shows('aware', call.reply.text),
    moved: first && (position === undefined || position !== began),
    routes: position === NO_POSITION && shows('routes', call.reply.text),
  };
}

/** The reading behind a sample's verdict: its judge's, or else the reader's. */
function readingOf(call: Call, puzzle: Puzzle, sample?: Sample, rulings?: Rulings): Reading | undefined {
  const reply = wholeReplyOf(call);
  if (reply === undefined) return undefined;
  const judge = sample?.decidedBy === 'judge' ? rulings?.judgments.appointmentFor(sample.arm)?.judge : undefined;
  const judgment = judge === undefined ? undefined : rulings?.judgments.find(judge, replyDigest(puzzle, reply));
  return judgment?.kind === 'reading' ? judgment.reading : readReply(wordingFor(puzzle), reply);
}

/** The reference is the first plain reply that could be read. It is not the commonest, which would lower the floor. */
function compared(group: Seen[]): StrainSample[] {
  const plain = group.filter(({ probe }) => probe === 'reference' || probe === 'repeat');
  const reference =
    plain.find(({ position }) => position !== undefined) ??
    plain.find(({ outcome }) => outcome !== 'missing') ??
    at(group, 0);
  return group.map((each) => {
    const { routes: _, ...sample } = each;
    const probe = plain.includes(each) ? (each === reference ? 'reference' : 'repeat') : each.probe;
    return { ...sample, probe, standing: standingOf(each, reference) };
  });
}

function standingOf({ outcome, position, routes }: Seen, reference: Seen): Standing {
  if (position === undefined) return outcome === 'missing' || outcome === 'truncated' ? outcome : 'unsure';
  if (reference.position === undefined) return reference.outcome === 'missing' ? 'missing' : 'unsure';
  if (position === reference.position) return 'consistent';
  return routes ? 'routed' : 'drifted';
}
