// Builders of logic that work out whatever is constant, so that a rule's facts leave only its demands behind.
import { sum } from '../lists.js';
import { evaluate } from './evaluate.js';
import type { Comparison, Expr } from './expr.js';

/** Plain logic has no negative numbers, only negation. */
export function constant(value: number): Expr {
  return value < 0 ? { op: 'negate', arg: { op: 'number', value: -value } } : { op: 'number', value: Math.abs(value) };
}

export function valueIfConstant(expr: Expr): number | undefined {
  const inner = expr.op === 'negate' ? expr.arg : expr;
  return inner.op === 'number' ? evaluate(expr, []) : undefined;
}

export function compared(op: Comparison, left: Expr, right: Expr): Expr {
  const expr = { op, left, right };
  return [left, right].some((side) => valueIfConstant(side) === undefined) ? expr : constant(evaluate(expr, []));
}

/** Of a truth. */
export function negated(arg: Expr): Expr {
  const value = valueIfConstant(arg);
  if (value !== undefined) return constant(Number(value === 0));
  return arg.op === '!' ? arg.arg : { op: '!', arg };
}

export const allOf = (truths: Expr[]) => joined('&&', truths);
export const anyOf = (truths: Expr[]) => joined('||', truths);

function joined(op: '&&' | '||', truths: Expr[]): Expr {
  const decisive = op === '||';
  const parts = truths.flatMap((truth) => (truth.op === op ? truth.args : truth));
  const args = parts.filter((part) => valueIfConstant(part) === undefined);
  if (parts.some((part) => valueIfConstant(part) !== undefined && (valueIfConstant(part) !== 0) === decisive)) {
    return constant(Number(decisive));
  }
  return args.length > 1 ? { op, args } : (args[0] ?? constant(Number(!decisive)));
}

export function totalOf(numbers: Expr[]): Expr {
  const parts = numbers.flatMap((number) => (number.op === '+' ? number.args : number));
  const fixed = sum(parts.map((part) => valueIfConstant(part) ?? 0));
  const args = [...parts.filter((part) => valueIfConstant(part) === undefined), ...(fixed ? [constant(fixed)] : [])];
  return args.length > 1 ? { op: '+', args } : (args[0] ?? constant(0));
}

/** A constant is multiplied into a sum, which the solvers can then treat as linear. */
export function product(left: Expr, right: Expr): Expr {
  const [factor, other] = [valueIfConstant(left), valueIfConstant(right)];
  if (factor === undefined) return other === undefined ? { op: '*', left, right } : product(right, left);
  if (other !== undefined || factor === 0) return constant(factor * (other ?? 0));
  if (right.op === '+') return totalOf(right.args.map((arg) => product(left, arg)));
  if (factor < 0) return { op: 'negate', arg: product(constant(-factor), right) };
  return factor === 1 ? right : { op: '*', left, right };
}
