import Logic from 'logic-solver';
import { at, range } from '../lists.js';
import { assigning, evaluate, holds, tableOf } from '../logic/evaluate.js';
import { type Comparison, type Expr, entitiesOf, type Shape } from '../logic/expr.js';

type Formula = Logic.Formula;
/** A number, as the sum of the weights whose formulas hold. */
type Weighted = [formula: Formula, weight: number][];

/**
 * Turns logic into formulas for logic-solver. It works from the parsed rule and not from the search's normal form,
 * so that a mistake in one solver shows up as a disagreement with the other.
 */
export class Encoder {
  /** For each entity and value: it has that value. */
  private readonly equals: number[][];
  /** For each entity and value: it has that value or a later one. This lets bounds propagate. */
  private readonly atLeast: number[][];

  constructor(
    solver: Logic.Solver,
    private readonly shape: Shape,
  ) {
    const grid = (name: string) =>
      range(1, shape.entities).map((row) => range(1, shape.values).map((v) => solver.getVarNum(`${name}${row}.${v}`)));
    this.equals = grid('is');
    this.atLeast = grid('from');
    for (const entity of range(0, shape.entities - 1)) {
      solver.require(at(at(this.atLeast, entity), 0), Logic.or(at(this.equals, entity)));
      for (const value of range(1, shape.values)) {
        const is = this.is(entity, value);
        const here = at(at(this.atLeast, entity), value - 1);
        const later = at(this.atLeast, entity)[value];
        solver.require(Logic.or([-is, here]), Logic.or(later ? [is, -here, later] : [is, -here]));
        if (later) solver.require(Logic.or([-later, here]), Logic.or([-is, -later]));
      }
    }
    for (const value of shape.distinct ? range(1, shape.values) : []) {
      const takers = this.equals.map((row) => at(row, value - 1));
      solver.require(Logic.atMostOne(takers));
      // Implied when every value is used, and very slow for a SAT solver to find out.
      if (shape.entities === shape.values) solver.require(Logic.or(takers));
    }
  }

  is(entity: number, value: number): number {
    return at(at(this.equals, entity), value - 1);
  }

  /** Clauses that together say that the expression is true, or with `wanted` false that it is not. */
  clauses(expr: Expr, wanted = true): Formula[][] {
    const entities = entitiesOf(expr);
    if (entities.length <= 2) return this.tabulate(wanted ? expr : { op: '!', arg: expr }, entities);
    const join = (every: boolean, parts: Formula[][][]) => (every ? parts.flat() : [parts.flatMap(alternatives)]);
    switch (expr.op) {
      case '!':
        return this.clauses(expr.arg, !wanted);
      case '&&':
      case '||':
        return join(
          (expr.op === '&&') === wanted,
          expr.args.map((arg) => this.clauses(arg, wanted)),
        );
      case 'implies':
        return join(!wanted, [this.clauses(expr.left, !wanted), this.clauses(expr.right, wanted)]);
      default: {
        const truth =
          'left' in expr && expr.op !== '*'
            ? compare(expr.op, [...this.number(expr.left), ...scale(this.number(expr.right), -1)])
            : compare('!=', this.number(expr));
        return [[wanted ? truth : Logic.not(truth)]];
      }
    }
  }

  private tabulate(expr: Expr, [a, b]: number[]): Formula[][] {
    if (a === undefined) return holds(expr, []) ? [] : [[]];
    if (b === undefined) return this.among(a, (value) => holds(expr, assigning([a], [value])));
    const values = range(1, this.shape.values);
    const allows = tableOf(expr, a, b, this.shape.values);
    const given = (entity: number, value: number, clauses: Formula[][]) =>
      clauses.map((clause) => [-this.is(entity, value), ...clause]);
    return values.flatMap((v) => [
      ...given(
        a,
        v,
        this.among(b, (w) => allows(v, w)),
      ),
      ...given(
        b,
        v,
        this.among(a, (w) => allows(w, v)),
      ),
    ]);
  }

  /** Keeps an entity to the allowed values: one clause naming them if they are few, else one for each gap. */
  private among(entity: number, allows: (value: number) => boolean): Formula[][] {
    const allowed = range(1, this.shape.values).filter(allows);
    if (allowed.length <= 2) return [allowed.map((value) => this.is(entity, value))];
    const atLeast = at(this.atLeast, entity);
    return [0, ...allowed].flatMap((previous, index) => {
      const [first, last] = [previous + 1, (allowed[index] ?? this.shape.values + 1) - 1];
      if (first > last) return [];
      if (first === last) return [[-this.is(entity, first)]];
      return [[-at(atLeast, first - 1), ...atLeast.slice(last, last + 1)]];
    });
  }

  private number(expr: Expr): Weighted {
    const [entity, second] = entitiesOf(expr);
    if (entity === undefined) return [[Logic.TRUE, evaluate(expr, [])]];
    if (second === undefined) {
      return range(1, this.shape.values)
        .map((value): Weighted[number] => [this.is(entity, value), evaluate(expr, assigning([entity], [value]))])
        .filter(([, weight]) => weight !== 0);
    }
    switch (expr.op) {
      case '+':
        return expr.args.flatMap((arg) => this.number(arg));
      case 'negate':
        return scale(this.number(expr.arg), -1);
      case '*':
        return multiply(this.number(expr.left), this.number(expr.right));
      case 'abs': {
        const inner = this.number(expr.arg);
        const negative = compare('<', inner);
        return multiply(inner, [
          [Logic.not(negative), 1],
          [negative, -1],
        ]);
      }
      default:
        return [[Logic.or(alternatives(this.clauses(expr))), 1]];
    }
  }
}

/** Formulas of which one holds just when all the clauses do. */
function alternatives(clauses: Formula[][]): Formula[] {
  return clauses.length === 1 ? at(clauses, 0) : [Logic.and(clauses.map((clause) => Logic.or(clause)))];
}

function scale(number: Weighted, factor: number): Weighted {
  return number.map(([formula, weight]) => [formula, weight * factor]);
}

/** The sum of the terms with the given sign. logic-solver takes no negative weights. */
function side(number: Weighted, sign: 1 | -1): Logic.Bits {
  const terms = scale(number, sign).filter(([, weight]) => weight > 0);
  if (terms.some(([, weight]) => weight >= 2 ** 31)) throw new RangeError('a weight does not fit in 31 bits');
  return Logic.weightedSum(
    terms.map(([formula]) => formula),
    terms.map(([, weight]) => weight),
  );
}

function multiply(left: Weighted, right: Weighted): Weighted {
  // Binary digits keep the product of two long sums short.
  const digits = (number: Weighted): Weighted =>
    number.length <= 2
      ? number
      : ([1, -1] as const).flatMap((sign) =>
          side(number, sign).bits.map((bit, place): Weighted[number] => [bit, sign * 2 ** place]),
        );
  const second = digits(right);
  return digits(left).flatMap(([a, x]) => second.map(([b, y]): Weighted[number] => [Logic.and([a, b]), x * y]));
}

/** Compares a number with 0. */
function compare(op: Comparison, number: Weighted): Formula {
  const [plus, minus] = [side(number, 1), side(number, -1)];
  if (op === '==') return Logic.equalBits(plus, minus);
  if (op === '!=') return Logic.not(Logic.equalBits(plus, minus));
  const strict = op === '<' || op === '>=' ? Logic.lessThan(plus, minus) : Logic.lessThan(minus, plus);
  return op === '<' || op === '>' ? strict : Logic.not(strict);
}
