import { at, range } from '../lists.js';
import { assigning, holds, tableOf } from '../logic/evaluate.js';
import type { Expr, Shape } from '../logic/expr.js';
import { printLogic } from '../logic/print.js';
import { type Candidates, type Mask, maskOf, word } from './candidates.js';
import { type Normal, normalise, type Term } from './normal.js';

export interface Constraint {
  entities: number[];
  /** False only if it cannot hold, and exact once its entities are settled. */
  possible(candidates: Candidates): boolean;
  /** Removes values that it rules out. False if it cannot hold. */
  prune(candidates: Candidates): boolean;
}

export function constraintsOf(rule: Expr, shape: Shape): Constraint[] {
  const conjuncts = (normal: Normal): Normal[] => (normal.kind === 'all' ? normal.parts.flatMap(conjuncts) : [normal]);
  return conjuncts(normalise(rule, shape.values)).map((normal) => compile(normal, shape));
}

function compile(normal: Normal, shape: Shape): Constraint {
  if (normal.kind === 'sum') return sum(normal.terms, normal.low, normal.high);
  if ('parts' in normal) {
    const parts = normal.parts.map((part) => compile(part, shape));
    const entities = [...new Set(parts.flatMap((part) => part.entities))];
    return { entities, ...(normal.kind === 'all' ? all(parts) : any(parts)) };
  }
  const { expr, entities } = normal;
  const [a, b] = entities;
  if (normal.kind === 'other' || a === undefined) return evaluated(expr, entities, shape);
  return b === undefined ? single(expr, a, shape) : pair(expr, a, b, shape);
}

function single(expr: Expr, entity: number, { values }: Shape): Constraint {
  const allowed = maskOf(values, (value) => holds(expr, assigning([entity], [value])));
  return {
    entities: [entity],
    possible: (candidates) => candidates.meets(entity, allowed),
    prune: (candidates) => candidates.keep(entity, allowed),
  };
}

function pair(expr: Expr, a: number, b: number, shape: Shape): Constraint {
  const [forward, backward] = supportsOf(expr, a, b, shape);
  const supported = maskOf(shape.values, () => false);
  function revise(candidates: Candidates, from: number, to: number, supports: Mask[]): boolean {
    for (let index = 0; index < supported.length; index++) supported[index] = 0;
    for (let value = candidates.next(from); value > 0; value = candidates.next(from, value)) {
      const mask = supports[value - 1] as Mask;
      for (let index = 0; index < mask.length; index++) supported[index] = word(supported, index) | word(mask, index);
      if (candidates.within(to, supported)) return true;
    }
    return candidates.keep(to, supported);
  }
  return {
    entities: [a, b],
    possible(candidates) {
      for (let value = candidates.next(a); value > 0; value = candidates.next(a, value)) {
        if (candidates.meets(b, forward[value - 1] as Mask)) return true;
      }
      return false;
    },
    prune: (candidates) => revise(candidates, a, b, forward) && revise(candidates, b, a, backward),
  };
}

const MOST_TABLES = 2000;
const tables = new Map<string, [Mask[], Mask[]]>();

/** For each value of either entity, the values left to the other. Rules of one form share the table. */
function supportsOf(expr: Expr, a: number, b: number, { values, distinct }: Shape): [Mask[], Mask[]] {
  const key = `${values} ${distinct} ${printLogic(expr, (entity) => (entity === a ? 'a' : 'b'))}`;
  const known = tables.get(key);
  if (known) return known;
  const allows = tableOf(expr, a, b, values);
  const fits = (v: number, w: number) => !(distinct && v === w) && allows(v, w);
  const table: [Mask[], Mask[]] = [
    range(1, values).map((v) => maskOf(values, (w) => fits(v, w))),
    range(1, values).map((w) => maskOf(values, (v) => fits(v, w))),
  ];
  if (tables.size >= MOST_TABLES) tables.clear();
  tables.set(key, table);
  return table;
}

function all(parts: Constraint[]): Omit<Constraint, 'entities'> {
  return {
    possible: (candidates) => parts.every((part) => part.possible(candidates)),
    prune: (candidates) => parts.every((part) => part.prune(candidates)),
  };
}

function any(parts: Constraint[]): Omit<Constraint, 'entities'> {
  return {
    possible: (candidates) => parts.some((part) => part.possible(candidates)),
    prune(candidates) {
      let only: Constraint | undefined;
      for (const part of parts) {
        if (!part.possible(candidates)) continue;
        if (only) return true;
        only = part;
      }
      return only?.prune(candidates) ?? false;
    },
  };
}

function sum(terms: Term[], low: number, high: number): Constraint {
  const addends = terms.map(({ entity, weights }) => {
    const options = [...new Set(weights)].map((weight) => ({
      weight,
      mask: maskOf(weights.length, (value) => at(weights, value - 1) === weight),
    }));
    return { entity, options, least: 0, most: 0 };
  });
  let least = 0;
  let most = 0;
  function possible(candidates: Candidates): boolean {
    least = 0;
    most = 0;
    for (const addend of addends) {
      addend.least = Infinity;
      addend.most = -Infinity;
      for (const { weight, mask } of addend.options) {
        if (!candidates.meets(addend.entity, mask)) continue;
        addend.least = Math.min(addend.least, weight);
        addend.most = Math.max(addend.most, weight);
      }
      least += addend.least;
      most += addend.most;
    }
    return least <= high && most >= low;
  }
  function prune(candidates: Candidates): boolean {
    if (!possible(candidates)) return false;
    for (const addend of addends) {
      for (const { weight, mask } of addend.options) {
        const fits = least - addend.least + weight <= high && most - addend.most + weight >= low;
        if (!fits && !candidates.keep(addend.entity, mask, true)) return false;
      }
    }
    return true;
  }
  return { entities: terms.map(({ entity }) => entity), possible, prune };
}

/** Waits until at most one of its entities is open, then tries that one's values. */
function evaluated(expr: Expr, entities: number[], { values }: Shape): Constraint {
  function check(candidates: Candidates, apply: (entity: number, allowed: Mask) => boolean): boolean {
    const settled = entities.map((entity) => candidates.settled(entity));
    const [open, another] = entities.filter((_, index) => settled[index] === 0);
    if (another !== undefined) return true;
    const assignment = assigning(entities, settled);
    if (open === undefined) return holds(expr, assignment);
    return apply(
      open,
      maskOf(values, (value) => holds(expr, assignment.with(open, value))),
    );
  }
  return {
    entities,
    possible: (candidates) => check(candidates, (entity, allowed) => candidates.meets(entity, allowed)),
    prune: (candidates) => check(candidates, (entity, allowed) => candidates.keep(entity, allowed)),
  };
}
