import { LIMITS } from '../src/core/limits.js';
import { at, range } from '../src/core/lists.js';
import type { Assignment, Expr } from '../src/core/logic/expr.js';

export const ENTITY_SLOTS = ['a', 'b', 'c', 'd'] as const;
export const GROUP_SLOTS = ['g', 'h'] as const;
export const VALUE_SLOTS = ['v', 'w', 'x'] as const;

export type Slot = (typeof ENTITY_SLOTS | typeof GROUP_SLOTS | typeof VALUE_SLOTS)[number] | 'n';

const among = (slots: readonly Slot[]) => (slot: Slot) => slots.includes(slot);
export const isEntitySlot = among(ENTITY_SLOTS);
export const isGroupSlot = among(GROUP_SLOTS);
export const isValueSlot = among(VALUE_SLOTS);

export const slotsOf = ({ slots }: Pick<Form, 'slots'>) => slots.split('') as Slot[];

export const isAboutGroup = ({ args }: DraftRule) => args.g !== undefined;

/** What fills a form's slots: entities and groups by index from 0, values by position from 1, and a number. */
export type Args = Partial<Record<Slot, number>>;

/** The facts of one puzzle, from which its rules are drawn. */
export interface World {
  entities: number;
  values: number;
  distinct: boolean;
  /** The members of each class of entities, such as the review steps. Classes may overlap. */
  groups: number[][];
  /** Each entity's size, from 1 to 9. Only capacity rules use it. */
  sizes: number[];
  solution: Assignment;
}

/** A form's slots, ready to be built into logic. */
export interface Terms
  extends Record<(typeof ENTITY_SLOTS)[number], Expr>,
    Record<(typeof GROUP_SLOTS)[number], Expr[]>,
    Record<(typeof VALUE_SLOTS)[number] | 'n', number> {
  world: World;
}

/** One way of writing a rule. Its sentences are in domains/, under the same name. */
export interface Form {
  name: string;
  /** The slots that it has, such as "abv". No entity fills two of them, alone or within a group. */
  slots: string;
  logic(terms: Terms): Expr;
  /** The least and the greatest `n`. */
  numbers?(terms: Terms): [number, number];
  /** Whether a person would write the rule with these terms. */
  fits?(terms: Terms): boolean;
  /** A puzzle has one rule on a topic, since a second deadline or limit would read as a conflict. */
  topic?(args: Args): string;
  /** Its value is a threshold, so another value would make a visibly stricter or looser rule. */
  threshold?: true;
}

/** A rule before it has words. */
export interface DraftRule {
  form: Form;
  args: Args;
  expr: Expr;
}

export interface Family {
  name: string;
  distinct: boolean;
  valuesFor(entities: number): number;
  /** Each form, with how often it is drawn. */
  pool: [form: Form, weight: number][];
  /** Pairs of rules that look as if they clash and can both hold. They share their slots. */
  nearMisses: [first: Filling, second: Filling][];
}

/** A form, and the shared slots that fill its own, in order. */
export type Filling = [form: Form, slots: string];

// Thousands of rules are drawn for each one that is kept, so they share their leaves.
const ENTITY_TERMS = range(0, LIMITS.entities - 1).map((index): Expr => ({ op: 'entity', index }));
const entityTerm = (index = 0): Expr => at(ENTITY_TERMS, index);

export const everyone = ({ entities }: World): Expr[] => ENTITY_TERMS.slice(0, entities);

export function termsOf({ a, b, c, d, g, h, v = 0, w = 0, x = 0, n = 0 }: Args, world: World): Terms {
  const group = (index?: number) =>
    index === undefined ? [] : at(world.groups, index).map((each) => entityTerm(each));
  return {
    a: entityTerm(a),
    b: entityTerm(b),
    c: entityTerm(c),
    d: entityTerm(d),
    g: group(g),
    h: group(h),
    v,
    w,
    x,
    n,
    world,
  };
}

export function draftRule(form: Form, args: Args, world: World): DraftRule {
  return { form, args, expr: form.logic(termsOf(args, world)) };
}

/** Gives each form the name that it has in the table. */
export function named<Name extends string>(table: Record<Name, Omit<Form, 'name'>>): Record<Name, Form> {
  const entries = Object.entries<Omit<Form, 'name'>>(table).map(([name, form]) => [name, { name, ...form }]);
  return Object.fromEntries(entries);
}
