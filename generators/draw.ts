import { at, range } from '../src/common/lists.js';
import type { Random } from '../src/common/random.js';
import type { Assignment } from '../src/logic/expr.js';
import {
  type Args,
  type DraftRule,
  draftRule,
  type Form,
  isEntitySlot,
  isGroupSlot,
  isValueSlot,
  slotsOf,
  termsOf,
  type World,
} from './form.js';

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
  const inside = (group: number) => at(world.groups, group).every((member) => entities.includes(member));
  return {
    entities,
    groups: range(0, world.groups.length - 1).filter(inside),
    values: world.distinct ? entities.map((entity) => at(world.solution, entity)) : range(1, world.values),
  };
}

/** Fills a form's slots at random. Gives nothing when the result is not a rule that a person would write. */
export function drawRule(form: Form, focus: Focus, world: World, random: Random): DraftRule | undefined {
  const args = drawSubjects(form, focus, world, random);
  if (!args) return undefined;
  let subject: number | undefined;
  for (const slot of slotsOf(form)) {
    if (isEntitySlot(slot)) subject = args[slot];
    if (!isValueSlot(slot)) continue;
    const pointed = subject !== undefined && focus.against && random.chance(0.5);
    args[slot] = pointed ? focus.against?.[subject ?? 0] : random.pick(focus.values);
  }
  if (form.numbers) args.n = random.int(...form.numbers(termsOf(args, world)));
  const rule = ruleIfFitting(form, args, world);
  return rule?.entities.every((entity) => focus.entities.includes(entity)) ? rule : undefined;
}

export function ruleIfFitting(form: Form, args: Args, world: World): DraftRule | undefined {
  const terms = termsOf(args, world);
  const [least, most] = form.numbers?.(terms) ?? [terms.n, terms.n];
  if (terms.n < least || terms.n > most || form.fits?.(terms) === false) return undefined;
  return draftRule(form, args, world);
}

function drawSubjects(form: Form, focus: Focus, world: World, random: Random): Args | undefined {
  const slots = slotsOf(form).filter((slot) => isEntitySlot(slot) || isGroupSlot(slot));
  const args: Args = {};
  const used: number[] = [];
  for (const slot of slots.length > 1 ? random.shuffle(slots) : slots) {
    const anchor = used.length === 0 ? focus.anchor : undefined;
    const membersOf = (choice: number) => (isGroupSlot(slot) ? at(world.groups, choice) : [choice]);
    const choices = (isGroupSlot(slot) ? focus.groups : focus.entities).filter((choice) =>
      anchor === undefined
        ? !membersOf(choice).some((each) => used.includes(each))
        : membersOf(choice).includes(anchor),
    );
    if (choices.length === 0) return undefined;
    const choice = random.pick(choices);
    args[slot] = choice;
    used.push(...membersOf(choice));
  }
  return args;
}
