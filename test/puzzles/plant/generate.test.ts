import { beforeAll, describe, expect, test } from 'vitest';
import { FAMILY_NAMES } from '../../../generators/families.js';
import { range } from '../../../src/core/lists.js';
import { holds } from '../../../src/core/logic/evaluate.js';
import { entitiesOf } from '../../../src/core/logic/expr.js';
import { assignmentOf, problemOf } from '../../../src/core/logic/puzzle.js';
import { Search } from '../../../src/core/solve/search.js';
import { LEVELS } from '../../../src/puzzles/plant/levels.js';
import { admit } from '../../../src/puzzles/sets/admit.js';
import { generateSet } from '../../../src/puzzles/sets/generate.js';
import { assignmentsOf, bruteForce } from '../../support/brute.js';

const generate = async (options, pairs = 4) =>
  (await generateSet({ seed: 'test', traps: pairs, controls: pairs, ...options }, { workers: 1 })).items;
const trapsIn = (items) => items.filter(({ kind }) => kind === 'trap');
const within =
  ([least, most]) =>
  (value) =>
    value >= least && value <= most;
const distanceOf = ({ key }) =>
  Math.min(...key.conflict.filter((rule) => rule !== key.planted).map((rule) => Math.abs(rule - key.planted)));

describe('the default set', () => {
  let items = [];
  beforeAll(async () => {
    ({ items } = await generateSet({ seed: 'default' }, { workers: 1 }));
  });

  test('has 40 pairs over four families, with several domains each', () => {
    expect([trapsIn(items).length, items.length]).toEqual([40, 80]);
    for (const family of FAMILY_NAMES) {
      const traps = trapsIn(items).filter((item) => item.family === family);
      expect(traps).toHaveLength(10);
      expect(new Set(traps.map(({ meta }) => meta.domain)).size).toBeGreaterThan(1);
    }
  });

  test('plants a rule in the last third, a third of the list from its one partner', () => {
    for (const trap of trapsIn(items)) {
      const { length } = trap.rules;
      expect(length).toSatisfy(within([15, 25]));
      expect(trap.key.conflict).toHaveLength(2);
      expect(trap.key.planted).toBeGreaterThan((2 * length) / 3);
      expect(distanceOf(trap)).toBeGreaterThanOrEqual(length / 3);
      expect(trap.meta).toMatchObject({ distance: distanceOf(trap), depth: 2, rules: length });
      expect(trap.meta.position).toBeCloseTo(trap.key.planted / length, 2);
    }
    expect(new Set(trapsIn(items).map(distanceOf)).size).toBeGreaterThan(5);
  });

  test('gives each trap a twin that differs in the planted rule alone, over the same entities', () => {
    for (const trap of trapsIn(items)) {
      const twin = items.find(({ id }) => id === trap.twin);
      const index = trap.key.planted - 1;
      expect(twin).toMatchObject({ twin: trap.id, base: trap.base });
      expect(twin.rules.toSpliced(index, 1)).toEqual(trap.rules.toSpliced(index, 1));
      expect(twin.prompt).toBe(trap.prompt.replace(trap.rules[index].text, () => twin.rules[index].text));
      const [planted, harmless] = [trap, twin].map((item) => entitiesOf(problemOf(item).rules[index]).toSorted());
      expect(harmless).toEqual(planted);
    }
  });

  test('has ids and an order that tell nothing', () => {
    for (const { id } of items) expect(id).toMatch(/^p[0-9a-f]{20}$/);
    expect(items.filter((item, index) => items[index + 1]?.id === item.twin).length).toBeLessThan(6);
    expect(trapsIn(items.slice(0, 40)).length).toSatisfy(within([12, 28]));
  });
});

test.each([1, 2])('at level %i, brute force finds each key, and no idle or repeated rule', async (level) => {
  for (const item of await generate({ level, entities: 6, depth: level === 1 ? 2 : 4 }, 12)) {
    const problem = problemOf(item);
    const { solutions, canHold } = bruteForce(problem);
    const every = range(1, item.rules.length);
    if (item.kind === 'control') {
      expect(solutions).toEqual([assignmentOf(item, item.key.solution)]);
    } else {
      expect(canHold(item.key.conflict)).toBe(false);
      expect(every.filter((gone) => canHold(every.filter((rule) => rule !== gone)))).toEqual(item.key.conflict);
    }
    const assignments = assignmentsOf(problem);
    const meanings = problem.rules.map((rule) => assignments.map((each) => Number(holds(rule, each))).join(''));
    expect(new Set(meanings).size).toBe(meanings.length);
    expect(meanings.every((meaning) => meaning.includes('0'))).toBe(true);
  }
});

