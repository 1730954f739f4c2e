import { drawNearMiss } from '../../../controls/near-misses.js';
import { focusOn } from '../../../generators/draw.js';
import type { DraftRule } from '../../../generators/form.js';
import { stretchOf } from '../../../generators/world.js';
import { measured } from './pad.js';
import type { DraftPair } from './pair.js';

const DRAWS = 2000;
const REACH = 9;

/**
 * Swaps the last two rules of padding for a near miss. Only the twin is of use afterwards, as the new rules need not
 * hold in the witnesses. A pair with no padding to spare is left as it is.
 */
export function withNearMiss(pair: DraftPair): { pair: DraftPair; nearMiss: DraftRule[] } {
  const { builder, conflict } = pair;
  const { family, line, random, world } = builder;
  const shared = [conflict.harmless, ...conflict.members.map(({ rule }) => rule)];
  const kept = pair.rest.slice(0, -2);
  const isUnique = builder.solve([...shared, ...kept], { entities: line, except: world.solution }).kind === 'none';
  for (let draw = 0; isUnique && draw < DRAWS; draw++) {
    const focus = focusOn(stretchOf(line, random.int(0, line.length - 1), REACH), world);
    const nearMiss = drawNearMiss(family, focus, world, random);
    if (!nearMiss?.every((rule) => builder.isFresh(rule, [...shared, ...kept]))) continue;
    return { pair: { builder, ...measured(builder, { conflict, rest: [...kept, ...nearMiss] }) }, nearMiss };
  }
  return { pair, nearMiss: [] };
}
