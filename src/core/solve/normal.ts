import { at, range } from '../lists.js';
import { assigning, evaluate } from '../logic/evaluate.js';
import { type Comparison, type Expr, entitiesOf } from '../logic/expr.js';

/** What one entity adds to a sum, for each of its values in order. */
export interface Term {
  entity: number;
  weights: number[];
}

/** A rule with negation pushed inwards, in the pieces that search and linear programming can use. */
export type Normal =
  /** Over at most two entities, so that it can be tabulated. */
  | { kind: 'table'; expr: Expr; entities: number[] }
  | { kind: 'all' | 'any'; parts: Normal[] }
  | { kind: 'sum'; terms: Term[]; low: number; high: number }
  /** It can only be evaluated. */
  | { kind: 'other'; expr: Expr; entities: number[] };

const OPPOSITE = { '==': '!=', '!=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
const NUMERIC: Expr['op'][] = ['number', 'entity', 'negate', 'abs', '+', '*'];
/** Spelling out "these two agree" doubles both sides, so only so many levels of it are expanded. */
const MOST_DOUBLINGS = 3;

export function normalise(expr: Expr, values: number, wanted = true, doublings = 0): Normal {
  const entities = entitiesOf(expr);
  const whole: Expr = wanted ? expr : { op: '!', arg: expr };
  if (entities.length <= 2) return { kind: 'table', expr: whole, entities };

  const part = (inner: Expr, truth: boolean) => normalise(inner, values, truth, doublings);
  if (expr.op === '!') return part(expr.arg, !wanted);
  if (expr.op === '&&' || expr.op === '||') {
    return { kind: (expr.op === '&&') === wanted ? 'all' : 'any', parts: expr.args.map((arg) => part(arg, wanted)) };
  }
  if (expr.op === 'implies') {
    return { kind: wanted ? 'any' : 'all', parts: [part(expr.left, !wanted), part(expr.right, wanted)] };
  }
  const other: Normal = { kind: 'other', expr: whole, entities };
  if (!('left' in expr) || expr.op === '*') return other;

  const { left, right } = expr;
  const op = wanted ? expr.op : OPPOSITE[expr.op];
  const truths = !NUMERIC.includes(left.op) && !NUMERIC.includes(right.op);
  if (truths && (op === '==' || op === '!=') && doublings < MOST_DOUBLINGS) {
    const side = (inner: Expr, truth: boolean) => normalise(inner, values, truth, doublings + 1);
    const both = (truth: boolean): Normal => ({
      kind: 'all',
      parts: [side(left, truth), side(right, truth === (op === '=='))],
    });
    return { kind: 'any', parts: [both(true), both(false)] };
  }
  return sumOf(op, { op: '+', args: [left, { op: 'negate', arg: right }] }, values) ?? other;
}

/** `difference op 0`, if the difference is a sum of terms over one entity each. */
function sumOf(op: Comparison, difference: Expr, values: number): Normal | undefined {
  const weights = new Map<number, number[]>();
  let bound = 0;
  for (const [sign, addend] of addendsOf(difference, 1)) {
    const [entity, second] = entitiesOf(addend);
    if (second !== undefined) return undefined;
    if (entity === undefined) {
      bound -= sign * evaluate(addend, []);
      continue;
    }
    const earlier = weights.get(entity);
    const weightAt = (value: number) => sign * evaluate(addend, assigning([entity], [value]));
    weights.set(
      entity,
      range(1, values).map((value) => weightAt(value) + (earlier ? at(earlier, value - 1) : 0)),
    );
  }
  const terms = [...weights].map(([entity, each]) => ({ entity, weights: each }));
  const between = (low: number, high: number): Normal => ({ kind: 'sum', terms, low, high });
  if (op === '!=') return { kind: 'any', parts: [between(-Infinity, bound - 1), between(bound + 1, Infinity)] };
  const low = { '==': bound, '<': -Infinity, '<=': -Infinity, '>': bound + 1, '>=': bound }[op];
  const high = { '==': bound, '<': bound - 1, '<=': bound, '>': Infinity, '>=': Infinity }[op];
  return between(low, high);
}

function addendsOf(expr: Expr, sign: number): [sign: number, addend: Expr][] {
  if (expr.op === '+') return expr.args.flatMap((arg) => addendsOf(arg, sign));
  return expr.op === 'negate' ? addendsOf(expr.arg, -sign) : [[sign, expr]];
}