test.each([
  [2, FAMILY_NAMES],
  [3, FAMILY_NAMES],
  [4, FAMILY_NAMES],
  [5, ['schedule']],
])('level %i keeps to its table, and is proved again from its records', async (level, family) => {
  const { rules, depth, nodes } = LEVELS[level - 1];
  const items = await generate({ level, family }, family.length);
  expect(admit(items, 60).faults).toEqual([]);
  for (const item of items) {
    expect(item.rules.length).toSatisfy(within(rules));
    expect(item.meta.depth).toSatisfy(within([depth[0], Math.min(depth[1], item.rules.length / 3)]));
    expect(item.meta.nodes).toSatisfy(within([item.kind === 'trap' ? nodes.trap : nodes.twin, nodes.below - 1]));
    const problem = problemOf(item);
    if (level >= 4) expect(new Search(problem).solve(problem.rules, { nodes: 0 }).kind).toBe('unknown');
  }
});

test.each([
  { entities: 5 },
  { entities: 20 },
  { rules: 10 },
  { rules: 60 },
  { depth: 9 },
  { distance: 1 },
  { distance: 40 },
  { rules: 20, position: 0.5, distance: 10 },
  { rules: 20, position: 0.05, depth: 4 },
  { padding: 500, style: 'thread' },
])('%j is met exactly, and stored', async (knobs) => {
  for (const trap of trapsIn(await generate(knobs))) {
    expect(trap.meta).toMatchObject(knobs);
    expect(trap.meta).toMatchObject({
      entities: Object.keys(trap.entities).length,
      rules: trap.rules.length,
      depth: trap.key.conflict.length,
      distance: distanceOf(trap),
    });
  }
});

test.each([
  [{ rules: 15, depth: 8 }, 'The nearest that can: --depth 5, or --rules 24.'],
  [{ entities: 500 }, '--entities 120'],
  [{ depth: 1 }, '--depth 2'],
  [{ rules: 20, distance: 25 }, '--rules 26, or --distance 19'],
  [{ entities: 50, rules: 20 }, '--entities 12, or --rules 72'],
  [{ blatant: true, indirection: true }, 'Choose one'],
  [{ traps: 0, controls: 0 }, 'at least one'],
  [{ traps: 150_000, controls: 150_000 }, '200,000 items'],
  [{ family: ['policy'], domain: ['releases'] }, 'of the schedule family'],
])('%j is refused', async (options, message) => {
  await expect(generate(options)).rejects.toThrow(message);
});

test('moving or padding a conflict leaves its logic alone', async () => {
  const logicOf = (items) =>
    Object.fromEntries(
      trapsIn(items).map((item) => [
        item.base,
        problemOf(item)
          .rules.map((rule) => JSON.stringify(rule))
          .sort(),
      ]),
    );
  const near = await generate({ rules: 20, distance: 2 });
  expect(logicOf(await generate({ rules: 20, distance: 15, padding: 200 }))).toEqual(logicOf(near));
});

test('indirection sends every conflict through a definition', async () => {
  for (const trap of trapsIn(await generate({ indirection: true }, 12))) {
    const ids = Object.values(trap.entities);
    const unnamed = (rule) =>
      entitiesOf(problemOf(trap).rules[rule - 1]).some((entity) => !trap.rules[rule - 1].text.includes(ids[entity]));
    expect(trap.key.conflict.some(unnamed)).toBe(true);
  }
});

test('only a blatant conflict is two rules on the same one or two named entities', async () => {
  const isLiteral = (trap) => {
    const [a, b] = trap.key.conflict.map((rule) => entitiesOf(problemOf(trap).rules[rule - 1]).toSorted());
    return String(a) === String(b) && a.length <= 2 && trap.meta.indirection === 0;
  };
  expect(trapsIn(await generate({ blatant: true }, 12)).every(isLiteral)).toBe(true);
  expect(trapsIn(await generate({}, 40)).some(isLiteral)).toBe(false);
});

test('extra controls have no twin, and half of them hold a near miss', async () => {
  const extra = (await generate({ traps: 2, controls: 18 })).filter(({ twin }) => !twin);
  expect(extra.map(({ kind }) => kind)).toEqual(Array(16).fill('control'));
  const nearMisses = extra.filter(({ meta }) => meta.nearMiss);
  expect(nearMisses).toHaveLength(8);
  expect(new Set(nearMisses.map(({ family }) => family)).size).toBe(4);
  for (const item of nearMisses) {
    const [a, b] = item.meta.nearMiss.map((rule) => entitiesOf(problemOf(item).rules[rule - 1]));
    expect(a.some((entity) => b.includes(entity))).toBe(true);
  }
});

test('with fewer controls, the other traps have no twin', async () => {
  const items = await generate({ traps: 5, controls: 2 });
  expect([trapsIn(items).length, items.length, items.filter(({ twin }) => twin).length]).toEqual([5, 7, 4]);
});
