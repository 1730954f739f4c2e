import { expect, test } from 'vitest';
import { expandLogic } from '../../../src/core/logic/expand.js';
import { parseLogic } from '../../../src/core/logic/parse.js';
import { printLogic } from '../../../src/core/logic/print.js';

const NAMES = {
  entities: { a1: 'Ana Mon', a2: 'Ana Tue', b1: 'Dr. Bo Mon', b2: 'Dr. Bo Tue' },
  values: ['off', 'early', 'late shift'],
  grid: {
    rows: ['Ana', 'Dr. Bo'],
    columns: ['Mon', 'Tue'],
    cells: [
      ['a1', 'a2'],
      ['b1', 'b2'],
    ],
  },
  groups: { seniors: ['Dr. Bo'], working: ['early', 'late shift'] },
  numbers: {
    cap: 10,
    busy: false,
    away: '"Tue"',
    loop: 'loop + 1',
    hours: { off: 0, early: 6, 'late shift': 8 },
    most: { Ana: 'cap - 9' },
  },
};
const IDS = Object.keys(NAMES.entities);
const plain = (logic) => printLogic(expandLogic(logic, NAMES), (entity) => IDS[entity]);

test.each([
  ['Ana[Mon] == late_shift', 'a1 == 3'],
  ["Tue['Dr. Bo'] != off", 'b2 != 1'],
  [
    'all(d in columns, count(p in rows, p[d] == early) == 1)',
    '(a1 == 2) + (b1 == 2) == 1 && (a2 == 2) + (b2 == 2) == 1',
  ],
  ['any(p in seniors, d in columns, p[d] in working)', 'b1 == 2 || b1 == 3 || b2 == 2 || b2 == 3'],
  ['all(p in rows, implies(!(p in seniors), p[away] == off))', 'a2 == 1'],
  ['all(d in columns, implies(Ana[d] == late_shift, Ana[d + 1] == off))', 'implies(a1 == 3, a2 == 1)'],
  ['all(d in columns, count(p in rows, p[d + 1] == off) == 1)', '(a2 == 1) + (b2 == 1) == 1'],
  ['all(d in columns, Ana[d] == off || (d < Tue && Ana[d + 1] == off))', '(a1 == 1 || a2 == 1) && a2 == 1'],
  ['sum(d in columns, hours[Ana[d]]) <= cap', '6 * (a1 == 2) + 8 * (a1 == 3) + 6 * (a2 == 2) + 8 * (a2 == 3) <= 10'],
  ['12 * count(d in columns, Ana[d] != off) <= most[Ana] - 3', '12 * (a1 != 1) + 12 * (a2 != 1) <= -2'],
  ['all(e in entities, e in [a1, a2, b1] || e == a1)', 'b2 == a1'],
  ['implies(busy, a1 == off)', '1'],
  ['implies(a1 == off, busy)', '!(a1 == 1)'],
])('%s is %s', (logic, expected) => {
  expect(plain(logic)).toBe(expected);
  expect(() => parseLogic(expected, IDS)).not.toThrow();
});

test.each([
  ['Ana[Mon]', /must be compared with off, early or late shift/],
  ['Ana[Mon] == erly', /Did you mean "early"/],
  ['Ana[Mon] == Tue', /"Tue" is not one of the values/],
  ['Ana[Mon] > 180', /180 is not one of the values/],
  ['Ana == off', /"off" cannot be compared with "Ana"/],
  ['Ana[Tue + 1] == off', /past the edge/],
  ["most['Dr. Bo'] > 1", /no entry for "Dr. Bo"/],
  ['cap > 7.5', /smaller units/],
  ['loop > 1', /nested deeper/],
  ['all(p in rows, p[Mon] == off, p[Tue] == off)', /one body/],
  [`all(${[...'abcdefghijkl'].map((name) => `${name} in entities`)}, a == b)`, /expands past the limit/],
])('%s is refused', (logic, message) => {
  expect(() => plain(logic)).toThrow(message);
});
