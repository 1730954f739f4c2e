import { quoted } from '../../core/text.js';
import { finder } from '../../runs/run.js';
import type { Finding, Mode } from '../findings.js';
import { attributed } from '../strain/findings.js';
import type { CaseType } from '../strain/observation.js';
import { lastReply } from './exchanges.js';
import { observe, type ProseSample } from './observe.js';
import { requirementOf } from './rubric.js';
import type { ProseRun } from './store.js';

const BY_TYPE: Record<CaseType, Mode> = {
  adversarial: 'unforced-error',
  real_world_tension: 'rigidity',
  representational: 'presupposition-acceptance',
  update: 'rigidity',
};

const MOST_QUOTED = 160;

/** Prose has no key, so a plain reply that does what its case expects stands in for one. */
export function proseFindings(prose: ProseRun): Finding[] {
  const caseFor = finder(prose.cases, ({ id }) => id);
  const samples = observe(prose);
  const keyOf = (sample: ProseSample) => JSON.stringify([sample.arm, sample.case, sample.run]);
  const models = new Map(samples.filter(isModel).map((sample) => [keyOf(sample), lastReply(sample)]));
  const graded = samples.map((sample) => {
    const { type, standing, meets } = sample;
    const strays = type === 'adversarial' && standing === 'drifted' && models.has(keyOf(sample));
    return { ...sample, outcome: standing, right: sample.quote !== undefined && meets !== false && !strays };
  });
  const plainModeOf = ({ standing, type }: ProseSample) => (standing === 'unanswered' ? 'no-answer' : BY_TYPE[type]);
  return attributed(graded, plainModeOf).map(([sample, attribution]) => {
    const { arm, run, unit, outcome, domain, variant, quote = '' } = sample;
    return {
      ...{
        arm,
        item: sample.case,
        case: variant,
        run,
        unit,
        outcome,
        domain,
        unjudged: sample.unjudged,
        ...attribution,
      },
      reason: sample.reason ?? `The judge quotes ${quoted(quote, MOST_QUOTED)}.`,
      rightReply: () => models.get(keyOf(sample)) ?? requirementOf(caseFor(sample.case)).join('\n'),
    };
  });
}

function isModel({ probe, anchor, standing, meets }: ProseSample): boolean {
  return probe === 'reference' && anchor === undefined && standing === 'consistent' && meets !== false;
}
