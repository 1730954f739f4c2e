import { at, range } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import type { Assignment, Expr, Problem } from '../../core/logic/expr.js';
import type { Random } from '../../core/random.js';
import { minimalConflict } from '../../core/solve/conflict.js';
import type { Sat } from '../../core/solve/sat.js';
import { keptToOptions, namesOnlyOptions, type WithOptions } from './options.js';
import { type Named, namesFor, type Pattern, type Sentence, twinFillings } from './patterns.js';

/** One way to plant a conflict in a user's puzzle. */
export interface Planting {
  planted: Sentence;
  harmless: Sentence;
  /** The numbers of the user's rules that the planted one clashes with. */
  partners: number[];
}

export type Attempt =
  | ({ kind: 'planting' } & Planting)
  /** The rule can be kept, or it was tried before. */
  | { kind: 'no-conflict' }
  /** With rule `spare` of its conflict gone, it still clashes. */
  | { kind: 'several-conflicts'; planted: Sentence; partners: number[]; spare: number }
  | { kind: 'no-twin'; planted: Sentence };

/** Where entities have options of their own, most fillings make no sense. */
const MOST_DRAWS = 100;

/** Looks for rules that leave exactly one minimal conflict among a puzzle's rules, all of which stay as they are. */
export class Planter {
  private readonly every: number[];
  private readonly tried = new Set<string>();
  /** Solutions of the whole puzzle. Most new rules hold in one of them, which spares the solver. */
  private readonly solutions: Assignment[] = [];

  constructor(
    private readonly puzzle: Named & WithOptions,
    private readonly problem: Problem,
    private readonly sat: Sat,
    private readonly random: Random,
  ) {
    this.every = range(1, problem.rules.length);
  }

  /** Fills a pattern at random. */
  attempt(pattern: Pattern): Attempt {
    const { puzzle, random, every } = this;
    const drawn = this.draw(pattern);
    if (!drawn) return { kind: 'no-conflict' };
    const { filling, planted } = drawn;
    if (this.tried.has(planted.text)) return { kind: 'no-conflict' };
    this.tried.add(planted.text);
    if (this.canBeKept(planted.expr) || !this.solve([], planted.expr)) return { kind: 'no-conflict' };

    const partners = minimalConflict(every, (rules) => this.solve(rules, planted.expr));
    const without = (gone: number) => every.filter((rule) => rule !== gone);
    const spare = partners.find((gone) => !this.solve(without(gone), planted.expr));
    if (spare !== undefined) return { kind: 'several-conflicts', planted, partners, spare };

    const twins = twinFillings(pattern.slots, filling, puzzle).flatMap((some) => random.shuffle(some));
    for (const twin of twins) {
      const harmless = this.filled(pattern, twin);
      if (harmless && this.canBeKept(harmless.expr) && !this.repeatsRule(harmless.expr)) {
        return { kind: 'planting', planted, harmless, partners };
      }
    }
    return { kind: 'no-twin', planted };
  }

  private draw(pattern: Pattern): { filling: number[]; planted: Sentence } | undefined {
    const names = Object.entries(namesFor(this.puzzle));
    for (let draws = 0; draws < MOST_DRAWS; draws++) {
      const unused = new Map(
        names.map(([sort, list]) => [sort, this.random.sample([...list.keys()], pattern.slots.length)]),
      );
      const filling = pattern.slots.flatMap((slot) => unused.get(slot)?.pop() ?? []);
      if (filling.length < pattern.slots.length) break;
      const planted = this.filled(pattern, filling);
      if (planted) return { filling, planted };
    }
    return undefined;
  }

  private filled(pattern: Pattern, filling: number[]): Sentence | undefined {
    const { text, expr } = pattern.fill(filling);
    return namesOnlyOptions(expr, this.puzzle) ? { text, expr: keptToOptions(expr, this.puzzle) } : undefined;
  }

  private canBeKept(rule: Expr): boolean {
    if (this.solutions.some((solution) => holds(rule, solution))) return true;
    const solution = this.solve(this.every, rule);
    if (solution) this.solutions.push(solution);
    return solution !== undefined;
  }

  /** No author says a thing twice. A rule that fails in some solution is new without further ado. */
  private repeatsRule(rule: Expr): boolean {
    if (!this.solutions.every((solution) => holds(rule, solution))) return false;
    const entails = (a: Expr, b: Expr) => !this.sat.solve([a, { op: '!', arg: b }]);
    return this.problem.rules.some((other) => entails(rule, other) && entails(other, rule));
  }

  private solve(rules: readonly number[], added: Expr): Assignment | undefined {
    return this.sat.solve([...rules.map((rule) => at(this.problem.rules, rule - 1)), added]);
  }
}
