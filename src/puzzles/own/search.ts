import { at, range } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import type { Assignment, Expr, Problem } from '../../core/logic/expr.js';
import type { Random } from '../../core/random.js';
import { Search } from '../../core/solve/search.js';
import { type Pattern, twinFillings } from './patterns.js';

type Sentence = ReturnType<Pattern['fill']>;

/** One way to plant a conflict in a user's puzzle. Rules are numbered as in that puzzle. */
export interface Planting {
  planted: Sentence;
  harmless: Sentence;
  /** The user's rules that the planted one clashes with. */
  partners: number[];
  /** Redundant rules that would have made a second conflict. */
  dropped: number[];
}

const MOST_NODES = 20_000;

/** Looks for rules that are false in a puzzle's one solution and leave exactly one minimal conflict. */
export class Planter {
  private readonly search: Search;
  private readonly every: number[];

  constructor(
    private readonly problem: Problem,
    private readonly solution: Assignment,
    private readonly random: Random,
  ) {
    this.search = new Search(problem);
    this.every = range(1, problem.rules.length);
  }

  /** One random try with a pattern. */
  tryPattern(pattern: Pattern): Planting | undefined {
    const { problem, random, solution } = this;
    const entities = random.sample(range(0, problem.entities - 1), pattern.entities);
    const values = random.sample(range(1, problem.values), pattern.values);
    const planted = pattern.fill(entities, values);
    if (holds(planted.expr, solution) || !this.canHold([], planted.expr)) return undefined;
    const harmless = random
      .shuffle(twinFillings(entities, values, problem.values))
      .map((filling) => pattern.fill(...filling))
      .find(({ expr }) => holds(expr, solution) && !problem.rules.some((rule) => this.areEquivalent(rule, expr)));
    if (!harmless) return undefined;

    const kept = this.partnersIn(this.every, planted.expr) ? this.every : this.mostThatCanStay(planted.expr);
    const partners = kept && this.partnersIn(kept, planted.expr);
    return partners && { planted, harmless, partners, dropped: this.every.filter((rule) => !kept.includes(rule)) };
  }

  /** The rest of the only conflict, if there is just one: the rules that each bring back a solution by going. */
  private partnersIn(rules: number[], planted: Expr): number[] | undefined {
    const needed = rules.filter((gone) =>
      this.canHold(
        rules.filter((rule) => rule !== gone),
        planted,
      ),
    );
    return this.solve(needed, [planted]).kind === 'none' ? needed : undefined;
  }

  /** Strips the redundant rules, then lets back each that leaves the conflict alone. */
  private mostThatCanStay(planted: Expr): number[] | undefined {
    let kept = this.every;
    for (const gone of this.random.shuffle(this.every)) {
      const others = kept.filter((rule) => rule !== gone);
      if (this.solve(others, [], this.solution).kind === 'none') kept = others;
    }
    const partners = this.partnersIn(kept, planted);
    if (!partners) return undefined;
    for (const back of this.every.filter((rule) => !kept.includes(rule))) {
      const more = [...kept, back];
      if (
        partners.every((gone) =>
          this.canHold(
            more.filter((rule) => rule !== gone),
            planted,
          ),
        )
      )
        kept = more;
    }
    return kept;
  }

  private areEquivalent(a: Expr, b: Expr): boolean {
    return !this.canHold([], a, { op: '!', arg: b }) && !this.canHold([], b, { op: '!', arg: a });
  }

  private canHold(rules: number[], ...more: Expr[]): boolean {
    return this.solve(rules, more).kind === 'solved';
  }

  private solve(rules: number[], more: Expr[], except?: Assignment) {
    const exprs = [...rules.map((rule) => at(this.problem.rules, rule - 1)), ...more];
    return this.search.solve(exprs, { near: this.solution, except, nodes: MOST_NODES });
  }
}
