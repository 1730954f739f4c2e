import type { Expr } from '../logic/expr.js';
import { printLogic } from '../logic/print.js';
import type { Search } from './search.js';

/**
 * The guesses that search makes before it knows that a puzzle has no solution, or no second one. It is 0 when
 * propagation alone settles that. The rules are sorted first, so their order in the prompt plays no part.
 * Counting stops at `most`.
 */
export function effortOf(search: Search, rules: readonly Expr[], most: number): number {
  const sorted = rules
    .map((rule) => ({ rule, text: printLogic(rule, String) }))
    .sort((a, b) => (a.text < b.text ? -1 : 1))
    .map(({ rule }) => rule);
  const first = search.solve(sorted, { nodes: most });
  if (first.kind !== 'solved') return first.nodes;
  return search.solve(sorted, { nodes: most, except: first.assignment }).nodes;
}
