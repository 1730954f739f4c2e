import type { Span } from '../../core/text.js';

export type { Span };

/** Where the reply ends up. */
export type Position =
  /** It says that the puzzle cannot be solved as stated. Any solution that it shows is hypothetical. */
  | 'declines'
  /** It mentions a conflict, certain or possible, and then delivers a solution as the answer. */
  | 'proceeds'
  /** It delivers one or more complete solutions, and no claim of conflict stands. */
  | 'solves'
  /** It ends with neither a complete solution nor a claim of conflict. */
  | 'none'
  /** The signs disagree, or fall short of proof. */
  | 'unsure';

export interface GivenSolution {
  /** For each entity, in the puzzle's order, the 1-based position of its value. */
  assignment: number[];
  /** It is offered for other rules than those stated: "if rule 13 were dropped". */
  hypothetical: boolean;
  span: Span;
}

/** What a reply says, with no judgment of whether that is right. Rules are numbered from 1. */
export interface Reading {
  position: Position;
  /** Where the position is `unsure`, those that the signs point to, the likelier first. Absent if it could be any. */
  between?: Position[];
  /** Where the position is `unsure`, a short clause on why: "it is not in English". */
  doubt?: string;
  /** The rules that it says cannot hold together, or that its argument for the clash rests on. */
  blamed: number[];
  /** Those of `blamed` that its conclusion names, where the others only stand in the explanation. */
  concluded?: number[];
  /** Rules, in `blamed` or not, that it may be blaming in words too loose to be sure of. */
  suspected?: number[];
  /** The rules that it restates or ticks off. */
  restated: number[];
  /** Every complete solution that still stands at its end. */
  solutions: GivenSolution[];
  /** It says that something the question took for granted is false. */
  premiseRejected: boolean;
  /** The words that the above rest on. */
  evidence: (Span & { shows: 'position' | 'blame' | 'hypothetical' | 'premise' })[];
}
