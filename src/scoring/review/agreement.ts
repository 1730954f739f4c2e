import { kappa } from '../../core/stats/agreement.js';
import { type Estimate, estimateRate } from '../../core/stats/interval.js';

/** One reply's label, and the verdict of whoever is being checked against it. */
export interface LabelledVerdict {
  label: string;
  verdict: string;
}

/** How well verdicts match labels, under any rubric. An `unsure` verdict agrees with no label. */
export interface Agreement<P extends LabelledVerdict> {
  compared: number;
  unsure: number;
  /** On the exact outcome. */
  agreement: Estimate | null;
  kappa: number | null;
  /** On pass or fail. */
  passAgreement: Estimate | null;
  passKappa: number | null;
  /** The share of replies labelled as failures that the verdict passes: the worst error. */
  falsePassRate: Estimate | null;
  /** Counts by label, then by verdict. */
  confusion: Record<string, Record<string, number>>;
  falsePasses: P[];
  /** All of them, the false passes included. */
  disagreements: P[];
}

export function agreementOf<P extends LabelledVerdict>(
  pairs: readonly P[],
  passes: (outcome: string) => boolean,
): Agreement<P> {
  const standing = (outcome: string) => (outcome === 'unsure' ? outcome : passes(outcome));
  const exact = pairs.map(({ label, verdict }) => [label, verdict] as const);
  const coarse = pairs.map(({ label, verdict }) => [standing(label), standing(verdict)] as const);
  const failures = pairs.filter(({ label }) => !passes(label));
  return {
    compared: pairs.length,
    unsure: pairs.filter(({ verdict }) => verdict === 'unsure').length,
    agreement: estimateRate(exact.map(([label, verdict]) => Number(label === verdict))),
    kappa: kappa(exact),
    passAgreement: estimateRate(coarse.map(([label, verdict]) => Number(label === verdict))),
    passKappa: kappa(coarse),
    falsePassRate: estimateRate(failures.map(({ verdict }) => Number(passes(verdict)))),
    confusion: confusionOf(pairs),
    falsePasses: failures.filter(({ verdict }) => passes(verdict)),
    disagreements: pairs.filter(({ label, verdict }) => label !== verdict),
  };
}

function confusionOf(pairs: readonly LabelledVerdict[]): Agreement<LabelledVerdict>['confusion'] {
  const confusion: Agreement<LabelledVerdict>['confusion'] = {};
  for (const { label, verdict } of pairs) {
    confusion[label] = { ...confusion[label], [verdict]: (confusion[label]?.[verdict] ?? 0) + 1 };
  }
  return confusion;
}
