import { Undecided } from '../errors.js';
import { at } from '../lists.js';
import { brokenRules, isWellFormed } from '../logic/evaluate.js';
import type { Assignment, Problem } from '../logic/expr.js';
import { withDeadline } from './deadline.js';
import { solveLinear } from './linear.js';
import type { Sat } from './sat.js';

export type Certificate =
  /** The only solution. */
  | { kind: 'solution'; assignment: Assignment }
  /** The only minimal conflict. Each rule's witness satisfies every other rule of the whole puzzle. */
  | { kind: 'conflict'; rules: number[]; witnesses: Assignment[] };

/** Checks a certificate, whoever made it: its assignments by plain evaluation, and that there are no others by SAT. */
export function certifies(certificate: Certificate, problem: Problem, sat: Sat): boolean {
  const breaksOnly = (assignment: Assignment | undefined, ...rules: number[]) =>
    assignment && isWellFormed(problem, assignment) && String(brokenRules(problem, assignment)) === String(rules);
  if (certificate.kind === 'solution') {
    return Boolean(breaksOnly(certificate.assignment)) && !sat.solve(problem.rules, [certificate.assignment]);
  }
  const { rules, witnesses } = certificate;
  return (
    rules.every((rule, index) => breaksOnly(witnesses[index], rule)) &&
    !sat.solve(rules.map((rule) => at(problem.rules, rule - 1)))
  );
}

export type Opinion = 'agrees' | 'disagrees' | 'undecided';

/** Branch and bound settles a small puzzle at once and a large one not at all, so more time would gain little. */
const OPINION_SECONDS = 1;

/** What integer programming, a method unlike SAT, makes of a certificate. */
export function secondOpinion(certificate: Certificate, problem: Problem): Opinion {
  try {
    const agrees = withDeadline(OPINION_SECONDS, () => {
      if (certificate.kind === 'solution') {
        return String(solveLinear(problem, certificate.assignment)) === String(certificate.assignment);
      }
      return !solveLinear({ ...problem, rules: certificate.rules.map((rule) => at(problem.rules, rule - 1)) });
    });
    return agrees ? 'agrees' : 'disagrees';
  } catch (error) {
    if (error instanceof Undecided) return 'undecided';
    throw error;
  }
}
