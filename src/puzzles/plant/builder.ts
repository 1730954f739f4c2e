import { not } from '../../../generators/build.js';
import { drawRule, type Focus } from '../../../generators/draw.js';
import type { DraftRule, Family, Form, World } from '../../../generators/form.js';
import { lineOf } from '../../../generators/world.js';
import { ascending, range } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import { type Assignment, type Expr, entitiesOf } from '../../core/logic/expr.js';
import type { Random } from '../../core/random.js';
import { effortOf } from '../../core/solve/effort.js';
import { type Answer, type Query, Search } from '../../core/solve/search.js';

/** A question that needs more guesses than this is dropped, so that no build can run without end. */
const MOST_NODES = 3000;
/** Staying with a form for a few draws keeps those that seldom hold, such as "right after", from dying out. */
const DRAWS_PER_FORM = 6;
/** Random assignments on which rules are compared before the solver is asked. */
const PROBES = 24;
const SHAKE = 16;

/** How many doublings a count of guesses lacks. */
export function shortfall(nodes: number, wanted: number): number {
  return Math.max(0, Math.log2((wanted + 1) / (nodes + 1)));
}

interface Traits {
  /** One bit for each probe: whether the rule holds in it. */
  print: number;
  topic?: string;
}

/** The world, solver and random stream with which one pair is built. */
export class Builder {
  readonly line: number[];
  /** Guesses made so far. Unlike time, this bounds work in the same way on every machine. */
  spent = 0;
  private readonly search: Search;
  private readonly probes: Assignment[];
  private readonly traits = new WeakMap<DraftRule, Traits>();

  constructor(
    readonly family: Family,
    readonly world: World,
    readonly random: Random,
  ) {
    this.line = lineOf(world);
    this.search = new Search(world);
    this.probes = range(1, PROBES).map(() => this.anyAssignment());
  }

  /** The solution, shaken. Most rules are about neighbours, so distinct values move only a few places. */
  anyAssignment(): Assignment {
    const { solution, distinct, values } = this.world;
    if (!distinct) return solution.map(() => this.random.int(1, values));
    const places = solution.map((value) => value * Number(values > SHAKE) + this.random.next() * SHAKE);
    const order = places.toSorted(ascending);
    return places.map((place) => order.indexOf(place) + 1);
  }

  /** Searches only the entities that the rules mention, from the solution outwards, unless the query says otherwise. */
  solve(rules: readonly { expr: Expr }[], query: Query = {}): Answer {
    const answer = this.search.solve(
      rules.map(({ expr }) => expr),
      { entities: [], near: this.world.solution, nodes: MOST_NODES, ...query },
    );
    this.spent += answer.nodes;
    return answer;
  }

  effort(rules: readonly DraftRule[]): number {
    return effortOf(
      this.search,
      rules.map(({ expr }) => expr),
      MOST_NODES,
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
    const { topic, print } = this.traitsOf(rule);
    if (topic && others.some((other) => this.traitsOf(other).topic === topic)) return false;
    if (print === 2 ** PROBES - 1 && !this.canHold(not(rule.expr))) return false;
    return !others.some((other) => this.traitsOf(other).print === print && this.mayBeEquivalent(rule, other));
  }

  /** Roughly the share of all assignments that satisfy a rule. */
  looseness(rule: DraftRule): number {
    return this.traitsOf(rule).print.toString(2).replaceAll('0', '').length / PROBES;
  }

  private mayBeEquivalent(a: DraftRule, b: DraftRule): boolean {
    // Rules on separate entities can say the same only by elimination, which takes nearly all the entities.
    const [first, second] = [entitiesOf(a.expr), entitiesOf(b.expr)];
    const separate = !first.some((entity) => second.includes(entity));
    if (separate && first.length + second.length < this.world.entities) return false;
    return !this.canHold(a.expr, not(b.expr)) && !this.canHold(b.expr, not(a.expr));
  }

  private canHold(...exprs: Expr[]): boolean {
    return this.solve(exprs.map((expr) => ({ expr }))).kind === 'solved';
  }

  private traitsOf(rule: DraftRule): Traits {
    const known = this.traits.get(rule);
    if (known) return known;
    const print = this.probes.reduce((bits, probe) => bits * 2 + Number(holds(rule.expr, probe)), 0);
    const traits = { print, topic: rule.form.topic?.(rule.args) };
    this.traits.set(rule, traits);
    return traits;
  }
}
