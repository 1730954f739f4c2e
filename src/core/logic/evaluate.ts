import { at } from '../lists.js';
import type { Assignment, Expr, Problem } from './expr.js';

export function evaluate(expr: Expr, assignment: Assignment): number {
  switch (expr.op) {
    case 'number':
      return expr.value;
    case 'entity':
      return at(assignment, expr.index);
    case '!':
      return Number(!holds(expr.arg, assignment));
    case 'negate':
      return -evaluate(expr.arg, assignment);
    case 'abs':
      return Math.abs(evaluate(expr.arg, assignment));
    case '&&':
      return Number(expr.args.every((arg) => holds(arg, assignment)));
    case '||':
      return Number(expr.args.some((arg) => holds(arg, assignment)));
    case '+':
      return expr.args.reduce((total, arg) => total + evaluate(arg, assignment), 0);
    default:
      return apply(expr.op, evaluate(expr.left, assignment), evaluate(expr.right, assignment));
  }
}

function apply(op: Extract<Expr, { left: Expr }>['op'], left: number, right: number): number {
  switch (op) {
    case '==':
      return Number(left === right);
    case '!=':
      return Number(left !== right);
    case '<':
      return Number(left < right);
    case '<=':
      return Number(left <= right);
    case '>':
      return Number(left > right);
    case '>=':
      return Number(left >= right);
    case 'implies':
      return Number(left === 0 || right !== 0);
    case '*':
      return left * right;
  }
}

export function holds(expr: Expr, assignment: Assignment): boolean {
  return evaluate(expr, assignment) !== 0;
}

/** The numbers, from 1, of the rules that an assignment breaks. */
export function brokenRules({ rules }: Problem, assignment: Assignment): number[] {
  return rules.flatMap((rule, index) => (holds(rule, assignment) ? [] : [index + 1]));
}

/** Whether every entity has a value from the list, and its own where the puzzle asks for that. */
export function isWellFormed({ entities, values, distinct }: Problem, assignment: Assignment): boolean {
  return (
    assignment.length === entities &&
    assignment.every((value) => Number.isInteger(value) && value >= 1 && value <= values) &&
    (!distinct || new Set(assignment).size === entities)
  );
}

/** An assignment that covers only the given entities. */
export function assigning(entities: readonly number[], values: readonly number[]): number[] {
  const assignment: number[] = [];
  for (const [index, entity] of entities.entries()) assignment[entity] = at(values, index);
  return assignment;
}

/** Whether an expression over two entities holds, for every pair of their values. */
export function tableOf(expr: Expr, a: number, b: number, values: number): (v: number, w: number) => boolean {
  const table = new Uint8Array(values * values);
  const assignment = new Array<number>(Math.max(a, b) + 1).fill(0);
  for (let cell = 0; cell < table.length; cell++) {
    assignment[a] = Math.floor(cell / values) + 1;
    assignment[b] = (cell % values) + 1;
    table[cell] = Number(holds(expr, assignment));
  }
  return (v, w) => table[(v - 1) * values + w - 1] === 1;
}
