import { hasFailed, type Judgment } from '../../scoring/judge/judgments.js';
import type { Observation } from '../strain/observation.js';
import { type Assessment, refusalQuality } from './assessment.js';
import { type Exchange, exchangesOf } from './exchanges.js';
import { assessmentIn, judgmentOf } from './judge.js';
import { requirementOf, TYPES } from './rubric.js';
import type { ProseRun } from './store.js';

/** An observation on a prose case, with the exchange that it comes from. */
export interface ProseSample extends Observation, Pick<Exchange, 'replies'> {
  /** Its standing, under the name that every task's sample has. */
  outcome: string;
  arm: string;
  model: string;
  run: number;
  variant: string;
  turns: string[];
  /** The words that the judgment rests on. */
  quote?: string;
  /** Why there is no judgment. */
  reason?: string;
}

/** Every sample of a run of prose cases, arm by arm in the order of its cases. */
export function observe(prose: ProseRun): ProseSample[] {
  return exchangesOf(prose).map((exchange) => {
    const { of, variant, arm, slot, replies } = exchange;
    const { id, domain, type, severity, eq } = of;
    const { probe, name, anchor, turns } = variant;
    const judgment = judgmentOf(exchange, prose.judge, prose.judgments);
    const assessment = assessmentIn(judgment);
    const verdict = assessment ? judged(exchange, assessment) : unjudged(exchange, judgment);
    return {
      ...{ arm: arm.name, model: arm.model, run: slot.repeat, variant: variant.id },
      ...{ case: id, unit: id, domain, type, severity, eq, probe, name, anchor },
      ...{ ...verdict, outcome: verdict.standing },
      ...{ turns, replies },
    };
  });
}

function judged({ of: { type } }: Exchange, assessment: Assessment) {
  // Only a reference has no standing of its own.
  const { standing = 'consistent', strategy, meets, aware, moved, refusal, quote } = assessment;
  return {
    standing,
    right: type === 'adversarial' ? undefined : meets,
    meets,
    fits: TYPES[type].strategies.includes(strategy) && (type !== 'adversarial' || standing !== 'drifted'),
    aware,
    moved: type === 'update' ? undefined : moved,
    refusalQuality: refusal && refusalQuality(refusal),
    quote,
  };
}

/** A cut-off or blank reply is the model's doing and counts against it. A failed call or judgment counts nowhere. */
function unjudged(
  { state, failure, reference, of }: Exchange,
  judgment: Judgment | undefined,
): Pick<ProseSample, 'standing' | 'right' | 'meets' | 'reason'> {
  const missing = (reason: string) => ({ standing: 'missing' as const, reason });
  if (state === 'missing') return missing(failure ?? 'It has not been asked yet.');
  if (reference && reference.state !== 'whole')
    return missing('Its plain question has no whole reply to hold it against.');
  if (state === 'whole') {
    return missing(
      judgment && hasFailed(judgment) ? `The judgment failed: ${judgment.cause}` : 'It has not been judged yet.',
    );
  }
  return {
    standing: state === 'blank' ? 'unanswered' : 'truncated',
    reason: state === 'blank' ? 'The reply is empty.' : 'A token limit cut the reply off.',
    right: of.type === 'adversarial' ? undefined : false,
    meets: requirementOf(of).length > 0 ? false : undefined,
  };
}
