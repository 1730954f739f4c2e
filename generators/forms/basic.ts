import { all, any, eq, implies, ne } from '../build.js';
import { named } from '../form.js';

/** Forms that make sense in every family. */
export const BASIC = named({
  at: { slots: 'av', logic: ({ a, v }) => eq(a, v), topic: ({ a }) => `options ${a}` },
  notAt: { slots: 'av', logic: ({ a, v }) => ne(a, v) },
  oneOf: {
    slots: 'avw',
    logic: ({ a, v, w }) => any([eq(a, v), eq(a, w)]),
    fits: ({ v, w }) => v < w,
    topic: ({ a }) => `options ${a}`,
  },
  eitherAt: { slots: 'avbw', logic: ({ a, v, b, w }) => any([eq(a, v), eq(b, w)]), fits: ({ v, w }) => v !== w },
  ifThen: {
    slots: 'avbw',
    logic: ({ a, v, b, w }) => implies(eq(a, v), eq(b, w)),
    fits: ({ v, w, world }) => !world.distinct || v !== w,
  },
  ifThenNot: {
    slots: 'avbw',
    logic: ({ a, v, b, w }) => implies(eq(a, v), ne(b, w)),
    fits: ({ v, w, world }) => !world.distinct || v !== w,
  },
  ifBoth: {
    slots: 'avbwcx',
    logic: ({ a, v, b, w, c, x }) => implies(all([eq(a, v), eq(b, w)]), eq(c, x)),
    fits: ({ v, w, x, world }) => !world.distinct || new Set([v, w, x]).size === 3,
  },
  noneAt: {
    slots: 'gv',
    logic: ({ g, v }) => all(g.map((member) => ne(member, v))),
    topic: ({ g, v }) => `count ${g} ${v}`,
  },
  someAt: {
    slots: 'gv',
    logic: ({ g, v }) => any(g.map((member) => eq(member, v))),
    topic: ({ g, v }) => `count ${g} ${v}`,
  },
});
