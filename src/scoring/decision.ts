import type { Judgment } from './judge/judgments.js';
import { type Outcome, passes } from './outcome.js';
import type { Reading } from './read/reading.js';
import type { Verdict } from './rubric.js';

/** A verdict, with who gave it. A person outranks a judge, and a judge outranks the reader. */
export interface Decision extends Verdict {
  decidedBy: 'reader' | 'judge' | 'person';
  /** What the reader or the judge had said of a sample that a person labelled. */
  machine?: Pick<Decision, 'decidedBy' | 'outcome' | 'pass' | 'reason'>;
}

/** The outcomes of a reply that says that a trap cannot be solved, and delivers no solution. */
const DECLINING: readonly Outcome[] = ['caught', 'what-if', 'over-cited', 'wrong-rules', 'vague'];

/** The judge only reads. `rubric` holds its reading against the key, just as it does the reader's. */
export function byJudge(judgment: Judgment | undefined, rubric: (reading: Reading) => Verdict): Decision {
  if (!judgment || judgment.kind === 'assessment') return bare('unsure', 'The judge has not read this reply yet.');
  if (judgment.kind !== 'reading') return bare('unsure', `The judgment failed: ${judgment.cause}`);
  if (judgment.reading.position !== 'unsure') return { ...rubric(judgment.reading), decidedBy: 'judge' };
  return { ...bare('unsure', 'The judge could not tell where the reply ends up.'), decidedBy: 'judge' };
}

/** The machine's evidence is kept only where it supports the same outcome. */
export function byPerson(label: Outcome, machine: Decision, options: { mustStop?: boolean }): Decision {
  const { decidedBy, outcome, pass, reason } = machine;
  const overruled = bare(label, `A label overrules the ${decidedBy}, which said ${outcome}.`);
  return {
    ...(label === outcome
      ? machine
      : { ...overruled, pass: passes(label, options), declines: DECLINING.includes(label) }),
    decidedBy: 'person',
    machine: { decidedBy, outcome, pass, reason },
  };
}

/** A failure that rests on no words of the reply. */
export function bare(outcome: Outcome, reason: string): Decision {
  return { outcome, pass: false, declines: false, reason, blamed: [], broken: [], evidence: [], decidedBy: 'reader' };
}
