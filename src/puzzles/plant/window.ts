import { type DraftRule, draftRule, type World } from '../../../generators/form.js';
import { ORDER } from '../../../generators/forms/order.js';
import { at } from '../../core/lists.js';

/**
 * A rule that keeps a class of neighbours to their own part of a long line of values. Without one, a deep conflict
 * has to be refuted again at every offset, and its witnesses scatter over the whole line.
 */
export interface Window {
  rule: DraftRule;
  values: [first: number, last: number];
}

/** Shorter lines have no use for windows. */
const LEAST_VALUES = 36;

/** Adds the entities to the world as a class, if its line is long enough to need that. */
export function windowOver(entities: readonly number[], world: World): Window | undefined {
  if (!world.distinct || world.values < LEAST_VALUES) return undefined;
  const taken = entities.map((entity) => at(world.solution, entity));
  const [first, last] = [Math.min(...taken), Math.max(...taken)];
  const g = world.groups.push(entities.toSorted((a, b) => a - b)) - 1;
  const ruleOf = (): DraftRule => {
    if (first === 1) return draftRule(ORDER.allBy, { g, v: last }, world);
    if (last === world.values) return draftRule(ORDER.allFrom, { g, v: first }, world);
    return draftRule(ORDER.allWithin, { g, v: first, w: last }, world);
  };
  return { rule: ruleOf(), values: [first, last] };
}
