import type { Comparison, Expr } from '../src/core/logic/expr.js';

type Operand = Expr | number;

const exprOf = (operand: Operand): Expr => (typeof operand === 'number' ? { op: 'number', value: operand } : operand);

const pairing =
  (op: Comparison | 'implies' | '*') =>
  (left: Operand, right: Operand): Expr => ({ op, left: exprOf(left), right: exprOf(right) });

export const eq = pairing('==');
export const ne = pairing('!=');
export const lt = pairing('<');
export const le = pairing('<=');
export const gt = pairing('>');
export const ge = pairing('>=');
export const implies = pairing('implies');
export const times = pairing('*');

export const all = (args: Expr[]): Expr => ({ op: '&&', args });
export const any = (args: Expr[]): Expr => ({ op: '||', args });
export const total = (args: Operand[]): Expr => ({ op: '+', args: args.map(exprOf) });
export const not = (arg: Expr): Expr => ({ op: '!', arg });

export const apart = (a: Expr, b: Expr): Expr => ({ op: 'abs', arg: total([a, { op: 'negate', arg: b }]) });

/** How many of the entities have the value. */
export const countAt = (entities: Expr[], value: number): Expr => total(entities.map((each) => eq(each, value)));

export function everyPair(entities: Expr[], relation: (a: Expr, b: Expr) => Expr): Expr {
  return all(entities.flatMap((a, index) => entities.slice(index + 1).map((b) => relation(a, b))));
}
