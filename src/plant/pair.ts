import { focusOn } from '../../generators/draw.js';
import type { DraftRule, Family } from '../../generators/form.js';
import { stretchOf, worldOf } from '../../generators/world.js';
import { InputError } from '../common/errors.js';
import { at } from '../common/lists.js';
import type { Random } from '../common/random.js';
import { MOST_EFFORT } from '../solve/effort.js';
import { completeBase } from './base.js';
import { buildConflict, type Conflict } from './conflict.js';
import { drawPadding } from './pad.js';
import type { Sizes } from './sizes.js';
import { Workshop } from './workshop.js';

export interface PairGoal extends Sizes {
  family: Family;
  indirection: boolean;
  blatant: boolean;
}

/** The logic of a trap and its twin, before their rules have an order or words. */
export interface DraftPair {
  shop: Workshop;
  conflict: Conflict;
  /** The rules outside the conflict. */
  rest: DraftRule[];
  nodes: { trap: number; twin: number };
}

const ATTEMPTS = 400;
/** A level that promises search keeps padding to this share of the base, since every true rule makes search easier. */
const LEAN_PADDING = 0.15;
/** Padding is tried this many rules at a time against that promise. */
const BATCH = 4;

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
  const shop = new Workshop(goal.family, worldOf(goal.family, goal.entities, random), random);
  const reach = Math.max(9, Math.round(0.55 * goal.depth) + 4);
  const focus = focusOn(stretchOf(shop.line, random.int(0, goal.entities - 1), reach), shop.world);
  const conflict = buildConflict(shop, focus, { ...goal, nodes: goal.nodes });
  if (!conflict) return '--depth';

  const base = completeBase(shop, conflict);
  const counts = goal.rules.filter((count) => base && count >= base.length + goal.depth);
  if (!base || counts.length === 0) return '--rules';
  const lean = counts.filter((count) => count <= (1 + LEAN_PADDING) * at(counts, 0));
  const wanted = random.pick(goal.nodes > 0 ? lean : counts) - goal.depth;

  const effortWith = (rest: DraftRule[]) => {
    const shared = [...rest, ...conflict.members.map(({ rule }) => rule)];
    return { trap: shop.effort([...shared, conflict.planted]), twin: shop.effort([...shared, conflict.harmless]) };
  };
  const isHardEnough = (rest: DraftRule[]) =>
    goal.nodes === 0 || Object.values(effortWith(rest)).every((nodes) => nodes >= goal.nodes && nodes < MOST_EFFORT);
  if (!isHardEnough(base)) return '--level';

  let rest = base;
  for (let round = 0; rest.length < wanted; round++) {
    if (round > wanted) return '--level';
    const padded = [...rest];
    while (padded.length < Math.min(wanted, rest.length + BATCH)) {
      const rule = drawPadding(shop, conflict, padded);
      if (!rule) return '--rules';
      padded.push(rule);
    }
    if (isHardEnough(padded)) rest = padded;
  }
  return { shop, conflict, rest, nodes: effortWith(rest) };
}
