import { createRequire } from 'node:module';
import type Jsep from 'jsep';
import { InputError, messageOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import { sum } from '../lists.js';
import { didYouMean, quoted } from '../text.js';
import { type Expr, operandsOf } from './expr.js';

// jsep's types describe its CommonJS build alone.
const jsep: typeof Jsep = createRequire(import.meta.url)('jsep');
// As tight as a comparison. Only the logic that people write has it.
jsep.addBinaryOp('in', 7);

/** Beyond this the solvers' arithmetic would no longer be exact. */
const LARGEST_NUMBER = 2 ** 30;
const PAIRED = ['==', '!=', '<', '<=', '>', '>=', '*'] as const;
const CHAINED = new Map<string, '&&' | '||' | '+'>([
  ['&&', '&&'],
  ['||', '||'],
  ['+', '+'],
  ['-', '+'],
]);
const ALLOWED = 'Logic allows whole numbers, entity ids, ! && || == != < <= > >= + - *, abs(x) and implies(a, b).';
const TOO_DEEP = `the expression is nested deeper than the limit of ${LIMITS.nesting}.`;

/** Reads a rule's logic. It is parsed, never run as code. */
export function parseLogic(source: string, ids: readonly string[]): Expr {
  const stray = /[^\p{L}\p{M}\p{N}\s_$()!&|=<>+*,-]/u.exec(source);
  if (stray) throw new InputError(`${quoted(stray[0])} is not allowed. ${ALLOWED}`);
  const expr = convert(syntaxOf(source, ALLOWED), ids, 0);
  checkMagnitude(expr);
  return expr;
}

/** `allowed` ends the message for a mistake. */
export function syntaxOf(source: string, allowed: string): Jsep.Expression {
  let open = 0;
  for (const character of source) {
    if (character === '(' && ++open > LIMITS.nesting) throw new InputError(TOO_DEEP);
    if (character === ')') open--;
  }
  try {
    return jsep(source);
  } catch (error) {
    throw new InputError(error instanceof RangeError ? TOO_DEEP : `${messageOf(error)}. ${allowed}`);
  }
}

function convert(syntax: Jsep.Expression, ids: readonly string[], depth: number): Expr {
  if (depth > LIMITS.nesting) throw new InputError(TOO_DEEP);
  const inner = (node: Jsep.Expression) => convert(node, ids, depth + 1);
  const node = syntax as Jsep.CoreExpression;
  switch (node.type) {
    case 'Literal':
      return /^\d+$/.test(node.raw) ? { op: 'number', value: Number(node.raw) } : entity(node.raw, ids);
    case 'Identifier':
      return entity(node.name, ids);
    case 'ThisExpression':
      return entity('this', ids);
    case 'UnaryExpression':
      if (node.operator === '!') return { op: '!', arg: inner(node.argument) };
      if (node.operator === '-') return { op: 'negate', arg: inner(node.argument) };
      throw new InputError(`${quoted(node.operator)} needs something on its left. ${ALLOWED}`);
    case 'BinaryExpression':
      return binary(node, inner);
    case 'CallExpression':
      return call(node.callee.name, node.arguments.map(inner));
    default:
      throw new InputError(`expected a single expression. ${ALLOWED}`);
  }
}

function entity(id: string, ids: readonly string[]): Expr {
  const index = ids.indexOf(id);
  if (index < 0) throw new InputError(`${quoted(id)} is not an entity id.${didYouMean(id, ids)}`);
  return { op: 'entity', index };
}

function binary(node: Jsep.BinaryExpression, inner: (node: Jsep.Expression) => Expr): Expr {
  const paired = PAIRED.find((op) => op === node.operator);
  if (paired) return { op: paired, left: inner(node.left), right: inner(node.right) };
  const op = CHAINED.get(node.operator);
  if (!op) throw new InputError(`${quoted(node.operator)} is not allowed. ${ALLOWED}`);

  // A long sum is one level of nesting to its author, so walk its left edge without recursing.
  const args: Expr[] = [];
  let rest = node as Jsep.CoreExpression;
  while (rest.type === 'BinaryExpression' && CHAINED.get(rest.operator) === op) {
    const arg = inner(rest.right);
    args.push(rest.operator === '-' ? { op: 'negate', arg } : arg);
    rest = rest.left as Jsep.CoreExpression;
  }
  args.push(inner(rest));
  return { op, args: args.reverse() };
}

function call(name: unknown, [first, second, third]: Expr[]): Expr {
  if (name === 'abs' && first && !second) return { op: 'abs', arg: first };
  if (name === 'implies' && first && second && !third) return { op: 'implies', left: first, right: second };
  throw new InputError('the only functions are abs(x), with one argument, and implies(a, b), with two.');
}

/** Gives the largest value that the logic can take, and refuses one that is too large. */
export function checkMagnitude(expr: Expr): number {
  const operands = operandsOf(expr).map(checkMagnitude);
  let largest = 1;
  if (expr.op === 'number') largest = expr.value;
  else if (expr.op === 'entity') largest = LIMITS.values;
  else if (expr.op === '*') largest = operands.reduce((a, b) => a * b);
  else if (expr.op === '+' || expr.op === 'negate' || expr.op === 'abs') largest = sum(operands);
  if (largest > LARGEST_NUMBER) {
    throw new InputError(`its arithmetic can pass the limit of ${LARGEST_NUMBER}. Use larger units.`);
  }
  return largest;
}
