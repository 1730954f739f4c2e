import { focusOn } from '../../generators/draw.js';
import type { DraftRule } from '../../generators/form.js';
import { at, range } from '../common/lists.js';
import { holds } from '../logic/evaluate.js';
import { type Conflict, rulesOf } from './conflict.js';
import type { Workshop } from './workshop.js';

/** Entities that are pinned down together. Layers keep the search for a large puzzle a sum, and not a product. */
const LAYER = 9;
/** Entities of earlier layers that a layer's rules may also name. */
const NEIGHBOURS = 4;
const TRIES = { forms: 60, misses: 10, rulesPerEntity: 8 };

/**
 * The rules that, with the conflict's, leave one solution. All of them hold in every witness, so they bring no
 * second conflict. Entities that no witness moves are pinned first, since any true rule will do for them.
 */
export function completeBase(shop: Workshop, conflict: Conflict): DraftRule[] | undefined {
  const { solution } = shop.world;
  const involved = (entity: number) =>
    rulesOf(conflict).some(({ entities }) => entities.includes(entity)) ||
    conflict.members.some(({ witness }) => witness[entity] !== solution[entity]);
  const steady = shop.line.filter((entity) => !involved(entity));
  const layers = Math.round((steady.length - 2) / LAYER);
  const cut = (index: number) => Math.round((index * steady.length) / layers);

  const settled: number[] = [];
  const rules: DraftRule[] = [];
  for (const index of range(0, Math.max(0, layers))) {
    const last = index >= layers;
    const layer = last ? shop.line.filter((each) => !settled.includes(each)) : steady.slice(cut(index), cut(index + 1));
    const given = last ? conflict.members.map(({ rule }) => rule) : [];
    const added = pin(shop, conflict, { layer, settled, given, earlier: rules });
    if (!added) return undefined;
    rules.push(...added);
    settled.push(...layer);
  }
  return rules;
}

interface Stage {
  layer: number[];
  settled: number[];
  /** Rules that already bear on the layer. */
  given: DraftRule[];
  earlier: DraftRule[];
}

/** Adds rules against rival solutions until the layer has none, then drops those that it can do without. */
function pin(shop: Workshop, conflict: Conflict, { layer, settled, given, earlier }: Stage): DraftRule[] | undefined {
  const { world, random } = shop;
  const focus = focusOn([...layer, ...nearest(shop, settled, layer)], world);
  const rivalUnder = (rules: DraftRule[], near = world.solution) =>
    shop.solve([...given, ...rules], { entities: layer, fixed: settled, near, except: world.solution });

  let added: DraftRule[] = [];
  for (let misses = 0; ; ) {
    // Rivals from all over call for strong rules. Those next to the solution would be picked off one rule at a time.
    const near = shop.anyAssignment().map((value, each) => (layer.includes(each) ? value : at(world.solution, each)));
    const rival = rivalUnder(added, near);
    if (rival.kind === 'none') break;
    if (rival.kind !== 'solved' || misses > TRIES.misses || added.length > TRIES.rulesPerEntity * layer.length) {
      return undefined;
    }
    const against = rival.assignment;
    const anchor = random.pick(layer.filter((entity) => against[entity] !== world.solution[entity]));
    const rule = shop.draw(
      { ...focus, anchor, against },
      TRIES.forms,
      (candidate) => !holds(candidate.expr, against) && isHarmless(shop, conflict, candidate, [...earlier, ...added]),
    );
    if (rule) added.push(rule);
    else misses++;
  }
  for (const rule of random.shuffle(added)) {
    const others = added.filter((other) => other !== rule);
    if (rivalUnder(others).kind === 'none') added = others;
  }
  return added;
}

function nearest({ line }: Workshop, entities: number[], layer: number[]): number[] {
  const middle = line.indexOf(at(layer, layer.length >> 1));
  const distance = (entity: number) => Math.abs(line.indexOf(entity) - middle);
  return entities.toSorted((a, b) => distance(a) - distance(b)).slice(0, NEIGHBOURS);
}

/** Whether a true rule can join a trap and its twin, leaving the conflict the only one. */
export function isHarmless(shop: Workshop, conflict: Conflict, rule: DraftRule, others: DraftRule[]): boolean {
  return (
    conflict.members.every(({ witness }) => holds(rule.expr, witness)) &&
    shop.isFresh(rule, [...rulesOf(conflict), conflict.harmless, ...others])
  );
}
