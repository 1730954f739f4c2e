import { at, range } from '../../core/lists.js';
import { type Expr, entitiesOf, operandsOf } from '../../core/logic/expr.js';
import type { Puzzle } from '../../core/logic/puzzle.js';
import { capitalised, literally } from '../../core/text.js';

/** A sentence with its logic, in which entities and values can be swapped for others. */
export interface Pattern {
  entities: number;
  values: number;
  fill(entities: number[], values: number[]): { text: string; expr: Expr };
}

type Names = Pick<Puzzle, 'entities' | 'values'>;

/**
 * A user's own rule as a pattern, so that a planted rule speaks in their voice. It serves only if its sentence names
 * just the entities and values of its logic: anything else may rest on a fact that a swap would falsify.
 */
export function patternOf(text: string, expr: Expr, puzzle: Names): Pattern | undefined {
  const names = [...Object.values(puzzle.entities), ...puzzle.values];
  const valueAt = (value: number) => names.length - puzzle.values.length + value - 1;
  const longestFirst = names.toSorted((a, b) => b.length - a.length).map(literally);
  const finder = new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  const indexOf = (found: string) => names.findIndex((name) => name.toLowerCase() === found.toLowerCase());

  const entities = entitiesOf(expr);
  const values = [...new Set(valuesIn(expr))];
  const slots = [...entities, ...values.map(valueAt)];
  const named = new Set((text.match(finder) ?? []).map(indexOf));
  const isPlain = named.size === slots.length && slots.every((slot) => named.has(slot)) && !hasProduct(expr);
  if (!isPlain || entities.length === 0 || (entities.length === 1 && values.length === 0)) return undefined;

  return {
    entities: entities.length,
    values: values.length,
    fill(newEntities, newValues) {
      const newSlots = [...newEntities, ...newValues.map(valueAt)];
      const renamed = text.replace(finder, (found, offset: number) => {
        const name = at(names, at(newSlots, slots.indexOf(indexOf(found))));
        return offset === 0 && /^\p{Lu}/u.test(found) ? capitalised(name) : name;
      });
      const swap = (node: Expr, isValue: boolean): Expr => {
        if (node.op === 'entity') return { ...node, index: at(newEntities, entities.indexOf(node.index)) };
        if (node.op === 'number') return isValue ? { ...node, value: at(newValues, values.indexOf(node.value)) } : node;
        if ('arg' in node) return { ...node, arg: swap(node.arg, false) };
        if ('args' in node) return { ...node, args: node.args.map((arg) => swap(arg, false)) };
        return {
          ...node,
          left: swap(node.left, node.right.op === 'entity'),
          right: swap(node.right, node.left.op === 'entity'),
        };
      };
      return { text: renamed, expr: swap(expr, false) };
    },
  };
}

/** The numbers that an entity is compared with, which stand for values. */
function valuesIn(expr: Expr): number[] {
  const operands = operandsOf(expr);
  const compared = 'left' in expr && operands.some(({ op }) => op === 'entity');
  return operands.flatMap((operand) => (compared && operand.op === 'number' ? [operand.value] : valuesIn(operand)));
}

function hasProduct(expr: Expr): boolean {
  return expr.op === '*' || operandsOf(expr).some(hasProduct);
}

/** Sentences that are true to their logic in any puzzle, for when the user's own will not do. */
export function neutralPatterns({ entities, values }: Names): Pattern[] {
  const names = Object.values(entities);
  const sentences = { '==': 'must be', '!=': 'must not be' } as const;
  return (['==', '!='] as const).map((op) => ({
    entities: 1,
    values: 1,
    fill: ([index = 0], [value = 1]) => ({
      text: `The answer for ${at(names, index)} ${sentences[op]} ${at(values, value - 1)}.`,
      expr: { op, left: { op: 'entity', index }, right: { op: 'number', value } },
    }),
  }));
}

/** The same entities in other roles, or one value changed: the twins that leave no tell. */
export function twinFillings(entities: number[], values: number[], valueCount: number): [number[], number[]][] {
  const swapped = entities.flatMap((first, index) =>
    entities
      .slice(index + 1)
      .map((second) => entities.map((each) => (each === first ? second : each === second ? first : each))),
  );
  const unused = range(1, valueCount).filter((value) => !values.includes(value));
  return [
    ...swapped.map((order): [number[], number[]] => [order, values]),
    ...values.flatMap((_, slot) => unused.map((value): [number[], number[]] => [entities, values.with(slot, value)])),
  ];
}
