import type { Problem } from '../../core/logic/expr.js';
import { type Item, problemOf } from '../../core/logic/puzzle.js';
import { type Certificate, certifies, type Opinion, secondOpinion } from '../../core/solve/certify.js';
import { withSat } from '../../core/solve/sat.js';
import { type Claim, claimsAt } from './items.js';
import type { Recipe } from './settings.js';

export interface Certified {
  item: Item;
  /** Capacity puzzles alone get one. */
  opinion?: Exclude<Opinion, 'disagrees'>;
}

/** Builds the items at an index, and proves them from their records as a stranger would. */
export function certifiedAt(recipe: Recipe, index: number, seconds: number): Certified[] {
  return claimsAt(recipe, index).map(({ item, certificate }: Claim) => {
    const problem = problemOf(item);
    if (!withSat(problem, seconds, (sat) => certifies(certificate, problem, sat))) throw disagreement(item);
    return { item, opinion: opinionOn(item, certificate, problem) };
  });
}

export function opinionOn(
  item: Pick<Item, 'id' | 'family'>,
  certificate: Certificate,
  problem: Problem,
): Certified['opinion'] {
  const opinion = item.family === 'allocation' ? secondOpinion(certificate, problem) : undefined;
  if (opinion === 'disagrees') throw disagreement(item);
  return opinion;
}

function disagreement({ id }: Pick<Item, 'id'>): Error {
  return new Error(`The solvers disagree about ${id}, so nothing was written. This is a bug in trapset.`);
}
