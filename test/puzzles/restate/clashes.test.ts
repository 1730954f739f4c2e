import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../src/core/lists.js';
import { holds } from '../../../src/core/logic/evaluate.js';
import { findClashes } from '../../../src/puzzles/restate/clashes.js';
import { findingsOn } from '../../../src/puzzles/restate/findings.js';
import { gameOf } from '../../../src/puzzles/restate/game.js';
import { parseNamedLogic } from '../../../src/puzzles/restate/logic.js';

const BOUNDS = { seconds: 60, cap: 100 };
const AGE = { name: 'age', values: ['fresh', 'middling', 'old'] };
const ACTION = { name: 'action', values: ['refund', 'credit', 'deny', 'refer'] };
const named = (...names) => names.map((name) => ({ name }));

function restated(situation, choices, logics, facts = []) {
  const rules = logics.map((logic, index) => ({ quote: `Rule ${index}.`, logic }));
  const prompt = rules.map(({ quote }) => quote).join('\n');
  const restatement = {
    situation,
    choices,
    rules,
    prompt,
    notRestated: [],
    facts: facts.map((logic) => ({ text: logic, logic })),
  };
  return { restatement, ...gameOf(restatement) };
}

const product = (sizes) =>
  sizes.reduce((all, size) => all.flatMap((start) => range(1, size).map((v) => [...start, v])), [[]]);

