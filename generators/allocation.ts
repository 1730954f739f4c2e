import type { Family } from './form.js';
import { BASIC } from './forms/basic.js';
import { CAPACITY } from './forms/capacity.js';
import { SHARING } from './forms/sharing.js';

/** Each thing, which has a size, goes to one of a few places with limited room. */
export const allocation: Family = {
  name: 'allocation',
  distinct: false,
  valuesFor: (entities) => Math.min(6, 4 + Math.floor(entities / 30)),
  pool: [
    [BASIC.at, 1],
    [BASIC.notAt, 3],
    [BASIC.oneOf, 3],
    [BASIC.eitherAt, 1],
    [BASIC.ifThen, 2],
    [BASIC.ifThenNot, 1],
    [BASIC.ifBoth, 1],
    [BASIC.noneAt, 3],
    [BASIC.someAt, 1],
    [SHARING.same, 3],
    [SHARING.different, 4],
    [SHARING.exactlyOneAt, 2],
    [SHARING.notBothAt, 1],
    [SHARING.ifThenSame, 1],
    [SHARING.allSame, 1],
    [SHARING.allDifferent, 2],
    [SHARING.withSome, 2],
    [SHARING.withNone, 3],
    [SHARING.atMost, 2],
    [SHARING.atLeast, 1],
    [SHARING.exactly, 2],
    [SHARING.moreAt, 1],
    [SHARING.outnumber, 1],
    [CAPACITY.capacity, 7],
    [CAPACITY.groupCapacity, 2],
    [CAPACITY.headcount, 1],
  ],
  nearMisses: [
    [
      [BASIC.ifThen, 'avbw'],
      [BASIC.ifThenNot, 'avbw'],
    ],
    [
      [SHARING.same, 'ab'],
      [SHARING.notBothAt, 'abv'],
    ],
    [
      [BASIC.oneOf, 'avw'],
      [BASIC.notAt, 'av'],
    ],
    [
      [SHARING.different, 'bc'],
      [SHARING.ifThenSame, 'avbc'],
    ],
  ],
};
