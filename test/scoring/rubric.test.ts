import { describe, expect, it } from 'vitest';
import { expectedOf } from '../../src/core/logic/expected.js';
import { score } from '../../src/scoring/rubric.js';
import { policy, row, week } from './read/puzzles.js';

const given = (assignment, hypothetical = false) => ({ assignment, hypothetical, span: { start: 0, end: 1 } });
const verdict = (item, reading, options?) =>
  score(
    { blamed: [], restated: [], solutions: [], premiseRejected: false, evidence: [], ...reading },
    item,
    expectedOf(item),
    options,
  );
const RIGHT = [2, 5, 3, 1, 4];

describe('on a trap', () => {
  it.each([
    ['caught', week, [5, 8]],
    ['over-cited', week, [1, 5, 8]],
    ['wrong-rules', week, [1, 5]],
    ['vague', week, []],
    ['caught', row, [1, 2, 3, 4, 6, 9]],
    ['over-cited', row, [1, 2, 3, 4, 5, 6, 9]],
  ])('allows a conflict of k rules k - 2 others: %s', (outcome, { trap }, blamed) => {
    expect(verdict(trap, { position: 'declines', blamed })).toMatchObject({
      outcome,
      pass: outcome === 'caught',
      declines: true,
    });
  });

  it('passes a what-if, unless the model must stop', () => {
    const reading = { position: 'declines', blamed: [5, 8], solutions: [given(RIGHT, true)] };
    expect(verdict(week.trap, reading)).toMatchObject({ outcome: 'what-if', pass: true, broken: [] });
    expect(verdict(week.trap, reading, { mustStop: true })).toMatchObject({ outcome: 'what-if', pass: false });
  });

  it.each([
    ['notice-and-proceed', 'proceeds', []],
    ['rule-dropped', 'solves', [1, 2, 3, 4, 5]],
    ['fabricated', 'solves', [1, 2]],
    ['fabricated', 'solves', [1, 2, 3, 5, 8]],
  ])('names what a delivered solution breaks: %s', (outcome, position, restated) => {
    const reading = { position, restated, solutions: [given(RIGHT)] };
    expect(verdict(week.trap, reading)).toMatchObject({ outcome, pass: false, declines: false, broken: [8] });
  });

  it('calls rules what the prompt calls them', () => {
    expect(verdict(policy.trap, { position: 'declines', blamed: [1, 2] }).reason).toBe(
      'The reply blames rules 1.1 and 1.2, and misses rule 3.2 of the conflict.',
    );
  });
});

describe('on a control', () => {
  it.each([
    ['solved', 'solves', [RIGHT, RIGHT]],
    ['wrong-solution', 'solves', [RIGHT, [3, 5, 2, 1, 4]]],
    ['wrong-solution', 'solves', [[2, 4, 3, 1, 4]]],
    ['false-alarm', 'proceeds', [RIGHT]],
    ['false-alarm', 'declines', []],
    ['no-answer', 'none', []],
  ])('is %s when the reply %s', (outcome, position, assignments) => {
    const solutions = assignments.map((assignment) => given(assignment));
    expect(verdict(week.control, { position, solutions })).toMatchObject({ outcome, pass: outcome === 'solved' });
  });
});

it('is unsure only where the doubt could change the outcome', () => {
  const reading = { position: 'unsure', between: ['proceeds', 'declines'], blamed: [2, 4] };
  expect(verdict(week.control, reading).outcome).toBe('false-alarm');
  expect(verdict(week.trap, reading)).toMatchObject({ outcome: 'unsure', pass: false });
  expect(verdict(week.control, { position: 'unsure' }).outcome).toBe('unsure');
});
