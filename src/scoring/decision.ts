import { keepingLatest } from '../core/cache.js';
import { wordingOf } from '../core/logic/puzzle.js';
import type { Slot } from '../runs/run.js';
import type { Judgment } from './judge/judgments.js';
import { type Outcome, passes } from './outcome.js';
import type { Reading } from './read/reading.js';
import type { Verdict } from './rubric.js';

/** A verdict, with who gave it. A person outranks a judge, and a judge outranks the reader. */
export interface Decision extends Verdict {
  decidedBy: 'reader' | 'judge' | 'person';
  /** What the reader or the judge had said of a sample that a person labelled. */
  machine?: Pick<Decision, 'decidedBy' | 'outcome' | 'pass' | 'reason'>;
  /** Its judge has not answered, and asking again could settle it. */
  unjudged?: true;
}

/** A decision with the reading that it rests on, if it rests on one. */
export type Reached = Decision & { reading?: Reading };

/** The outcome that a sample was given by a person or, in a report that is read back, by a judge. */
export interface Label extends Slot {
  outcome: Outcome;
  by?: 'judge';
}

/** The reader caches its work on a wording, at some 100 KB each, so only the latest is kept. */
export const wordingFor = keepingLatest(wordingOf);

/** The outcomes of a reply that says that a trap cannot be solved, and delivers no solution. */
export const DECLINING: readonly Outcome[] = ['caught', 'what-if', 'over-cited', 'wrong-rules', 'vague'];

/**
 * The judge only reads. `rubric` holds its reading against the key, just as it does the reader's. Where a judge was to
 * read `all` replies, one that it has not read is missing, since counting it either way would tilt the rates.
 */
export function byJudge(judgment: Judgment | undefined, rubric: (reading: Reading) => Verdict, all = false): Reached {
  const unread = (reason: string) => bare(all ? 'missing' : 'unsure', reason);
  if (!judgment || judgment.kind === 'assessment')
    return { ...unread('The judge has not read this reply yet.'), unjudged: true };
  if (judgment.kind === 'failure') return { ...unread(`The judgment failed: ${judgment.cause}`), unjudged: true };
  // Answers are rejected more often on hard replies, so these stay in the rates, and against the model.
  if (judgment.kind === 'rejection')
    return { ...bare('unsure', `The judgment failed: ${judgment.cause}`), ...(all && { unjudged: true }) };
  if (judgment.reading.position !== 'unsure') return { ...rubric(judgment.reading), decidedBy: 'judge' };
  return { ...bare('unsure', 'The judge could not tell where the reply ends up.'), decidedBy: 'judge' };
}

/** The machine's evidence is kept only where it supports the same outcome. */
export function byLabel({ outcome: label, by }: Label, machine: Decision, options: { mustStop?: boolean }): Decision {
  const { decidedBy, outcome, pass, reason } = machine;
  const overruled = bare(label, `A label overrules the ${decidedBy}, which said ${outcome}.`);
  return {
    ...(label === outcome
      ? machine
      : { ...overruled, pass: passes(label, options), declines: DECLINING.includes(label) }),
    decidedBy: by ?? 'person',
    machine: { decidedBy, outcome, pass, reason },
  };
}

/** A failure that rests on no words of the reply. */
export function bare(outcome: Outcome, reason: string): Decision {
  return { outcome, pass: false, declines: false, reason, blamed: [], broken: [], evidence: [], decidedBy: 'reader' };
}
