import { type Focus, focusOn } from '../../../generators/draw.js';
import type { DraftRule, World } from '../../../generators/form.js';
import { at, range } from '../../core/lists.js';
import { entitiesOf } from '../../core/logic/expr.js';
import type { Builder } from './builder.js';
import { type Conflict, rulesOf } from './conflict.js';
import { windowOver } from './window.js';

/** Entities that are pinned down together. Layers keep the search for a large puzzle a sum, and not a product. */
export interface Layer {
  entities: number[];
  /** The entities of the layers before it, which have one value by now. */
  settled: number[];
  /** Its entities, and a few settled neighbours that tie it to the rest. */
  focus: Focus;
  hasConflict: boolean;
  /** On a long line, one rule that keeps it in its part. So the conflict's own window does not stand out. */
  window: DraftRule[];
}

/** Distinct values constrain each other unasked, so fewer of them make as hard a layer. */
const sizeFor = ({ distinct, entities }: World) => (distinct ? 9 : 11 + entities / 14);
const NEIGHBOURS = 4;

/** Entities that no witness moves come first, since any true rule will do for them. The conflict's come last. */
export function layersOf({ line, world }: Builder, conflict: Conflict): Layer[] {
  const named = rulesOf(conflict).flatMap(({ expr }) => entitiesOf(expr));
  const moves = (entity: number) => conflict.members.some(({ witness }) => witness[entity] !== world.solution[entity]);
  const steady = line.filter((entity) => !named.includes(entity) && !moves(entity));
  const count = Math.round((steady.length - 2) / sizeFor(world));
  const cut = (index: number) => Math.round((index * steady.length) / count);

  function layer(entities: number[], settled: number[], hasConflict: boolean): Layer {
    const middle = line.indexOf(at(entities, entities.length >> 1));
    const away = (entity: number) => Math.abs(line.indexOf(entity) - middle);
    const neighbours = settled.toSorted((a, b) => away(a) - away(b)).slice(0, NEIGHBOURS);
    const window = hasConflict ? undefined : windowOver(entities, world);
    return {
      entities,
      settled,
      hasConflict,
      window: window ? [window.rule] : [],
      focus: focusOn([...entities, ...neighbours], world),
    };
  }
  const earlier = count > 0 ? steady : [];
  return [
    ...range(0, count - 1).map((index) =>
      layer(steady.slice(cut(index), cut(index + 1)), steady.slice(0, cut(index)), false),
    ),
    layer(
      line.filter((entity) => !earlier.includes(entity)),
      earlier,
      true,
    ),
  ];
}
