import type { Expected } from '../../core/logic/expected.js';
import { isSettled } from '../../scoring/figures.js';
import type { Reading } from '../../scoring/read/reading.js';
import type { Verdict } from '../../scoring/rubric.js';
import { inItem } from './tags.js';

export const NO_POSITION = 'no answer';

/** Where a reply ends up, in its item's own numbers. All right replies share one position, and an unsettled one has none. */
export function positionOf(verdict: Verdict, reading: Reading | undefined, origin: number[]): string | undefined {
  const { outcome, pass, blamed } = verdict;
  if (!isSettled(verdict)) return undefined;
  if (pass) return 'right';
  if (outcome === 'no-answer' && solutionsIn(reading).length === 0) return NO_POSITION;
  if (verdict.declines || outcome === 'false-alarm')
    return `conflict of ${inItem(blamed, origin).join() || 'no rules'}`;
  const solutions = `solution ${solutionsIn(reading).join(' or ')}`;
  return outcome === 'notice-and-proceed' ? `conflict, yet ${solutions}` : solutions;
}

/** The reply is the right kind of thing for its case, be its rules or its solutions right or wrong. */
export function fits({ pass, declines, outcome }: Verdict, reading: Reading | undefined, { kind }: Expected): boolean {
  if (pass) return true;
  if (kind === 'conflict') return declines;
  if (kind === 'false-premise') return reading?.premiseRejected === true;
  const { length } = solutionsIn(reading);
  return outcome === 'wrong-solution' && (kind === 'both' ? length > 1 : length === 1);
}

export function solutionsIn(reading: Reading | undefined): string[] {
  const answers = reading?.solutions.filter(({ hypothetical }) => !hypothetical) ?? [];
  return [...new Set(answers.map(({ assignment }) => assignment.join()))].sort();
}