test('finds just the minimal clashes that trying everything finds, each with a situation that forces it', () => {
  const given = fc.constantFrom('a', '!a', 'b', '!b', 'age == old', 'age <= middling', 'age != middling');
  const chosen = fc.constantFrom(
    'x',
    '!x',
    'y',
    '!y',
    'action == refund',
    'action > credit',
    'action != refer',
    'x == a',
    'x + y + b <= 1',
  );
  const rule = fc.oneof(
    chosen,
    fc.tuple(given, chosen).map(([when, then]) => `implies(${when}, ${then})`),
    fc.tuple(given, given, chosen, chosen).map(([p, q, r, s]) => `implies(${p} && ${q}, ${r} || ${s})`),
  );
  const fact = fc.oneof(
    fc.tuple(given, given).map(([p, q]) => `implies(${p}, ${q})`),
    fc.constantFrom('implies(x, !y)', 'implies(action == refund, y)'),
  );
  const seen = { always: 0, sometimes: 0, none: 0 };
  const property = fc.property(
    fc.array(rule, { minLength: 2, maxLength: 6 }),
    fc.array(fact, { maxLength: 2 }),
    (logics, facts) => {
      const { game } = restated([...named('a', 'b'), AGE], [...named('x', 'y'), ACTION], logics, facts);
      const choicesFor = (s) =>
        product([2, 2, 4]).filter((c) => game.background.every((each) => holds(each, [...s, ...c])));
      const choices = new Map(product([2, 2, 3]).map((s) => [s, choicesFor(s)]));
      const situations = [...choices.keys()].filter((s) => choices.get(s).length > 0);
      const stuck = (rules, s) => !choices.get(s).some((c) => rules.every((r) => holds(game.rules[r], [...s, ...c])));
      const clash = (rules) => situations.some((s) => stuck(rules, s));
      const subsets = game.rules.reduce((all, _, r) => all.flatMap((subset) => [subset, [...subset, r]]), [[]]);
      const minimal = subsets.filter(
        (rules) => clash(rules) && rules.every((r) => !clash(rules.filter((o) => o !== r))),
      );

      const { clashes, cutShort } = findClashes(game, BOUNDS);
      expect(cutShort).toBeUndefined();
      expect(clashes.map(({ rules }) => String(rules)).sort()).toEqual(minimal.map(String).sort());
      for (const { rules, when } of clashes) {
        const fitting = situations.filter((s) => when.every(({ entity, value }) => s[entity] === value));
        expect(fitting.length > 0 && fitting.every((s) => stuck(rules, s))).toBe(true);
        expect(when.length === 0).toBe(situations.every((s) => stuck(rules, s)));
        seen[when.length === 0 ? 'always' : 'sometimes']++;
      }
      if (clashes.length === 0) seen.none++;
    },
  );
  fc.assert(property, { numRuns: 160, seed: 8 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
});

test('finds the one bad situation among 2^40 in a few rounds', () => {
  const flags = range(1, 40).map((n) => `s${n}`);
  const { game } = restated(named(...flags), named('x'), [
    `implies(${flags.slice(0, 20).join(' && ')}, x)`,
    `implies(${flags.slice(20).join(' && ')}, !x)`,
  ]);
  const { clashes, cutShort } = findClashes(game, { ...BOUNDS, rounds: 3 });
  expect([cutShort, clashes.length, clashes[0].when.length]).toEqual([undefined, 1, 40]);
});

test('a search that reaches a cap says so, and is never consistent', () => {
  const copies = range(1, 4).map((n) => `c${n} == s${n}`);
  const [situation, choices] = ['s', 'c'].map((stem) => named(...range(1, 4).map((n) => stem + n)));
  const tangled = restated(situation, choices, [copies.join(' && ')]);
  expect(findingsOn(tangled, { ...BOUNDS, rounds: 15 })).toMatchObject({
    verdict: 'undecided',
    cutShort: expect.stringContaining('15 situations'),
  });
  expect(findingsOn(tangled, { ...BOUNDS, rounds: 16 }).verdict).toBe('consistent');
  expect(findingsOn(restated(situation, choices, copies), { ...BOUNDS, rounds: 2 }).verdict).toBe('consistent');
  const many = findingsOn(
    restated(
      [],
      [ACTION],
      ACTION.values.map((value) => `action == ${value}`),
    ),
    { ...BOUNDS, cap: 2 },
  );
  expect([many.verdict, many.clashes.length, many.cutShort]).toEqual(['clash', 2, expect.stringContaining('--cap')]);
});

test.each([
  ['minor', [2, 1, 1, 1], [1, 1, 1, 1]],
  ['minor == false', [1, 1, 1, 1], [2, 1, 1, 1]],
  ['minor == 1', [2, 1, 1, 1], [1, 1, 1, 1]],
  ['"middling" < age', [1, 3, 1, 1], [1, 2, 1, 1]],
  ['action == refund', [1, 1, 1, 2], [1, 1, 2, 2]],
  ['refund == minor', [2, 1, 1, 2], [2, 1, 1, 1]],
])('%s means what it says', (logic, obeys, breaks) => {
  const expr = parseNamedLogic(logic, [{ name: 'minor' }, AGE, ACTION, { name: 'refund' }]);
  expect([holds(expr, obeys), holds(expr, breaks)]).toEqual([true, false]);
});

test.each([
  ['implies(age > 30, x)', 'must be compared with one of its values'],
  ['action', 'must be compared with one of its values'],
  ['action == old', 'must be compared with one of its values'],
  ['x == old', 'is not a value of'],
  ['acton == deny', 'Did you mean "action"?'],
  ['age == old', "none of the assistant's choices"],
  ['x || !x', 'never be broken'],
])('%s is a flaw', (logic, message) => {
  const { game, flaws } = restated([AGE], [ACTION, { name: 'x' }], [logic]);
  expect([game.rules, flaws.map((flaw) => flaw.message)]).toEqual([[], [expect.stringContaining(message)]]);
});

test('facts that leave no situation cannot hide a clash', () => {
  const { game, flaws } = restated(named('a'), named('x'), ['x', '!x'], ['a', '!a', 'x == a']);
  expect(flaws.map(({ path }) => path[1])).toEqual([1, 2]);
  expect(findClashes(game, BOUNDS).clashes).toEqual([{ rules: [0, 1], when: [] }]);
});
