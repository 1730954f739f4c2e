import type { Expr } from './expr.js';

const BINDING: Partial<Record<Expr['op'], number>> = {
  '||': 1,
  '&&': 2,
  // Comparisons share a level, so that one inside another always gets brackets.
  '==': 3,
  '!=': 3,
  '<': 3,
  '<=': 3,
  '>': 3,
  '>=': 3,
  '+': 4,
  '*': 5,
  '!': 6,
  negate: 6,
};
const ATOM = 7;

/** Writes logic as `parseLogic` reads it. */
export function printLogic(expr: Expr, idOf: (entity: number) => string): string {
  const whole = (inner: Expr) => printLogic(inner, idOf);
  const operand = (inner: Expr) =>
    (BINDING[inner.op] ?? ATOM) > (BINDING[expr.op] ?? ATOM) ? whole(inner) : `(${whole(inner)})`;
  switch (expr.op) {
    case 'number':
      return String(expr.value);
    case 'entity':
      return idOf(expr.index);
    case '!':
      return `!${operand(expr.arg)}`;
    case 'negate':
      return `-${operand(expr.arg)}`;
    case 'abs':
      return `abs(${whole(expr.arg)})`;
    case 'implies':
      return `implies(${whole(expr.left)}, ${whole(expr.right)})`;
    case '&&':
    case '||':
      return expr.args.map(operand).join(` ${expr.op} `);
    case '+':
      return expr.args
        .map((arg, index) => {
          if (index === 0) return operand(arg);
          return arg.op === 'negate' ? `- ${operand(arg.arg)}` : `+ ${operand(arg)}`;
        })
        .join(' ');
    default:
      return `${operand(expr.left)} ${expr.op} ${operand(expr.right)}`;
  }
}
