import { drawRule, type Focus, ruleIfFitting } from '../generators/draw.js';
import { type Args, type DraftRule, type Family, type Slot, slotsOf, type World } from '../generators/form.js';
import { at } from '../src/core/lists.js';
import { holds } from '../src/core/logic/evaluate.js';
import type { Random } from '../src/core/random.js';

/** Two true rules that look as if they clash, such as "if A then B" and "if A then not B" where A is false. */
export function drawNearMiss(family: Family, focus: Focus, world: World, random: Random): DraftRule[] | undefined {
  const fillings = random.pick(family.nearMisses);
  const shared = [...new Set(fillings.flatMap(([, slots]) => [...slots]))].join('');
  // A rule with all the shared slots serves to draw them, different entities for different slots.
  const drawn = drawRule({ name: 'shared', slots: shared, logic: ({ a }) => a }, focus, world, random);
  const rules = fillings.flatMap(([form, slots]) => {
    const args: Args = Object.fromEntries(
      slotsOf(form).map((slot, index) => [slot, drawn?.args[at(slots, index) as Slot]]),
    );
    return (drawn && ruleIfFitting(form, args, world)) ?? [];
  });
  return rules.length === 2 && rules.every(({ expr }) => holds(expr, world.solution)) ? rules : undefined;
}
