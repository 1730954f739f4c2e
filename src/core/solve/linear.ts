import { createRequire } from 'node:module';
import type { Model, SolveResult, SolverAPI } from 'javascript-lp-solver';
import { Undecided } from '../errors.js';
import { at, range, sum } from '../lists.js';
import { assigning, brokenRules, holds, isWellFormed } from '../logic/evaluate.js';
import type { Assignment, Problem } from '../logic/expr.js';
import { type Normal, normalise } from './normal.js';

// The package's types describe its CommonJS build alone.
const solver: SolverAPI = createRequire(import.meta.url)('javascript-lp-solver');

/** Variables with their coefficients. */
type Row = [variable: string, coefficient: number][];

/** An integer program over variables that are 0 or 1. */
class Program {
  private readonly model = { optimize: 'cost', opType: 'min', constraints: {}, variables: {} } satisfies Model as Model;
  private rows = 0;

  require(row: Row, bound: { min?: number; max?: number; equal?: number }): void {
    const name = `row${this.rows++}`;
    this.model.constraints[name] = bound;
    this.add(name, row);
  }

  /** The variables that are 1 in a cheapest solution. Its `timeout` option gives wrong verdicts, so none is set. */
  minimise(cost: Row): Set<string> | undefined {
    this.add('cost', cost);
    const ints = Object.fromEntries(Object.keys(this.model.variables).map((variable) => [variable, true]));
    const result = solver.Solve({ ...this.model, ints }) as SolveResult;
    if (!result.feasible || !result.isIntegral) return undefined;
    return new Set(Object.keys(ints).filter((variable) => Number(result[variable]) > 0.5));
  }

  private add(name: string, row: Row): void {
    for (const [variable, coefficient] of row) {
      const column = this.model.variables[variable] ?? {};
      column[name] = (column[name] ?? 0) + coefficient;
      this.model.variables[variable] = column;
    }
  }
}

const is = (entity: number, value: number) => `is${entity}_${value}`;
const ones = (variables: string[]): Row => variables.map((variable) => [variable, 1]);

/**
 * Solves by integer programming, agreeing with `unlike` on as few entities as it can. The library works in floating point
 * and is now and then wrong, so a verdict that plain evaluation refutes is `Undecided`.
 */
export function solveLinear(problem: Problem, unlike: Assignment = []): Assignment | undefined {
  const program = new Program();
  const values = range(1, problem.values);
  const entities = range(0, problem.entities - 1);
  for (const entity of entities) program.require(ones(values.map((value) => is(entity, value))), { equal: 1 });
  for (const value of problem.distinct ? values : []) {
    program.require(ones(entities.map((entity) => is(entity, value))), { max: 1 });
  }
  const writer = new RuleWriter(program, values);
  for (const rule of problem.rules) if (!writer.require(normalise(rule, problem.values))) return undefined;
  const chosen = program.minimise(ones(unlike.map((value, entity) => is(entity, value))));
  const found = chosen && entities.map((entity) => values.find((value) => chosen.has(is(entity, value))) ?? 0);
  const solves = (each: Assignment) => isWellFormed(problem, each) && brokenRules(problem, each).length === 0;
  if (found ? !solves(found) : solves(unlike)) throw new Undecided('the linear solver gave a wrong answer');
  return found;
}

class RuleWriter {
  private switches = 0;

  constructor(
    private readonly program: Program,
    private readonly values: number[],
  ) {}

  /** Requires a rule, or with a switch only while that is 1. False if it plainly cannot hold. */
  require(normal: Normal, on?: string): boolean {
    if (normal.kind === 'other') throw new Undecided('a rule is not linear');
    if (normal.kind === 'all') return normal.parts.every((part) => this.require(part, on));
    if (normal.kind === 'table') {
      return this.table(normal.entities, (assignment) => holds(normal.expr, assignment), on);
    }
    if (normal.kind === 'sum') return this.sum(normal, on);
    const switches = normal.parts.map((part) => {
      const variable = `on${this.switches++}`;
      this.program.require([[variable, 1]], { max: 1 });
      this.require(part, variable);
      return variable;
    });
    return this.atMost(negated(ones(switches)), -1, 0, on);
  }

  private table([a, b]: number[], allows: (assignment: number[]) => boolean, on?: string): boolean {
    if (a === undefined) return allows([]) || this.atMost([], -1, 0, on);
    const barred = (entity: number, test: (value: number) => boolean) =>
      ones(this.values.filter((value) => !test(value)).map((value) => is(entity, value)));
    if (b === undefined)
      return this.atMost(
        barred(a, (v) => allows(assigning([a], [v]))),
        0,
        1,
        on,
      );
    return this.values.every((v) => {
      const row = barred(b, (w) => allows(assigning([a, b], [v, w])));
      return row.length === 0 || this.atMost([[is(a, v), 1], ...row], 1, 2, on);
    });
  }

  private sum({ terms, low, high }: Extract<Normal, { kind: 'sum' }>, on?: string): boolean {
    const row: Row = terms.flatMap(({ entity, weights }) =>
      this.values.map((value): Row[number] => [is(entity, value), at(weights, value - 1)]),
    );
    const most = sum(terms.map(({ weights }) => Math.max(...weights)));
    const least = sum(terms.map(({ weights }) => Math.min(...weights)));
    return this.atMost(row, high, most, on) && this.atMost(negated(row), -low, -least, on);
  }

  /** `greatest` is the most that the row can come to, which is all that is asked while the switch is off. */
  private atMost(row: Row, bound: number, greatest: number, on?: string): boolean {
    if (bound >= greatest) return true;
    const terms = row.filter(([, coefficient]) => coefficient !== 0);
    if (on) this.program.require([...terms, [on, greatest - bound]], { max: greatest });
    else if (terms.length > 0) this.program.require(terms, { max: bound });
    else return bound >= 0;
    return true;
  }
}

function negated(row: Row): Row {
  return row.map(([variable, coefficient]) => [variable, -coefficient]);
}

/** The fewest rules that include one from each conflict. */
export function smallestCover(conflicts: readonly number[][]): number[] {
  const program = new Program();
  const variable = (rule: number) => `rule${rule}`;
  for (const conflict of conflicts) program.require(ones(conflict.map(variable)), { min: 1 });
  const rules = [...new Set(conflicts.flat())];
  const chosen = program.minimise(ones(rules.map(variable)));
  if (!chosen) throw new Undecided('the linear solver found no cover');
  return rules.filter((rule) => chosen.has(variable(rule)));
}
