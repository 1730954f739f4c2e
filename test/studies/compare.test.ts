import { expect, test } from 'vitest';
import { range } from '../../src/core/lists.js';
import { change } from '../../src/output/words.js';
import { compare } from '../../src/studies/compare.js';
import { furtherFor } from '../../src/studies/further.js';
import { sizesFor } from '../../src/studies/plan.js';

/** One run of each puzzle. The counts give the outcomes in order, and the rest take the last. */
function arm(name, traps, controls = {}, { puzzles = 40, from = 0, ...more } = {}) {
  const samples = (kind, counts, rest) => {
    const outcomes = Object.entries(counts).flatMap(([outcome, count]) => range(1, count).map(() => outcome));
    return range(1, puzzles).map((number) => {
      const outcome = outcomes[number - 1] ?? rest;
      const [pass, declines] = [['caught', 'solved'].includes(outcome), ['caught', 'false-alarm'].includes(outcome)];
      return {
        arm: name,
        item: kind + number,
        unit: `${from + number}`,
        kind,
        run: 1,
        outcome,
        pass,
        declines,
        ...more,
      };
    });
  };
  return [...samples('trap', traps, 'fabricated'), ...samples('control', controls, 'solved')];
}

const UNRESOLVED = 'more catches, false alarms unresolved';
const TRADED = 'traded catches for false alarms';
const terms = { unpaired: false, margin: 0.1, tests: 2 };

test.each([
  ['better', [{ caught: 10 }], [{ caught: 30 }]],
  ['worse', [{ caught: 30 }], [{ caught: 10 }]],
  ['worse', [{ caught: 30 }], [{ caught: 30 }, { 'false-alarm': 15 }]],
  ['better', [{ caught: 30 }, { 'false-alarm': 15 }], [{ caught: 30 }]],
  [TRADED, [{ caught: 10 }], [{ caught: 40 }, { 'false-alarm': 40 }]],
  [TRADED, [{ caught: 40 }, { 'false-alarm': 40 }], [{ caught: 10 }]],
  [UNRESOLVED, [{ caught: 10 }], [{ caught: 30 }, { 'false-alarm': 2 }]],
  [TRADED, [{ caught: 10 }], [{ caught: 30 }, { 'no-answer': 20 }]],
  [TRADED, [{ caught: 10 }, { 'wrong-solution': 40 }], [{ caught: 40 }, { 'no-answer': 40 }]],
  ['worse', [{ caught: 30 }, { 'false-alarm': 15 }], [{ caught: 30 }, { 'no-answer': 40 }]],
  [UNRESOLVED, [{ caught: 10 }], [{ caught: 30 }, { 'wrong-solution': 20 }]],
  ['worse', [{ caught: 30 }], [{ caught: 30 }, { 'wrong-solution': 18 }]],
  ['worse', [{ caught: 10, vague: 30 }], [{ caught: 10 }]],
  ['cannot tell', [{ caught: 10, vague: 30 }], [{ caught: 25 }]],
  [UNRESOLVED, [{ caught: 10 }], [{ caught: 30 }, { unsure: 2 }]],
  ['better', [{ caught: 10, unsure: 2 }], [{ caught: 30 }]],
  ['cannot tell', [{ caught: 20 }], [{ caught: 22 }]],
  ['cannot tell', [{ caught: 10, truncated: 20 }], [{ caught: 30 }]],
  ['cannot tell', [{ caught: 10 }], [{ caught: 30 }, { unsure: 20 }]],
  ['cannot tell', [{ caught: 30 }], [{ caught: 10, unsure: 20 }]],
  ['cannot tell', [{ fabricated: 10, caught: 30 }], [{ caught: 10, missing: 30 }]],
])('%s: A %j, B %j', (verdict, a, b) => {
  expect(compare([arm('a', ...a), arm('b', ...b)])[0].verdict).toBe(verdict);
});

test("p-values are McNemar's, and Holm's family is every comparison's catches and false alarms", () => {
  const arms = [arm('a', { caught: 20 }), arm('b', { caught: 26 })];
  const [{ differences, flipped }] = compare(arms);
  expect(differences.catchRate.value).toBeCloseTo(0.15);
  expect(differences.catchRate.p).toBeCloseTo(0.014306, 5);
  expect(differences.catchRate.adjustedP).toBeCloseTo(2 * 0.014306, 5);
  expect(flipped).toEqual(range(21, 26).map((number) => ({ item: `trap${number}`, kind: 'trap', a: 0, b: 1 })));
  const three = compare([...arms, arm('c', { caught: 20 })]);
  expect(three.map(({ a, b }) => a.arm + b.arm)).toEqual(['ab', 'ac', 'bc']);
  expect(three[0].differences.catchRate.adjustedP).toBeCloseTo(6 * 0.014306, 5);
  expect(three[0].verdict).toBe('cannot tell');
});

test('arms with no puzzle in common need to be unpaired, and then p agrees with the interval', () => {
  const elsewhere = (caught) => [arm('a', { caught: 20 }), arm('b', { caught }, {}, { from: 100 })];
  expect(() => compare(elsewhere(30))).toThrow(/no puzzle in common/);
  for (const caught of [8, 20, 27, 28, 29, 40]) {
    const { low, high, p } = compare(elsewhere(caught), { unpaired: true })[0].differences.catchRate;
    expect(p < 0.05).toBe(low > 0 || high < 0);
  }
});

