import { ruleIfFitting } from '../generators/draw.js';
import {
  type Args,
  type DraftRule,
  isEntitySlot,
  isGroupSlot,
  isValueSlot,
  type Slot,
  slotsOf,
  type World,
} from '../generators/form.js';
import { holds } from '../src/core/logic/evaluate.js';

/**
 * The harmless rules that could stand in a planted rule's place. Each has its form, its number and its very entities,
 * with two roles swapped or one value changed. So every count of forms, of mentions or of rules that share a pair of
 * entities is the same in a trap and in its twin.
 */
export function twinsOf({ form, args }: DraftRule, values: readonly number[], world: World): DraftRule[] {
  const slots = slotsOf(form);
  const swaps = (kind: Slot[]): Args[] =>
    kind.flatMap((first, index) =>
      kind.slice(index + 1).map((second) => ({ ...args, [first]: args[second], [second]: args[first] })),
    );
  const valueSlots = form.threshold ? [] : slots.filter(isValueSlot);
  const variants = [
    ...swaps(slots.filter(isEntitySlot)),
    ...swaps(slots.filter(isGroupSlot)),
    ...swaps(valueSlots),
    ...valueSlots.flatMap((slot) => values.map((value) => ({ ...args, [slot]: value }))),
  ];
  return variants
    .flatMap((variant) => ruleIfFitting(form, variant, world) ?? [])
    .filter((rule) => holds(rule.expr, world.solution));
}
