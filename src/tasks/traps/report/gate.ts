import { counted, flagOf, listOf } from '../../../core/text.js';
import { FIGURES } from '../../../scoring/figures.js';
import type { Bound, Check, Gate } from '../../../scoring/gate.js';

const ENDS = { 'at least': { end: 'low', round: Math.floor }, 'at most': { end: 'high', round: Math.ceil } } as const;

export function gateVerdict({ holds }: Gate): string {
  return `The gate ${holds ? 'holds' : 'fails'}. It tests the end of each 95% interval, with unsure, truncated and missing replies at their worst.`;
}

/** A sentence for each check, then whatever explains them. */
export function gateDetails({ checks, exempt }: Gate): string[] {
  const tooSmall = checks.flatMap((check) => (check.tooSmall ? whyTooSmall(check.estimate?.puzzles ?? 0, check) : []));
  const untested = exempt.length > 0 ? [`Baselines beside a model are not tested: ${listOf(exempt)}.`] : [];
  return [...checks.map(describeCheck), ...new Set(tooSmall), ...untested];
}

export function whyTooSmall(puzzles: number, { option: name, figure, bound, puzzlesNeeded }: Bound): string {
  const option = `${flagOf(name)} ${exactly(bound)}`;
  if (puzzlesNeeded === null) {
    return `Every set is too small for any model to pass ${option}: no interval ends there. Choose a looser bound.`;
  }
  const { on } = FIGURES[figure];
  const advice = `Even a faultless one needs ${counted(puzzlesNeeded, on)}, and more runs do not help.`;
  return `With ${counted(puzzles, on)}, the set is too small for any model to pass ${option}. ${advice}`;
}

function describeCheck({ arm, figure, wanted, bound, estimate, holds }: Check): string {
  const { end, round } = ENDS[wanted];
  const { name, on } = FIGURES[figure];
  // The end is rounded towards failing, so that a failure never looks like a pass.
  const found = estimate
    ? `is ${(estimate.value * 100).toFixed(1)}% and could be as ${end} as ${(round(estimate[end] * 1000) / 10).toFixed(1)}%`
    : `has no ${on} to rest on`;
  return `${holds ? 'Pass' : 'Fail'}: the ${name} of ${arm} ${found} (wanted: ${wanted} ${exactly(bound)}).`;
}

function exactly(share: number): string {
  return `${Number((share * 100).toPrecision(10))}%`;
}
