import { all, any, countAt, eq, everyPair, ge, gt, implies, le, ne, not } from '../build.js';
import { type Args, named } from '../form.js';

const count = ({ g, v }: Args) => `count ${g} ${v}`;

/** Forms for values that several entities may share, such as servers or decisions. */
export const SHARING = named({
  same: { slots: 'ab', logic: ({ a, b }) => eq(a, b) },
  different: { slots: 'ab', logic: ({ a, b }) => ne(a, b) },
  exactlyOneAt: { slots: 'abv', logic: ({ a, b, v }) => ne(eq(a, v), eq(b, v)) },
  notBothAt: { slots: 'abv', logic: ({ a, b, v }) => not(all([eq(a, v), eq(b, v)])) },
  ifThenSame: { slots: 'avbc', logic: ({ a, v, b, c }) => implies(eq(a, v), eq(b, c)) },

  allSame: { slots: 'g', logic: ({ g }) => everyPair(g, eq), fits: ({ g }) => g.length > 2 },
  allDifferent: {
    slots: 'g',
    logic: ({ g }) => everyPair(g, ne),
    fits: ({ g, world }) => g.length > 2 && g.length <= world.values,
  },
  withSome: { slots: 'ag', logic: ({ a, g }) => any(g.map((member) => eq(a, member))) },
  withNone: { slots: 'ag', logic: ({ a, g }) => all(g.map((member) => ne(a, member))) },
  ifThenNone: {
    slots: 'avgw',
    logic: ({ a, v, g, w }) => implies(eq(a, v), all(g.map((member) => ne(member, w)))),
  },
  atMost: {
    slots: 'gvn',
    logic: ({ g, v, n }) => le(countAt(g, v), n),
    numbers: ({ g }) => [1, g.length - 1],
    topic: count,
  },
  atLeast: {
    slots: 'gvn',
    logic: ({ g, v, n }) => ge(countAt(g, v), n),
    numbers: ({ g }) => [2, g.length - 1],
    topic: count,
  },
  exactly: {
    slots: 'gvn',
    logic: ({ g, v, n }) => eq(countAt(g, v), n),
    numbers: ({ g }) => [1, g.length - 1],
    topic: count,
  },
  /** More of the group have `v` than have `w`. */
  moreAt: {
    slots: 'gvw',
    logic: ({ g, v, w }) => gt(countAt(g, v), countAt(g, w)),
    fits: ({ g, v, w }) => v !== w && g.length > 2,
  },
  /** More of `g` than of `h` have the value. */
  outnumber: { slots: 'ghv', logic: ({ g, h, v }) => gt(countAt(g, v), countAt(h, v)) },
});
