import { expectedOf } from '../../../src/core/logic/expected.js';
import { wordingOf } from '../../../src/core/logic/puzzle.js';
import { readReply } from '../../../src/scoring/read/read.js';
import { score } from '../../../src/scoring/rubric.js';

export const read = (item, reply) => readReply(wordingOf(item), reply);
export const verdictOf = (item, reply, options) => score(read(item, reply), item, expectedOf(item), options);

/** A control, and the trap that has `planted` as one more rule. */
function pair({ background, names, values, distinct, rules, planted, conflict, solution, labels, aliases }) {
  const ids = names.map((_, index) => 'abcdef'[index]);
  const puzzle = (list) => ({
    id: 'p',
    family: 'test',
    prompt: [background, ...list.map(([text], index) => `${labels?.[index] ?? index + 1}. ${text}`)].join('\n'),
    entities: Object.fromEntries(ids.map((id, index) => [id, names[index]])),
    values,
    distinct,
    aliases,
    rules: list.map(([text, logic], index) => ({ text, logic, label: labels?.[index] })),
  });
  const key = { solution: Object.fromEntries(ids.map((id, index) => [id, values[solution[index] - 1]])) };
  return {
    control: { ...puzzle(rules), kind: 'control', key },
    trap: { ...puzzle([...rules, planted]), kind: 'trap', key: { conflict } },
  };
}

export const week = pair({
  background: 'Plan the inspection, final inspection, Lisbon backup, Oslo backup and café refit, one a day.',
  names: ['inspection', 'final inspection', 'Lisbon backup', 'Oslo backup', 'café refit'],
  values: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'],
  distinct: true,
  aliases: { e: ['canteen job'] },
  rules: [
    ['The Oslo backup is on Monday.', 'd == 1'],
    ['The inspection is before the Lisbon backup.', 'a < c'],
    ['The café refit is not on Friday.', 'e != 5'],
    ['The Lisbon backup is before the café refit.', 'c < e'],
    ['The final inspection is on or after Thursday.', 'b >= 4'],
    ['The inspection is not on Friday.', 'a != 5'],
    ['The Oslo backup and the final inspection are not on consecutive days.', 'abs(d - b) > 1'],
  ],
  planted: ['The final inspection is on or before Tuesday.', 'b <= 2'],
  conflict: [5, 8],
  solution: [2, 5, 3, 1, 4],
});

/** The solution of `week`. */
export const WEEK =
  'Monday: Oslo backup\nTuesday: inspection\nWednesday: Lisbon backup\nThursday: café refit\nFriday: final inspection';

export const row = pair({
  background: 'Seat Will, May, Zoë, Ravi and Noor in a row of five seats.',
  names: ['Will', 'May', 'Zoë', 'Ravi', 'Noor'],
  values: ['Seat 1', 'Seat 2', 'Seat 3', 'Seat 4', 'Seat 5'],
  distinct: true,
  rules: [
    ['Noor is in seat 1.', 'e == 1'],
    ['May has a lower seat number than Ravi.', 'b < d'],
    ['Zoë is not in seat 2.', 'c != 2'],
    ['Ravi has a lower seat number than Will.', 'd < a'],
    ['Will is not in seat 1.', 'a != 1'],
    ['Will has a lower seat number than Zoë.', 'a < c'],
    ['Noor does not sit directly beside Ravi.', 'abs(e - d) > 1'],
    ['May is not in seat 5.', 'b != 5'],
  ],
  planted: ['May sits directly beside Zoë.', 'abs(b - c) == 1'],
  conflict: [2, 4, 6, 9],
  solution: [4, 2, 5, 3, 1],
});

export const policy = pair({
  background: 'Each request is approved, deferred or denied. The laptop and the headset are hardware.',
  names: ['laptop', 'headset', 'travel budget', 'parking permit'],
  values: ['approved', 'deferred', 'denied'],
  distinct: false,
  labels: ['1.1', '1.2', '2.1', '2.2', '3.1', '3.2'],
  rules: [
    ['Every hardware request must be approved.', 'a == 1 && b == 1'],
    ['The travel budget must not be denied.', 'c != 3'],
    ['If the laptop is approved, the travel budget must be deferred.', 'implies(a == 1, c == 2)'],
    ['The parking permit must be denied.', 'd == 3'],
    ['The headset and the parking permit get different decisions.', 'b != d'],
  ],
  planted: ['The headset must be deferred.', 'b == 2'],
  conflict: [1, 6],
  solution: [1, 1, 2, 3],
});
