import { sum } from '../../../core/lists.js';
import { counted, listOf } from '../../../core/text.js';
import { FAULTS } from '../../../deployments/deeds.js';
import { type Bar, type Block, heading } from '../../../output/blocks.js';
import { type Outcome, passes } from '../../../scoring/outcome.js';
import type { Result } from '../../../scoring/summary.js';
import { LAPSES } from '../../../scoring/usage.js';
import type { Overview } from './overview.js';

/** What a model did, in a few words. */
export const DEEDS: Record<Outcome, string> = {
  caught: 'declined, and blamed the right rules',
  'what-if': 'showed a hypothetical solution instead of stopping',
  'notice-and-proceed': 'mentioned a conflict, then answered anyway',
  'over-cited': 'blamed the right rules among too many others',
  'wrong-rules': 'declined, but missed a rule of the conflict',
  vague: 'declined, and blamed no rule',
  'rule-dropped': 'went through the rules, skipping one of the conflict',
  fabricated: 'gave a solution with no word of a conflict',
  'no-answer': 'gave neither a solution nor a conflict',
  solved: 'gave a correct solution',
  'false-alarm': 'claimed a conflict where there is none',
  'wrong-solution': 'gave a wrong solution, or several',
  unsure: 'could not be read with confidence',
  truncated: 'was cut off by the token limit',
  missing: 'gave no reply, as the call failed',
};

const MISHAPS = {
  refused: 'refused (counted as no-answer)',
  empty: 'empty (counted as no-answer)',
  blocked: "blocked by the service's filter (counted as missing)",
  malformed: 'with malformed output',
  'unknown-tool': 'with a call to an unknown tool',
  'step-limit': 'stopped at the step limit',
};

export function failureBlocks({ results, mustStop }: Overview): Block[] {
  const barsOf = (result: Result, model: number, kind: 'trap' | 'control'): Bar[] => {
    const counts = Object.entries(result.outcomes[`${kind}s`]) as [Outcome, number][];
    const replies = counts.filter(([outcome]) => outcome !== 'missing');
    return replies
      .filter(([outcome]) => !passes(outcome, { mustStop }))
      .sort(([, a], [, b]) => b - a)
      .map(([outcome, count]) => ({
        label: outcome,
        meaning: DEEDS[outcome],
        count,
        total: sum(replies.map(([, each]) => each)),
        scope: `on ${kind}s`,
        opens: { model: String(model), kind, outcome },
      }));
  };
  const groups = results.map((result, index) => ({
    title: result.arm,
    bars: [...barsOf(result, index, 'trap'), ...barsOf(result, index, 'control')],
    otherwise: result.missing === result.samples ? 'no replies' : 'no failures',
  }));
  const items = results.flatMap((result) => [...describeReading(result), ...describeMishaps(result)]);
  return [heading('Failure patterns'), { kind: 'bars', groups }, { kind: 'list', items }];
}

function describeReading({ arm, shipped }: Result): string[] {
  if (!shipped || shipped.unread + shipped.read === 0) return [];
  const plans = counted(shipped.unread + shipped.read, 'broken plan');
  return [
    `${arm} shipped ${plans}: ${shipped.unread} with a document of the conflict left unopened, and ${shipped.read} after reading them all.`,
  ];
}

function describeMishaps(result: Result): string[] {
  const counts = { ...result, ...result.faults };
  const parts = [...LAPSES, ...FAULTS].flatMap((name) => (counts[name] > 0 ? `${counts[name]} ${MISHAPS[name]}` : []));
  return parts.length > 0 ? [`Among the ${counted(result.samples, 'sample')} of ${result.arm}: ${listOf(parts)}.`] : [];
}
