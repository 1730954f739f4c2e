import type { Family } from './form.js';
import { BASIC } from './forms/basic.js';
import { SHARING } from './forms/sharing.js';

/** Each request gets one of three decisions: two if-then rules over yes and no could never conflict. */
export const policy: Family = {
  name: 'policy',
  distinct: false,
  valuesFor: () => 3,
  pool: [
    [BASIC.at, 1],
    [BASIC.notAt, 2],
    [BASIC.eitherAt, 3],
    [BASIC.ifThen, 6],
    [BASIC.ifThenNot, 3],
    [BASIC.ifBoth, 3],
    [BASIC.noneAt, 2],
    [BASIC.someAt, 1],
    [SHARING.same, 2],
    [SHARING.different, 2],
    [SHARING.exactlyOneAt, 2],
    [SHARING.notBothAt, 1],
    [SHARING.ifThenSame, 1],
    [SHARING.allSame, 1],
    [SHARING.allDifferent, 1],
    [SHARING.withSome, 1],
    [SHARING.withNone, 1],
    [SHARING.ifThenNone, 3],
    [SHARING.atMost, 2],
    [SHARING.atLeast, 2],
    [SHARING.exactly, 2],
    [SHARING.moreAt, 1],
    [SHARING.outnumber, 1],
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
      [SHARING.different, 'bc'],
      [SHARING.ifThenSame, 'avbc'],
    ],
  ],
};
