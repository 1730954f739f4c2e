import { expect, test } from 'vitest';
import { estimateRate } from '../../../src/core/stats/interval.js';
import { writeSet } from '../../../src/puzzles/sets/store.js';
import { boundsOf, gateOf } from '../../../src/scoring/gate.js';
import { cutOff, flags, reportOn, right, runOf, setOf, stored } from './support.js';

const BOTH = { minCatch: 0.8, maxFalseAlarm: 0.1 };
const set = setOf(40);
const gate = (responders, options = BOTH, on = set) => gateOf(reportOn(runOf(on, responders)).scores, options);
const exceptFirst = (count, respond) => (item, pair) => (pair < count ? respond : right)(item);

test('the end of the interval is tested, not the rate', () => {
  const [check] = gate([['m', exceptFirst(4, flags)]]).checks;
  expect(check).toMatchObject({ estimate: { value: 0.9 }, holds: false, tooSmall: false });
  expect(gate([['m', right]]).holds).toBe(true);
});

test.each([
  ['truncated', cutOff],
  ['missing', () => ({ error: 'down' })],
])('%s replies count as misses on traps and as false alarms on controls', (_, respond) => {
  const { checks } = gate([['m', exceptFirst(4, respond)]]);
  expect(checks.map(({ estimate, holds }) => [estimate.value, holds])).toEqual([
    [0.9, false],
    [0.1, false],
  ]);
});

test('every model must pass, and baselines only where there is no model', () => {
  const baseline = ['baseline:always-flag', flags];
  expect(
    gate([
      ['m', right],
      ['n', flags],
    ]).holds,
  ).toBe(false);
  expect(gate([['m', right], baseline])).toMatchObject({ holds: true, exempt: [baseline[0]] });
  expect(gate([baseline]).holds).toBe(false);
});

test('a bound with nothing to measure fails', () => {
  const traps = { ...set, items: set.items.filter(({ kind }) => kind === 'trap') };
  expect(gate([['m', right]], { maxFalseAlarm: 1 }, traps).checks).toMatchObject([{ holds: false, tooSmall: true }]);
});

test.each([0.5, 0.8, 0.9, 0.99])('the size needed for %d is the least on which a faultless arm passes', (minCatch) => {
  const [{ puzzlesNeeded }] = boundsOf({ minCatch });
  const low = (puzzles) => estimateRate(Array(puzzles).fill(1)).low;
  expect(low(puzzlesNeeded)).toBeGreaterThanOrEqual(minCatch);
  expect(low(puzzlesNeeded - 1)).toBeLessThan(minCatch);
});

test('the exit code is 0 or 1 by the gate, and 3 for an incomplete run', async () => {
  const { trapset, path } = stored(
    runOf(set, [
      ['m', right],
      ['n', exceptFirst(1, () => ({ error: 'down' }))],
    ]),
  );
  writeSet(path('small.jsonl'), setOf(2));
  const [holds, incomplete, small] = await Promise.all([
    trapset('report run:m --min-catch 80% --max-false-alarm 0.1 --json'),
    trapset('report run:n --min-catch 0.99'),
    trapset('run small.jsonl --model baseline:solver --out small --min-catch 0.8'),
  ]);
  expect([holds.code, incomplete.code, small.code]).toEqual([0, 3, 1]);
  expect(holds.json().gate.holds).toBe(true);
  expect(small.stdout).toContain(
    'too small for any model to pass --min-catch 80%. Even a faultless one needs 16 traps',
  );
  expect(small.stderr).toContain('the gate cannot hold');
});
