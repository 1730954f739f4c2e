import { not } from '../../generators/build.js';
import { drawRule, type Focus } from '../../generators/draw.js';
import type { DraftRule, Family, Form, World } from '../../generators/form.js';
import { lineOf } from '../../generators/world.js';
import { range } from '../common/lists.js';
import type { Random } from '../common/random.js';
import { holds } from '../logic/evaluate.js';
import type { Assignment, Expr } from '../logic/expr.js';
import { effortOf } from '../solve/effort.js';
import { type Answer, type Query, Search } from '../solve/search.js';

/** A question that needs more guesses than this is dropped, so that no build can run without end. */
const MOST_NODES = 3000;
/** Staying with a form for a few draws keeps those that seldom hold, such as "right after", from dying out. */
const DRAWS_PER_FORM = 6;
/** Random assignments on which rules are compared before the solver is asked. */
const PROBES = 24;

/** The world, solver and random stream with which one pair is built. */
export class Workshop {
  readonly line: number[];
  private readonly search: Search;
  private readonly probes: Assignment[];
  private readonly prints = new WeakMap<DraftRule, number>();

  constructor(
    readonly family: Family,
    readonly world: World,
    readonly random: Random,
  ) {
    this.line = lineOf(world);
    this.search = new Search(world);
    this.probes = range(1, PROBES).map(() => this.anyAssignment());
  }

  anyAssignment(): Assignment {
    const { solution, distinct, values } = this.world;
    return distinct ? this.random.shuffle(solution) : solution.map(() => this.random.int(1, values));
  }

  /** Searches only the entities that the rules mention, from the solution outwards, unless the query says otherwise. */
  solve(rules: readonly { expr: Expr }[], query: Query = {}): Answer {
    return this.search.solve(
      rules.map(({ expr }) => expr),
      { entities: [], near: this.world.solution, nodes: MOST_NODES, ...query },
    );
  }

  effort(rules: readonly DraftRule[]): number {
    return effortOf(
      this.search,
      rules.map(({ expr }) => expr),
    );
  }

  anyForm(): Form {
    return this.random.weighted(this.family.pool, ([, weight]) => weight)[0];
  }

  /** Draws rules that hold in the solution until one is accepted, for a limited number of forms. */
  draw(focus: Focus, forms: number, accept: (rule: DraftRule) => boolean): DraftRule | undefined {
    for (let round = 0; round < forms; round++) {
      const form = this.anyForm();
      for (let draw = 0; draw < DRAWS_PER_FORM; draw++) {
        const rule = drawRule(form, focus, this.world, this.random);
        if (rule && holds(rule.expr, this.world.solution) && accept(rule)) return rule;
      }
    }
    return undefined;
  }

  /** Whether a rule says something, and neither repeats one of the others nor shares its topic. */
  isFresh(rule: DraftRule, others: readonly DraftRule[]): boolean {
    const topic = rule.form.topic?.(rule.args);
    if (topic && others.some((other) => other.form.topic?.(other.args) === topic)) return false;
    const print = this.printOf(rule);
    if (print === 2 ** PROBES - 1 && !this.canHold(not(rule.expr))) return false;
    return !others.some((other) => this.printOf(other) === print && this.mayBeEquivalent(rule, other));
  }

  /** Roughly the share of all assignments that satisfy a rule. */
  looseness(rule: DraftRule): number {
    return this.printOf(rule).toString(2).replaceAll('0', '').length / PROBES;
  }

  private mayBeEquivalent(a: DraftRule, b: DraftRule): boolean {
    // Rules on separate entities can say the same only by elimination, which takes nearly all the entities.
    const separate = !a.entities.some((entity) => b.entities.includes(entity));
    if (separate && a.entities.length + b.entities.length < this.world.entities) return false;
    return !this.canHold(a.expr, not(b.expr)) && !this.canHold(b.expr, not(a.expr));
  }

  private canHold(...exprs: Expr[]): boolean {
    return this.solve(exprs.map((expr) => ({ expr }))).kind === 'solved';
  }

  private printOf(rule: DraftRule): number {
    const print =
      this.prints.get(rule) ?? this.probes.reduce((bits, probe) => bits * 2 + Number(holds(rule.expr, probe)), 0);
    this.prints.set(rule, print);
    return print;
  }
}
