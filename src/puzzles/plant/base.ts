import type { DraftRule } from '../../../generators/form.js';
import { at } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import type { Assignment } from '../../core/logic/expr.js';
import type { Answer, Query } from '../../core/solve/search.js';
import { type Builder, shortfall } from './builder.js';
import { type Conflict, type Member, rulesOf } from './conflict.js';
import type { Layer } from './layers.js';
import type { Nodes } from './levels.js';

/** A conflict, and other rules that hold in the solution and in each of its witnesses, so that it stays the only one. */
export interface Base {
  conflict: Conflict;
  rest: DraftRule[];
}

export const sizeOf = ({ conflict, rest }: Base) => rulesOf(conflict).length + rest.length;

const TRIES = { forms: 60, misses: 10, rulesPerEntity: 6, starts: 3 };
/** The share of the witnesses that a new rule may break, provided that others can be found. It grows with each miss. */
const BREAKABLE = 0.4;
/** Hardening adds rules, and stops at so many to an entity to leave the puzzle within its level's length. */
const HARDENING = { steps: 150, nodes: 40_000, rulesPerEntity: 3 };

/** Adds rules, layer by layer, until one solution is left and finding it takes the search that was asked for. */
export function completeBase(builder: Builder, conflict: Conflict, layers: Layer[], nodes: Nodes): Base | undefined {
  const share = { ...nodes, twin: nodes.twin / layers.length };
  let base: Base = { conflict, rest: [] };
  for (const layer of layers) {
    const earlier = [...base.rest, ...layer.window];
    const pinned = new Pinning(builder, layer, earlier, share).run(base.conflict);
    if (!pinned) return undefined;
    base = { conflict: pinned.conflict, rest: [...earlier, ...pinned.rest] };
  }
  return base;
}

/** Whether a rule is new to both the trap and its twin. */
export function isFresh(builder: Builder, { conflict, rest }: Base, rule: DraftRule): boolean {
  return builder.isFresh(rule, [...rulesOf(conflict), conflict.harmless, ...rest]);
}

/** The work on one layer. The `rest` of each Base in here is that layer's alone. */
class Pinning {
  constructor(
    private readonly builder: Builder,
    private readonly layer: Layer,
    private readonly earlier: DraftRule[],
    private readonly nodes: Nodes,
  ) {}

  run(conflict: Conflict): Base | undefined {
    for (let start = 0; start < TRIES.starts; start++) {
      const pinned = this.pin({ conflict, rest: [] });
      if (pinned) return this.nodes.twin > 0 ? this.harden(pinned) : pinned;
    }
    return undefined;
  }

  /** Takes a rule out and pins the layer again, keeping the changes that make for more search. */
  private harden(start: Base): Base {
    const { builder, layer } = this;
    const budget = builder.spent + HARDENING.nodes;
    let [best, gap] = [start, this.gapOf(start)];
    for (let step = 0; gap > 0 && step < HARDENING.steps && builder.spent < budget; step++) {
      const next = this.pin({ ...best, rest: builder.random.shuffle(best.rest).slice(1) });
      if (!next || next.rest.length > Math.max(best.rest.length, HARDENING.rulesPerEntity * layer.entities.length))
        continue;
      const nextGap = this.gapOf(next);
      if (nextGap <= gap) [best, gap] = [next, nextGap];
    }
    return best;
  }

  private gapOf(base: Base): number {
    const { builder, layer, nodes } = this;
    const twinGap = shortfall(this.rivalUnder(base).nodes, nodes.twin);
    if (!layer.hasConflict) return twinGap;
    const refutation = builder.solve([...rulesOf(base.conflict), ...base.rest], { fixed: layer.settled });
    return twinGap + shortfall(refutation.nodes, nodes.trap);
  }

  /** Adds rules against rival solutions until there is none, then drops those that it can do without. */
  private pin(start: Base): Base | undefined {
    const mostRules = TRIES.rulesPerEntity * this.layer.entities.length;
    let base = start;
    for (let misses = 0; misses < TRIES.misses && base.rest.length < mostRules; ) {
      // Rivals from all over call for strong rules. Those next to the solution would be picked off one at a time.
      const far = this.rivalUnder(base, { near: this.shaken(), nodes: this.enough });
      const rival = far.kind === 'unknown' ? this.rivalUnder(base) : far;
      if (rival.kind !== 'solved') return rival.kind === 'none' ? this.minimise(base) : undefined;
      const tighter = this.ruleOut(base, rival.assignment, BREAKABLE * (1 + misses));
      if (tighter) base = tighter;
      else misses++;
    }
    return undefined;
  }

  private ruleOut(base: Base, against: Assignment, breakable: number): Base | undefined {
    const { builder, layer, earlier } = this;
    const anchor = builder.random.pick(
      layer.entities.filter((entity) => against[entity] !== builder.world.solution[entity]),
    );
    let members: Member[] | undefined;
    const rule = builder.draw({ ...layer.focus, anchor, against }, TRIES.forms, (candidate) => {
      if (holds(candidate.expr, against)) return false;
      members = this.witnessesUnder(base, candidate, breakable);
      return members !== undefined && isFresh(builder, { ...base, rest: [...earlier, ...base.rest] }, candidate);
    });
    return rule && members && { conflict: { ...base.conflict, members }, rest: [...base.rest, rule] };
  }

  /** The conflict's members, with witnesses that satisfy a new rule too, if there are such. */
  private witnessesUnder({ conflict, rest }: Base, rule: DraftRule, breakable: number): Member[] | undefined {
    const { builder, layer } = this;
    const broken = conflict.members.filter(({ witness }) => !holds(rule.expr, witness));
    if (broken.length > breakable * conflict.members.length) return undefined;
    const members = conflict.members.filter((member) => !broken.includes(member));
    for (const member of broken) {
      const rules = [...rulesOf(conflict).filter((other) => other !== member.rule), ...rest, rule];
      const answer = builder.solve(rules, { entities: layer.entities, fixed: layer.settled, nodes: this.enough });
      if (answer.kind !== 'solved') return undefined;
      members.push({ rule: member.rule, witness: answer.assignment });
    }
    return members;
  }

  private minimise(base: Base): Base {
    let { rest } = base;
    for (const rule of this.builder.random.shuffle(rest)) {
      const others = rest.filter((other) => other !== rule);
      if (this.rivalUnder({ ...base, rest: others }, { nodes: this.enough }).kind === 'none') rest = others;
    }
    return { ...base, rest };
  }

  /** More search than this in one layer is of no use to any level, and is slow to build on. */
  private get enough(): number {
    return 60 + 3 * this.nodes.twin;
  }

  private rivalUnder({ conflict, rest }: Base, query: Query = {}): Answer {
    const { builder, layer } = this;
    const given = layer.hasConflict ? conflict.members.map(({ rule }) => rule) : layer.window;
    const { entities, settled } = layer;
    return builder.solve([...given, ...rest], { entities, fixed: settled, except: builder.world.solution, ...query });
  }

  private shaken(): Assignment {
    const { builder, layer } = this;
    const shaken = builder.anyAssignment();
    return builder.world.solution.map((value, entity) =>
      layer.entities.includes(entity) ? at(shaken, entity) : value,
    );
  }
}
