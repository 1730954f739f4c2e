import { focusOn } from '../../../generators/draw.js';
import type { Family } from '../../../generators/form.js';
import { stretchOf, worldOf } from '../../../generators/world.js';
import { InputError } from '../../core/errors.js';
import type { Random } from '../../core/random.js';
import { completeBase, sizeOf } from './base.js';
import { Builder } from './builder.js';
import { buildConflict } from './conflict.js';
import { layersOf } from './layers.js';
import { ANY_SEARCH } from './levels.js';
import { type Padded, pad } from './pad.js';
import type { Sizes } from './sizes.js';
import { windowOver } from './window.js';

export interface PairGoal extends Sizes {
  family: Family;
  indirection: boolean;
  blatant: boolean;
}

/** The logic of a trap and its twin, before their rules have an order or words. */
export interface DraftPair extends Padded {
  builder: Builder;
}

const ATTEMPTS = 400;
/** Each part aims above the level's search, because the rules that come after it take some away. */
const MARGIN = 1.5;
/** A smaller conflict is quick to build without a window. */
const WINDOW_DEPTH = 15;

type Unmet = '--depth' | '--rules' | '--level';

export function buildPair(goal: PairGoal, random: Random): DraftPair {
  const failures: Record<Unmet, number> = { '--depth': 0, '--rules': 0, '--level': 0 };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const result = tryPair(goal, random);
    if (typeof result !== 'string') return result;
    failures[result]++;
  }
  // The last stage that was reached is the one in the way.
  const unmet = (['--level', '--rules', '--depth'] as const).find((setting) => failures[setting] > 0);
  const size = `${goal.entities} entities, at most ${goal.rules.at(-1)} rules and a conflict of ${goal.depth}`;
  throw new InputError(`gave up on a ${goal.family.name} puzzle with ${size}: ${unmet} could not be met. Loosen it.`);
}

function tryPair(goal: PairGoal, random: Random): DraftPair | Unmet {
  const { family, entities, depth, nodes } = goal;
  const builder = new Builder(family, worldOf(family, entities, random), random);
  const reach = Math.max(9, Math.round(depth * (family.distinct ? 0.45 : 0.75)) + 4);
  const focus = focusOn(stretchOf(builder.line, random.int(0, entities - 1), reach), builder.world);
  const window = depth >= WINDOW_DEPTH ? windowOver(focus.entities, builder.world) : undefined;
  const conflict = buildConflict(builder, focus, { ...goal, nodes: MARGIN * nodes.trap, window });
  if (!conflict) return '--depth';

  // A deep conflict is costly, so it gets several bases, each aiming higher than the last.
  const layers = layersOf(builder, conflict);
  let unmet: Unmet = '--rules';
  for (const aim of nodes === ANY_SEARCH ? [MARGIN] : [MARGIN, 1.5 * MARGIN, 2 * MARGIN]) {
    const base = completeBase(builder, conflict, layers, { trap: aim * nodes.trap, twin: aim * nodes.twin });
    if (!base) break;
    const counts = goal.rules.filter((count) => count >= sizeOf(base));
    if (counts.length === 0) break;
    const padded = pad(builder, base, counts, nodes);
    if (padded) return { builder, ...padded };
    if (nodes !== ANY_SEARCH) unmet = '--level';
  }
  return unmet;
}
