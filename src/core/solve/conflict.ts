import { ascending } from '../lists.js';
import type { Assignment } from '../logic/expr.js';

/** Finds an assignment under the rules with these numbers, if there is one. */
export type Solver = (rules: readonly number[]) => Assignment | undefined;

/**
 * Some of the rules that cannot hold together, though they can with any one of them gone. The rules given must have no
 * solution. This is Junker's QuickXplain: halving finds k of n rules in about k log(n / k) calls.
 */
export function minimalConflict(rules: readonly number[], solve: Solver): number[] {
  function needed(kept: number[], suspects: number[], keptGrew: boolean): number[] {
    if (keptGrew && !solve(kept)) return [];
    if (suspects.length <= 1) return suspects;
    const first = suspects.slice(0, suspects.length >> 1);
    const fromSecond = needed([...kept, ...first], suspects.slice(first.length), true);
    return [...needed([...kept, ...fromSecond], first, fromSecond.length > 0), ...fromSecond];
  }
  return needed([], [...rules], false).sort(ascending);
}

/** Every minimal conflict, up to `most`. */
export function minimalConflicts(rules: readonly number[], solve: Solver, most: number): number[][] {
  const conflicts: number[][] = [];
  for (const conflict of eachMinimalConflict(rules, solve)) if (conflicts.push(conflict) >= most) break;
  return conflicts;
}

/** Any other conflict lacks a rule of a known one, so each is dropped in turn. */
export function* eachMinimalConflict(rules: readonly number[], solve: Solver): Generator<number[]> {
  const conflicts: number[][] = [];
  const corrections: number[][] = [];
  const queue: number[][] = [[]];
  const seen = new Set<string>();
  for (const dropped of queue) {
    if (corrections.some((correction) => correction.every((rule) => dropped.includes(rule)))) continue;
    const rest = rules.filter((rule) => !dropped.includes(rule));
    let conflict = conflicts.find((known) => known.every((rule) => !dropped.includes(rule)));
    if (!conflict && solve(rest)) {
      corrections.push(dropped);
      continue;
    }
    if (!conflict) {
      conflict = minimalConflict(rest, solve);
      conflicts.push(conflict);
      yield conflict;
    }
    for (const next of conflict.map((rule) => [...dropped, rule].sort(ascending))) {
      if (!seen.has(String(next))) queue.push(next);
      seen.add(String(next));
    }
  }
}
