import Logic from 'logic-solver';
import { Undecided } from '../errors.js';
import { range } from '../lists.js';
import type { Assignment, Expr, Shape } from '../logic/expr.js';
import { printLogic } from '../logic/print.js';
import { withDeadline } from './deadline.js';
import { Encoder } from './encode.js';

/** logic-solver over one shape of puzzle. Each rule is encoded once, behind a selector that switches it on. */
export class Sat {
  private readonly solver = new Logic.Solver();
  private readonly encoder: Encoder;
  private readonly byLogic = new Map<string, number>();
  private readonly byExpr = new WeakMap<Expr, number>();

  constructor(private readonly shape: Shape) {
    this.encoder = new Encoder(this.solver, shape);
  }

  get clauses(): number {
    return this.solver.clauses.length;
  }

  solve(rules: readonly Expr[], except: readonly Assignment[] = []): Assignment | undefined {
    const { encoder, shape } = this;
    const differs = (other: Assignment) => Logic.or(other.map((value, entity) => -encoder.is(entity, value)));
    const found = this.solver.solveAssuming(
      Logic.and([...rules.map((rule) => this.selector(rule)), ...except.map(differs)]),
    );
    if (!found) return undefined;
    const values = range(1, shape.values);
    return range(0, shape.entities - 1).map(
      (entity) => values.find((value) => found.evaluate(encoder.is(entity, value))) ?? 0,
    );
  }

  private selector(rule: Expr): number {
    const known = this.byExpr.get(rule);
    if (known) return known;
    const logic = printLogic(rule, (entity) => `e${entity}`);
    let selector = this.byLogic.get(logic);
    if (!selector) {
      selector = this.solver.getVarNum(`rule${this.byLogic.size}`);
      for (const clause of this.encoder.clauses(rule)) this.solver.require(Logic.or([-selector, ...clause]));
      if (this.clauses > MOST_CLAUSES) throw new Undecided(TOO_LARGE);
      this.byLogic.set(logic, selector);
    }
    this.byExpr.set(rule, selector);
    return selector;
  }
}

/** Its fixed 64 MB heap fills soon after this. */
const MOST_CLAUSES = 1_000_000;
const TOO_LARGE = "the puzzle is too large for the solver's memory";
/** A solver costs more to start than a small puzzle does to prove, but slows down as old rules pile up in it. */
const REUSE = { clauses: 8000, shapes: 16 };
const idle = new Map<string, Sat>();

/** Lends out a solver for a limited time. Throws Undecided when the time or the solver's memory runs out. */
export function withSat<T>(shape: Shape, seconds: number, work: (sat: Sat) => T): T {
  const key = `${shape.entities} ${shape.values} ${shape.distinct}`;
  const reused = idle.get(key);
  idle.delete(key);
  // When its heap is full, logic-solver prints to the console and throws a string.
  const { log } = console;
  console.log = () => {};
  try {
    return Logic.disablingAssertions(() =>
      withDeadline(seconds, () => {
        const sat = reused ?? new Sat(shape);
        const result = work(sat);
        if (sat.clauses < REUSE.clauses && idle.size < REUSE.shapes) idle.set(key, sat);
        return result;
      }),
    );
  } catch (error) {
    throw typeof error === 'string' ? new Undecided(TOO_LARGE) : error;
  } finally {
    console.log = log;
  }
}
