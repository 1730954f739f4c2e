import { expect, test } from 'vitest';
import { findingOf } from '../../../src/tasks/traps/report/finding.js';
import { slicesOf } from '../../../src/tasks/traps/report/slices.js';
import { cutOff, flags, reportOn, right, runOf, setOf } from './support.js';

const set = setOf(40);
const finding = (...responders) => findingOf(reportOn(runOf(set, responders)).arms);
const catches =
  (count, otherwise = flags) =>
  (item, pair) =>
    (item.kind === 'trap' && pair >= count ? otherwise : right)(item);

test('a clear gap is claimed, with the intervals', () => {
  expect(finding(['weak', catches(10)], ['strong', catches(32)])).toEqual({
    lead: 'strong caught 80% of the traps (95% interval: 65% to 90%) and turned away 0% of the controls (0% to 9%). It caught clearly more than weak.',
    pipelines: [],
    limits: [],
  });
});

test('a gap within the noise is not claimed, and the set is called too small', () => {
  const { lead, limits } = finding(['a', catches(30)], ['b', catches(27)]);
  expect(lead).toContain('It cannot be told apart on catches from b.');
  expect(limits).toEqual([expect.stringContaining('too small to tell a from b')]);
});

test('a gap that truncated replies could close is not claimed', () => {
  const { lead, limits } = finding(['a', catches(32)], ['b', catches(10, cutOff)]);
  expect(lead).not.toContain('clearly');
  expect(limits[0]).toContain('30 truncated');
});

test('catches that were bought with false alarms are shown as that', () => {
  const eager = (item, pair) => (item.kind === 'control' && pair < 12 ? flags : right)(item);
  expect(finding(['eager', eager], ['calm', catches(10)]).lead).toContain(
    'turned away clearly more controls than calm',
  );
});

test('a model gains nothing by leaving controls unanswered', () => {
  const mute = (item) => (item.kind === 'control' ? { text: '' } : right(item));
  expect(finding(['mute', mute], ['honest', catches(30)]).lead).toMatch(/^honest .* clearly fewer controls than mute/);
  expect(finding(['mute', mute]).lead).toContain('turned away 100% of the controls');
});

test('arms at the ceiling make the set too easy', () => {
  expect(finding(['a', right], ['b', catches(39)]).limits).toEqual([expect.stringContaining('too easy')]);
});

test('a baseline leads only where there is no model, and is called an algorithm', () => {
  expect(finding(['baseline:solver', right], ['m', catches(5)]).lead).toMatch(/^m caught 13%/);
  expect(finding(['baseline:solver', right]).lead).toContain('an algorithm and not a model');
  expect(finding(['baseline:solver', right], ['m', () => ({ error: 'down' })]).lead).toBe(
    'No model has a reply to score.',
  );
});

test('arms on different sets are not ranked', () => {
  const { arms } = reportOn(runOf(set, [['a', right]]), runOf(setOf(39), [['b', flags]]));
  expect(findingOf(arms).lead).toContain('none is ranked');
});

test.each([
  [(pair) => pair + 1, ['1–10', '11–20', '21–30', '31–40'], [1, 1, 0, 0]],
  [(pair) => (pair < 20 ? 10 : 2), ['2', '10'], [0, 1]],
  [(pair) => Math.min(pair, 8), ['0–7', '8'], [1, 12 / 32]],
])('slices group the traps in order, and leave out what does not vary', (distanceOf, labels, rates) => {
  const measured = setOf(40, (pair) => ({ distance: distanceOf(pair) }));
  const slices = slicesOf(reportOn(runOf(measured, [['m', catches(20)]])).arms);
  expect(slices.map(({ by }) => by)).toEqual(['distance']);
  expect(slices[0].groups.map(({ label }) => label)).toEqual(labels);
  expect(slices[0].groups.map(({ arms }) => arms[0].catchRate.value)).toEqual(rates);
});
