import { focusOn } from '../../generators/draw.js';
import type { DraftRule } from '../../generators/form.js';
import { stretchOf } from '../../generators/world.js';
import { isHarmless } from './base.js';
import type { Conflict } from './conflict.js';
import type { Workshop } from './workshop.js';

/** Most padding is about neighbours, like the base. Some is about everyone, as a capacity is. */
const REACH = 14;
const SHARE_ABOUT_EVERYONE = 0.1;
const FORMS = 100;

/** One more true rule that changes neither the solution nor the conflict. */
export function drawPadding(shop: Workshop, conflict: Conflict, others: DraftRule[]): DraftRule | undefined {
  const { line, random, world } = shop;
  const entities = random.chance(SHARE_ABOUT_EVERYONE) ? line : stretchOf(line, random.int(0, line.length - 1), REACH);
  return shop.draw(focusOn(entities, world), FORMS, (rule) => isHarmless(shop, conflict, rule, others));
}
