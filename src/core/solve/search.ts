import { at, range } from '../lists.js';
import type { Assignment, Expr, Shape } from '../logic/expr.js';
import { Candidates, type Mask, maskOf } from './candidates.js';
import { type Constraint, constraintsOf } from './constraints.js';

export interface Query {
  /** The entities to search over, besides those that the rules mention. All of them by default. */
  entities?: readonly number[];
  /** Entities that keep their value in `near`. */
  fixed?: readonly number[];
  /** The least and the greatest value that an entity in the search may take. */
  within?: readonly [number, number];
  /** Values closest to these are tried first. */
  near?: Assignment;
  /** A solution that does not count. */
  except?: Assignment;
  /** How many guesses to make before giving up. With 0, only propagation runs. */
  nodes?: number;
}

export type Answer = { nodes: number } & ({ kind: 'solved'; assignment: Assignment } | { kind: 'none' | 'unknown' });

/** A propagate-and-backtrack solver, quick enough to referee every step of building. It certifies nothing. */
export class Search {
  private readonly compiled = new WeakMap<Expr, Constraint[]>();
  /** For each value in order, the mask that holds it alone. */
  private readonly singletons: Mask[];

  constructor(readonly shape: Shape) {
    this.singletons = range(1, shape.values).map((only) => maskOf(shape.values, (value) => value === only));
  }

  solve(rules: readonly Expr[], query: Query = {}): Answer {
    const constraints: Constraint[] = [];
    for (const rule of rules) {
      if (!this.compiled.has(rule)) this.compiled.set(rule, constraintsOf(rule, this.shape));
      constraints.push(...(this.compiled.get(rule) ?? []));
    }
    return new Attempt(this.shape, this.singletons, constraints, query).run();
  }
}

class Attempt {
  private readonly candidates: Candidates;
  private readonly watchers: Constraint[][];
  /** Entities whose constraints have failed most are guessed first, which keeps the search where the trouble is. */
  private readonly blame: number[];
  /** The entities to be decided. */
  private readonly active: number[];
  private readonly fixed: readonly number[];
  private nodes = 0;

  constructor(
    private readonly shape: Shape,
    private readonly singletons: Mask[],
    private readonly constraints: Constraint[],
    private readonly query: Query,
  ) {
    const everyone = range(0, shape.entities - 1);
    this.candidates = new Candidates(shape.entities, shape.values);
    this.watchers = everyone.map(() => []);
    for (const constraint of constraints) {
      for (const entity of constraint.entities) at(this.watchers, entity).push(constraint);
    }
    this.blame = this.watchers.map((list) => 1 + list.length);
    this.fixed = query.fixed ?? [];
    const open = this.watchers.map((list) => list.length > 0);
    for (const entity of query.entities ?? everyone) open[entity] = true;
    for (const entity of this.fixed) open[entity] = false;
    this.active = everyone.filter((entity) => open[entity]);
  }

  run(): Answer {
    const { near = [], within } = this.query;
    const window = within && maskOf(this.shape.values, (value) => value >= within[0] && value <= within[1]);
    if (window) for (const entity of this.active) this.candidates.keep(entity, window);
    for (const entity of this.fixed) this.candidates.keep(entity, this.only(at(near, entity)));
    const consistent = this.constraints.every((constraint) => constraint.prune(this.candidates));
    const kind = consistent ? this.descend() : 'none';
    return kind === 'solved' ? { kind, nodes: this.nodes, assignment: this.assignment() } : { kind, nodes: this.nodes };
  }

  private descend(): Answer['kind'] {
    const { candidates, query } = this;
    while (this.propagate()) {
      const entity = this.nextEntity();
      if (entity === undefined) {
        const { except } = query;
        return except && this.active.every((each) => candidates.has(each, at(except, each))) ? 'none' : 'solved';
      }
      if (this.nodes >= (query.nodes ?? Infinity)) return 'unknown';
      this.nodes++;
      const guess = this.only(this.nextValue(entity));
      const saved = candidates.bits.slice();
      candidates.keep(entity, guess);
      const kind = this.descend();
      if (kind !== 'none') return kind;
      candidates.restore(saved);
      candidates.keep(entity, guess, true);
    }
    return 'none';
  }

  private propagate(): boolean {
    const { candidates } = this;
    for (;;) {
      const entity = candidates.takeChanged() ?? this.fillLoneValues();
      if (typeof entity === 'boolean') return entity;
      if (this.shape.distinct && !this.reserve(entity)) return this.fail([entity]);
      for (const constraint of at(this.watchers, entity)) {
        if (!constraint.prune(candidates)) return this.fail(constraint.entities);
      }
    }
  }

  /** Takes a settled entity's value away from the others. */
  private reserve(entity: number): boolean {
    const value = this.candidates.settled(entity);
    if (value === 0) return true;
    const taken = this.only(value);
    return this.active.every((other) => other === entity || this.candidates.keep(other, taken, true));
  }

  /**
   * Where every value must be used, settles the entities that alone can take one.
   * Returns a changed entity, or with none whether every value can still be used.
   */
  private fillLoneValues(): number | boolean {
    const { candidates, shape } = this;
    if (!shape.distinct || this.active.length + this.fixed.length < shape.values) return true;
    const lone = candidates.loneValues();
    if (!lone) return false;
    for (const entity of this.active) if (candidates.meets(entity, lone)) candidates.keep(entity, lone);
    return candidates.takeChanged() ?? true;
  }

  private fail(entities: number[]): false {
    for (const entity of entities) this.blame[entity] = at(this.blame, entity) + 1;
    return false;
  }

  private nextEntity(): number | undefined {
    let best: number | undefined;
    let bestScore = Infinity;
    for (const entity of this.active) {
      const count = this.candidates.count(entity);
      const score = count / at(this.blame, entity);
      if (count > 1 && score < bestScore) [best, bestScore] = [entity, score];
    }
    return best;
  }

  private nextValue(entity: number): number {
    const wish = this.query.near?.[entity] ?? 1;
    let best = this.candidates.next(entity);
    for (let value = best; value > 0; value = this.candidates.next(entity, value)) {
      if (Math.abs(value - wish) < Math.abs(best - wish)) best = value;
    }
    return best;
  }

  /** Entities outside the search keep their value in `near`, or if that is taken get the closest free one. */
  private assignment(): Assignment {
    const assignment = range(0, this.shape.entities - 1).map((entity) => this.query.near?.[entity] ?? 1);
    for (const entity of this.active) assignment[entity] = this.candidates.next(entity);
    if (!this.shape.distinct || this.active.length + this.fixed.length === assignment.length) return assignment;

    const free = new Set(range(1, this.shape.values));
    const placed = new Set([...this.active, ...this.fixed]);
    for (const entity of placed) free.delete(at(assignment, entity));
    const outside = range(0, assignment.length - 1).filter((entity) => !placed.has(entity));
    for (const entity of outside.filter((each) => !free.delete(at(assignment, each)))) {
      const wish = at(assignment, entity);
      assignment[entity] = [...free].reduce((a, b) => (Math.abs(b - wish) < Math.abs(a - wish) ? b : a));
      free.delete(at(assignment, entity));
    }
    return assignment;
  }

  private only(value: number): Mask {
    return at(this.singletons, value - 1);
  }
}