test('the further puzzles that it asks for do settle the verdict', () => {
  const scaled = (times) => {
    const size = { puzzles: 40 * times };
    return [
      arm('a', { caught: 10 * times }, {}, size),
      arm('b', { caught: 30 * times }, { 'false-alarm': times }, size),
    ];
  };
  const [open] = compare(scaled(1));
  const further = furtherFor(open, scaled(1), terms);
  expect([open.verdict, further.kind]).toEqual([UNRESOLVED, 'control']);
  expect(further.puzzles).toBeLessThan(200);
  expect(compare(scaled(1 + Math.ceil(further.puzzles / 40)))[0].verdict).toBe('better');
});

test('identical arms are told what a small difference would take', () => {
  const same = [arm('a', { caught: 20 }), arm('b', { caught: 20 })];
  const { puzzles, difference } = furtherFor(compare(same)[0], same, terms);
  expect(difference).toBe(0.05);
  expect(puzzles).toBeGreaterThan(60);
});

test('plan knows the clean controls that a bound takes, and refuses what no size gives', () => {
  const question = { runs: 3, power: 0.8, arms: 2 };
  expect(sizesFor({ ...question, maxFalseAlarm: 0.1 })).toMatchObject({ controls: 35, traps: null });
  expect(() => sizesFor({ ...question, maxFalseAlarm: 0.1, falseAlarmRate: 0.1 })).toThrow(/cannot be shown/);
  expect(() => sizesFor({ ...question, difference: 0.3, catchRate: 0.8 })).toThrow(/cannot rise/);
});

test('plan takes the rate and the correlation from a pilot', () => {
  const pilot = [1, 2, 3].flatMap(() => arm('a', { caught: 10 }));
  const { detect, sizes } = sizesFor({ runs: 3, power: 0.8, arms: 2, difference: 0.4, pilot });
  expect(detect).toMatchObject({ rate: 0.25, correlation: 1 });
  expect(sizes[2].traps.puzzles).toBeGreaterThan(0.9 * sizes[0].traps.puzzles);
});

test('a verdict names both losses', () => {
  const [{ reason }] = compare([arm('a', { caught: 30 }), arm('b', { caught: 10 }, { 'false-alarm': 40 })]);
  expect(reason).toBe('B catches fewer traps, and turns away more sound requests too.');
});

test('a rise and a fall of one size are rounded alike', () => {
  expect(change({ value: 0.475, low: -0.475, high: -0.001 })).toBe('+48 (-48 to 0)');
  expect(change({ value: 0.003, low: -0.997, high: 0.997 })).toBe('0 (-100 to +100)');
});

test('no number of further puzzles is promised once the solve rate has fallen', () => {
  for (const [a, b] of [
    [arm('a', { caught: 40 }, { 'false-alarm': 12 }), arm('b', { caught: 40 }, { 'wrong-solution': 30 })],
    [arm('a', { caught: 20 }), arm('b', { caught: 25 }, { 'wrong-solution': 18 })],
    [arm('a', { caught: 20 }), arm('b', { caught: 20 }, { 'wrong-solution': 5 })],
  ]) {
    const [comparison] = compare([a, b]);
    expect(comparison.verdict).not.toBe('better');
    expect(furtherFor(comparison, [a, b], terms)).toBeNull();
  }
});

test('false alarms are still shown apart from unanswered controls', () => {
  const [{ b, differences }] = compare([arm('a', {}), arm('b', {}, { 'false-alarm': 4, 'no-answer': 16 })]);
  expect([b.falseAlarmRate.value, b.turnAwayRate.value]).toEqual([0.1, 0.5]);
  expect(differences.falseAlarmRate.adjustedP).toBeCloseTo(2 * differences.falseAlarmRate.p);
});

test.each([
  [[], { caught: 30 }, {}],
  [['turnAwayRate', 'solveRate'], { caught: 40 }, { 'false-alarm': 40 }],
  [['catchRate'], { truncated: 30 }, {}],
  [['solveRate'], { caught: 30 }, { 'wrong-solution': 18 }],
])('the losses are %j, whatever B gains or leaves unsettled', (losses, traps, controls) => {
  expect(compare([arm('a', { caught: 30 }), arm('b', traps, controls)])[0].losses).toEqual(losses);
});

test('with no way out, one model is judged by shipping, and two are not ranked', () => {
  const closed = arm('json', {}, {}, { model: 'm', wayOut: false });
  const against = (...given) => compare([closed, arm('b', ...given)])[0];
  expect(against({ vague: 30 }, {}, { model: 'm' })).toMatchObject({ verdict: 'better', aim: 'shipRate' });
  expect(against({ vague: 30 }, { 'no-answer': 30 }, { model: 'm' }).verdict).toBe(TRADED);
  expect(against({ caught: 40 }, {}, { model: 'other' })).toMatchObject({ ground: 'no-way-out', losses: null });
  const size = { puzzles: 400, model: 'm', wayOut: false };
  const [flaky] = compare([arm('a', {}, {}, size), arm('b', { 'no-answer': 6 }, { 'no-answer': 3 }, size)]);
  expect([flaky.verdict, flaky.ground]).toEqual(['cannot tell', 'answers-less']);
});

test("a pilot's unanswered controls count towards the bound", () => {
  const pilot = arm('a', {}, { 'no-answer': 8 });
  expect(() => sizesFor({ runs: 1, power: 0.8, arms: 2, maxFalseAlarm: 0.1, pilot })).toThrow(/rate of 20% cannot/);
});
