import { at, sum } from '../../src/core/lists.js';
import { evaluate } from '../../src/core/logic/evaluate.js';
import { type Expr, entitiesOf } from '../../src/core/logic/expr.js';
import { countAt, eq, le, times, total } from '../build.js';
import { type Args, everyone, named, type World } from '../form.js';

const sizeOf = (entity: Expr, world: World) => at(world.sizes, at(entitiesOf(entity), 0));

const load = (entities: Expr[], value: number, world: World) =>
  total(entities.map((entity) => times(sizeOf(entity, world), eq(entity, value))));

/** Limits near the real load, which leave room for something and not for everything. */
function limitsFor(entities: Expr[], value: number, world: World): [number, number] {
  const sizes = entities.map((entity) => sizeOf(entity, world));
  const used = evaluate(load(entities, value, world), world.solution);
  return [Math.max(used - 3, Math.min(...sizes)), Math.min(used + 3, sum(sizes) - 1)];
}

const limit = ({ v }: Args) => `limit ${v}`;

/** Limits on what one value can take. `n` is in the units of the sizes, except for `headcount`. */
export const CAPACITY = named({
  capacity: {
    slots: 'vn',
    logic: ({ v, n, world }) => le(load(everyone(world), v, world), n),
    numbers: ({ v, world }) => limitsFor(everyone(world), v, world),
    topic: limit,
  },
  groupCapacity: {
    slots: 'gvn',
    logic: ({ g, v, n, world }) => le(load(g, v, world), n),
    numbers: ({ g, v, world }) => limitsFor(g, v, world),
    topic: limit,
  },
  headcount: {
    slots: 'vn',
    logic: ({ v, n, world }) => le(countAt(everyone(world), v), n),
    numbers: ({ v, world }) => {
      const used = world.solution.filter((value) => value === v).length;
      return [Math.max(1, used - 1), Math.min(used + 1, world.entities - 2)];
    },
    topic: limit,
  },
});
