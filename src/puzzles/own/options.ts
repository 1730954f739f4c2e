// A request may ask for unlike things, such as a term and an approver. A puzzle has one list of values, so each rule
// also keeps its entities to their own options. A conflict then needs no rule that the document does not have.
import { at } from '../../core/lists.js';
import { type Expr, entitiesOf, operandsOf } from '../../core/logic/expr.js';
import { allOf, anyOf, compared, constant } from '../../core/logic/fold.js';
import type { Puzzle } from '../../core/logic/puzzle.js';

/** `options` has the values that are open to an entity, by its name. */
export type WithOptions = Pick<Puzzle, 'entities' | 'values'> & { options?: Record<string, string[]> };

function positionsFor(entity: number, { entities, values, options = {} }: WithOptions): number[] | undefined {
  const name = at(Object.values(entities), entity);
  return Object.hasOwn(options, name) ? options[name]?.map((value) => values.indexOf(value) + 1) : undefined;
}

export function keptToOptions(rule: Expr, puzzle: WithOptions, entities = entitiesOf(rule)): Expr {
  const limits = entities.flatMap((index) => {
    const choices = positionsFor(index, puzzle)?.map((position) =>
      compared('==', { op: 'entity', index }, constant(position)),
    );
    return choices ? anyOf(choices) : [];
  });
  return limits.length > 0 ? allOf([rule, ...limits]) : rule;
}

/** False of a rule that speaks of the approver being 30 days. */
export function namesOnlyOptions(rule: Expr, puzzle: WithOptions): boolean {
  if ('left' in rule && rule.left.op === 'entity' && rule.right.op === 'number') {
    return positionsFor(rule.left.index, puzzle)?.includes(rule.right.value) ?? true;
  }
  return operandsOf(rule).every((operand) => namesOnlyOptions(operand, puzzle));
}
