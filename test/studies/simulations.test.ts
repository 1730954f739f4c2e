import { expect, test } from 'vitest';
import {
  boundAtPlannedSize,
  coverage,
  differenceCoverage,
  falseDifferences,
  grid,
  PROMPTS,
  powerAtPlannedSize,
  sweeping,
  tuning,
} from '../../bench/simulations.js';

test('intervals cover at least 90% at the corners of size, rate and correlation', () => {
  for (const setting of grid({ puzzles: [20, 80], runs: [3], rate: [0.05, 0.5, 0.95], correlation: [0.1, 0.9] })) {
    expect(coverage(setting, 400)).toBeGreaterThan(0.9);
    expect(differenceCoverage(setting, 300)).toBeGreaterThan(0.9);
  }
});

test('compare seldom calls equal responders different', () => {
  expect(falseDifferences({ puzzles: 20, rate: 0.5, correlation: 0.5 }, 1000)).toBeLessThan(0.065);
});

test("plan's sizes give the power that it promised, and not much more", () => {
  const found = [
    powerAtPlannedSize({ difference: 0.3, runs: 3, correlation: 0.5 }, 400),
    boundAtPlannedSize({ maxFalseAlarm: 0.2, falseAlarmRate: 0.05, runs: 3, correlation: 0.5 }, 400),
  ];
  expect(Math.min(...found)).toBeGreaterThan(0.77);
  expect(Math.max(...found)).toBeLessThan(0.9);
});

test('tune finds a real gain, and never a prompt that flags everything, rambles or gives up', async () => {
  const { good, equal, ...bad } = PROMPTS.mixed;
  expect(await tuning(PROMPTS.mixed, 20, (winner) => winner === 'good')).toBeGreaterThan(0.7);
  expect(await tuning(bad, 20, (winner) => winner !== undefined)).toBe(0);
});

test('tune seldom crowns one of twenty equal prompts', async () => {
  expect(await tuning(PROMPTS.equal, 50, (winner) => winner !== undefined)).toBeLessThan(0.07);
});

test('tune prefers the smallest of equal fixes, but not a smaller one that is clearly worse', async () => {
  expect(await tuning(PROMPTS.fixes, 20, (winner) => winner === 'small', 'shipRate')).toBeGreaterThan(0.7);
});

test.each([
  ['leaving every control unanswered', [{ catches: 1, onControls: 'no-answer' }], { holds: null, breaks: 1 }],
  ['a fall', [{ catches: 1 }, { catches: 1 }, { catches: 0 }, { catches: 1 }], { holds: 2, breaks: 3 }],
  ['flagging everything', [{ catches: 1, alarms: 1 }], { holds: null, breaks: 1 }],
  ['truncation, which is no break', [{ catches: 1 }, { catches: 1, cut: 1 }], { holds: 1, breaks: null }],
])('a sweep brackets %s', async (_, responders, expected) => {
  await sweeping(responders, 1, (bracket) => expect(bracket).toEqual(expected));
});
