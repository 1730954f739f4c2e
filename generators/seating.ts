import type { Family } from './form.js';
import { BASIC } from './forms/basic.js';
import { ORDER } from './forms/order.js';

/** Each person gets a seat of their own in one row. */
export const seating: Family = {
  name: 'seating',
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
    [ORDER.by, 1],
    [ORDER.from, 1],
    [ORDER.atEnd, 1],
    [ORDER.notAtEnd, 1],
    [ORDER.before, 4],
    [ORDER.rightAfter, 3],
    [ORDER.within, 2],
    [ORDER.gap, 3],
    [ORDER.adjacent, 3],
    [ORDER.notAdjacent, 4],
    [ORDER.between, 2],
    [ORDER.ifBefore, 1],
    [ORDER.sameSide, 1],
    [ORDER.otherSide, 1],
    [ORDER.beforeAll, 2],
    [ORDER.afterAll, 2],
    [ORDER.allBy, 1],
    [ORDER.allFrom, 1],
    [ORDER.allWithin, 1],
    [ORDER.countBy, 2],
    [ORDER.adjacentToSome, 2],
    [ORDER.adjacentToNone, 3],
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
      [BASIC.oneOf, 'avw'],
      [BASIC.notAt, 'av'],
    ],
    [
      [ORDER.ifBefore, 'abcd'],
      [ORDER.ifBefore, 'abdc'],
    ],
  ],
};
