import { cached } from '../src/core/cache.js';
import { at, range } from '../src/core/lists.js';
import type { Assignment } from '../src/core/logic/expr.js';
import type { Random } from '../src/core/random.js';
import {
  type Args,
  type DraftRule,
  draftRule,
  type Form,
  isEntitySlot,
  isGroupSlot,
  isValueSlot,
  type Slot,
  slotsOf,
  termsOf,
  type World,
} from './form.js';
import { LARGEST_GROUP } from './world.js';

/** The part of a world that a rule may speak of. */
export interface Focus {
  entities: readonly number[];
  groups: readonly number[];
  values: readonly number[];
  /** An entity that the rule should be about. */
  anchor?: number;
  /** An assignment that the rule should rule out. Naming its values makes that likelier. */
  against?: Assignment;
}

export function focusOn(entities: readonly number[], world: World): Focus {
  // The large groups of windows would make any other rule about them unwieldy.
  const inside = (members: number[]) =>
    members.length <= LARGEST_GROUP && members.every((member) => entities.includes(member));
  return {
    entities,
    groups: range(0, world.groups.length - 1).filter((group) => inside(at(world.groups, group))),
    values: world.distinct ? entities.map((entity) => at(world.solution, entity)) : range(1, world.values),
  };
}

/** Fills a form's slots at random. Gives nothing when the result is not a rule that a person would write. */
export function drawRule(form: Form, focus: Focus, world: World, random: Random): DraftRule | undefined {
  const { subjects, values } = planOf(form.slots);
  // A rule that names nobody, such as a capacity, is about everyone.
  if (subjects.length === 0 && focus.entities.length < world.entities) return undefined;
  const args: Args = {};
  if (!fillSubjects(args, subjects, focus, world, random)) return undefined;
  for (const { slot, subject } of values) {
    const entity = subject && args[subject];
    const pointed = entity !== undefined && focus.against && random.chance(0.5);
    args[slot] = pointed ? focus.against?.[entity] : random.pick(focus.values);
  }
  const terms = termsOf(args, world);
  if (form.numbers) {
    const [least, most] = form.numbers(terms);
    if (least > most) return undefined;
    terms.n = random.int(least, most);
    args.n = terms.n;
  }
  return form.fits?.(terms) === false ? undefined : { form, args, expr: form.logic(terms) };
}

export function ruleIfFitting(form: Form, args: Args, world: World): DraftRule | undefined {
  const terms = termsOf(args, world);
  const [least, most] = form.numbers?.(terms) ?? [terms.n, terms.n];
  if (terms.n < least || terms.n > most || form.fits?.(terms) === false) return undefined;
  return draftRule(form, args, world);
}

interface Plan {
  /** The slots for entities and groups. */
  subjects: Slot[];
  /** Each slot for a value, with the entity slot before it. */
  values: { slot: Slot; subject?: Slot }[];
}

const planOf = cached((letters): Plan => {
  const slots = slotsOf({ slots: letters });
  return {
    subjects: slots.filter((slot) => isEntitySlot(slot) || isGroupSlot(slot)),
    values: slots.flatMap((slot, index) =>
      isValueSlot(slot) ? { slot, subject: slots.slice(0, index).findLast(isEntitySlot) } : [],
    ),
  };
});

const PICKS = 6;

/** The anchor takes a slot at random. The others are picked until they share no entity with those before. */
function fillSubjects(
  args: Args,
  slots: Slot[],
  { anchor, entities, groups }: Focus,
  world: World,
  random: Random,
): boolean {
  const used: number[] = [];
  const first = random.int(0, slots.length - 1);
  for (let turn = 0; turn < slots.length; turn++) {
    const slot = at(slots, (first + turn) % slots.length);
    const isGroup = isGroupSlot(slot);
    if (isGroup && groups.length === 0) return false;
    const wanted = turn === 0 ? anchor : undefined;
    for (let pick = 0; args[slot] === undefined; pick++) {
      if (pick === PICKS) return false;
      const choice = isGroup ? random.pick(groups) : (wanted ?? random.pick(entities));
      const members = isGroup ? at(world.groups, choice) : [choice];
      if (wanted === undefined ? members.some((each) => used.includes(each)) : !members.includes(wanted)) continue;
      args[slot] = choice;
      used.push(...members);
    }
  }
  return true;
}
