import type { Family } from './form.js';
import { BASIC } from './forms/basic.js';
import { ORDER } from './forms/order.js';

/** Each task gets a time of its own. */
export const schedule: Family = {
  name: 'schedule',
  distinct: true,
  valuesFor: (entities) => entities,
  pool: [
    [BASIC.at, 1],
    [BASIC.notAt, 3],
    [BASIC.oneOf, 2],
    [BASIC.eitherAt, 1],
    [BASIC.ifThen, 1],
    [BASIC.ifThenNot, 1],
    [BASIC.ifBoth, 1],
    [BASIC.noneAt, 2],
    [BASIC.someAt, 1],
    [ORDER.by, 3],
    [ORDER.from, 3],
    [ORDER.before, 6],
    [ORDER.rightAfter, 3],
    [ORDER.exactlyAfter, 2],
    [ORDER.atLeastAfter, 2],
    [ORDER.within, 2],
    [ORDER.adjacent, 1],
    [ORDER.notAdjacent, 2],
    [ORDER.between, 1],
    [ORDER.beforeEither, 1],
    [ORDER.ifBefore, 1],
    [ORDER.sameSide, 1],
    [ORDER.otherSide, 1],
    [ORDER.beforeAll, 3],
    [ORDER.afterAll, 3],
    [ORDER.allBeforeAll, 1],
    [ORDER.allBy, 2],
    [ORDER.allFrom, 2],
    [ORDER.allWithin, 1],
    [ORDER.countBy, 2],
    [ORDER.noTwoAdjacent, 1],
    [ORDER.together, 1],
  ],
  nearMisses: [
    [
      [ORDER.by, 'av'],
      [ORDER.from, 'av'],
    ],
    [
      [BASIC.ifThen, 'avbw'],
      [BASIC.ifThenNot, 'avbw'],
    ],
    [
      [ORDER.before, 'ba'],
      [ORDER.beforeEither, 'abc'],
    ],
    [
      [ORDER.ifBefore, 'abcd'],
      [ORDER.ifBefore, 'abdc'],
    ],
  ],
};
