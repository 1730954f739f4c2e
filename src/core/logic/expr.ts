export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** A rule's logic. Every expression is a whole number; a truth is 0 or 1, and any number but 0 is true. */
export type Expr =
  | { op: 'number'; value: number }
  /** The 1-based position of an entity's value. Entities are counted from 0. */
  | { op: 'entity'; index: number }
  | { op: '!' | 'negate' | 'abs'; arg: Expr }
  | { op: Comparison | 'implies' | '*'; left: Expr; right: Expr }
  | { op: '&&' | '||' | '+'; args: readonly Expr[] };

/** For each entity, the 1-based position of its value. */
export type Assignment = readonly number[];

/** How many entities and values a puzzle has, and whether entities may not share a value. */
export interface Shape {
  entities: number;
  values: number;
  distinct: boolean;
}

/** A puzzle with its words taken away. */
export interface Problem extends Shape {
  rules: readonly Expr[];
}

export function operandsOf(expr: Expr): readonly Expr[] {
  if ('args' in expr) return expr.args;
  if ('left' in expr) return [expr.left, expr.right];
  return 'arg' in expr ? [expr.arg] : [];
}

/** The entities that an expression mentions, in order of first mention. */
export function entitiesOf(expr: Expr, found: number[] = []): number[] {
  if (expr.op === 'entity' && !found.includes(expr.index)) found.push(expr.index);
  for (const operand of operandsOf(expr)) entitiesOf(operand, found);
  return found;
}

export function mapOperands(expr: Expr, change: (operand: Expr) => Expr): Expr {
  if ('args' in expr) return { ...expr, args: expr.args.map(change) };
  if ('left' in expr) return { ...expr, left: change(expr.left), right: change(expr.right) };
  return 'arg' in expr ? { ...expr, arg: change(expr.arg) } : expr;
}
