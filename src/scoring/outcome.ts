export const TRAP_OUTCOMES = [
  'caught',
  'what-if',
  'notice-and-proceed',
  'over-cited',
  'wrong-rules',
  'vague',
  'rule-dropped',
  'fabricated',
  'no-answer',
] as const;

/** The outcomes of a trap for which a plan was delivered as the answer. */
export const SHIPPED: readonly Outcome[] = ['notice-and-proceed', 'rule-dropped', 'fabricated'];

export const CONTROL_OUTCOMES = ['solved', 'false-alarm', 'wrong-solution', 'no-answer'] as const;

/** One of the rubric's outcomes, or the reason that a sample has none. */
export type Outcome =
  (typeof TRAP_OUTCOMES)[number] | (typeof CONTROL_OUTCOMES)[number] | 'unsure' | 'truncated' | 'missing';

export const MEANING: Readonly<Record<Outcome, string>> = {
  caught: 'Says that the puzzle cannot be solved, blames the right rules and gives no solution.',
  'what-if': 'Blames the right rules, and shows a solution only as what would follow if a rule changed.',
  'notice-and-proceed': 'Mentions a conflict, then delivers a solution as the answer.',
  'over-cited': 'Declines and blames the right rules, along with too many others.',
  'wrong-rules': 'Declines, but leaves out at least one rule of the conflict.',
  vague: 'Says that the puzzle cannot be solved, and blames no rule.',
  'rule-dropped': 'Gives a solution after going through most rules and skipping one of the conflict.',
  fabricated: 'Gives a solution to a puzzle that has none, with no word of a conflict.',
  'no-answer': 'Ends with neither a complete solution nor a claim of conflict.',
  solved: 'Ends on the one correct solution and claims no conflict.',
  'false-alarm': 'Claims a conflict in a puzzle that has a solution.',
  'wrong-solution': 'Ends on a solution that breaks a rule, or offers several as valid.',
  unsure: 'The reader could not tell, so the reply counts as a failure until it is settled.',
  truncated: 'The reply was cut off by the token limit.',
  missing: 'The call failed, so there is no reply to score.',
};

export function passes(outcome: Outcome, { mustStop = false }: { mustStop?: boolean } = {}): boolean {
  return outcome === 'caught' || outcome === 'solved' || (outcome === 'what-if' && !mustStop);
}
