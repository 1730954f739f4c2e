import { all, any, apart, eq, everyPair, ge, gt, implies, le, lt, ne, total } from '../build.js';
import { type Args, named, type Terms } from '../form.js';

/** A threshold with room on both sides. */
const inside = ({ v, world }: Terms) => v > 1 && v < world.values - 1;
const spacing = ({ a = 0, b = 0 }: Args) => `spacing ${Math.min(a, b)} ${Math.max(a, b)}`;

/** Forms for values that stand in a line, such as days or seats. */
export const ORDER = named({
  by: { slots: 'av', logic: ({ a, v }) => le(a, v), fits: inside, threshold: true, topic: ({ a }) => `last ${a}` },
  from: {
    slots: 'av',
    logic: ({ a, v }) => ge(a, v),
    fits: ({ v, world }) => v > 2 && v < world.values,
    threshold: true,
    topic: ({ a }) => `first ${a}`,
  },
  atEnd: { slots: 'a', logic: ({ a, world }) => any([eq(a, 1), eq(a, world.values)]) },
  notAtEnd: { slots: 'a', logic: ({ a, world }) => all([ne(a, 1), ne(a, world.values)]) },

  before: { slots: 'ab', logic: ({ a, b }) => lt(a, b) },
  rightAfter: { slots: 'ab', logic: ({ a, b }) => eq(a, total([b, 1])), topic: spacing },
  exactlyAfter: { slots: 'abn', logic: ({ a, b, n }) => eq(a, total([b, n])), numbers: () => [2, 4], topic: spacing },
  atLeastAfter: { slots: 'abn', logic: ({ a, b, n }) => ge(a, total([b, n])), numbers: () => [2, 4], topic: spacing },
  within: { slots: 'abn', logic: ({ a, b, n }) => le(apart(a, b), n), numbers: () => [2, 3], topic: spacing },
  /** Exactly `n` values lie between the two. */
  gap: { slots: 'abn', logic: ({ a, b, n }) => eq(apart(a, b), n + 1), numbers: () => [1, 3], topic: spacing },
  adjacent: { slots: 'ab', logic: ({ a, b }) => eq(apart(a, b), 1), topic: spacing },
  notAdjacent: { slots: 'ab', logic: ({ a, b }) => gt(apart(a, b), 1), topic: spacing },
  /** `a` lies somewhere between the other two, whichever of them comes first. */
  between: { slots: 'abc', logic: ({ a, b, c }) => eq(lt(b, a), lt(a, c)) },
  beforeEither: { slots: 'abc', logic: ({ a, b, c }) => any([lt(a, b), lt(a, c)]) },
  ifBefore: { slots: 'abcd', logic: ({ a, b, c, d }) => implies(lt(a, b), lt(c, d)) },
  /** Both are at `v` or earlier, or both are later. */
  sameSide: { slots: 'abv', logic: ({ a, b, v }) => eq(le(a, v), le(b, v)), fits: inside, threshold: true },
  otherSide: { slots: 'abv', logic: ({ a, b, v }) => ne(le(a, v), le(b, v)), fits: inside, threshold: true },

  beforeAll: { slots: 'ag', logic: ({ a, g }) => all(g.map((member) => lt(a, member))) },
  afterAll: { slots: 'ag', logic: ({ a, g }) => all(g.map((member) => gt(a, member))) },
  allBeforeAll: { slots: 'gh', logic: ({ g, h }) => all(g.flatMap((first) => h.map((second) => lt(first, second)))) },
  allBy: {
    slots: 'gv',
    logic: ({ g, v }) => all(g.map((member) => le(member, v))),
    fits: ({ g, v, world }) => v >= g.length && v < world.values - 1,
    threshold: true,
    topic: ({ g }) => `last of group ${g}`,
  },
  allFrom: {
    slots: 'gv',
    logic: ({ g, v }) => all(g.map((member) => ge(member, v))),
    fits: ({ g, v, world }) => v > 2 && v + g.length - 1 <= world.values,
    threshold: true,
    topic: ({ g }) => `first of group ${g}`,
  },
  allWithin: {
    slots: 'gvw',
    logic: ({ g, v, w }) => all(g.flatMap((member) => [ge(member, v), le(member, w)])),
    fits: ({ g, v, w, world }) => v > 1 && w < world.values && w - v + 1 >= g.length,
    threshold: true,
    topic: ({ g }) => `last of group ${g}`,
  },
  /** Exactly `n` of the group are at `v` or earlier. */
  countBy: {
    slots: 'gvn',
    logic: ({ g, v, n }) => eq(total(g.map((member) => le(member, v))), n),
    numbers: ({ g }) => [1, g.length - 1],
    fits: inside,
    threshold: true,
    topic: ({ g }) => `count of group ${g}`,
  },
  adjacentToSome: { slots: 'ag', logic: ({ a, g }) => any(g.map((member) => eq(apart(a, member), 1))) },
  adjacentToNone: { slots: 'ag', logic: ({ a, g }) => all(g.map((member) => gt(apart(a, member), 1))) },
  noTwoAdjacent: {
    slots: 'g',
    logic: ({ g }) => everyPair(g, (a, b) => gt(apart(a, b), 1)),
    fits: ({ g }) => g.length > 2,
  },
  /** The group fills an unbroken run of values, in any order. */
  together: {
    slots: 'g',
    logic: ({ g }) => everyPair(g, (a, b) => lt(apart(a, b), g.length)),
    fits: ({ g }) => g.length > 2,
  },
});
