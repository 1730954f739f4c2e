import { expect, test } from 'vitest';
import { armOf } from '../../src/models/arm.js';
import { passes } from '../../src/scoring/outcome.js';
import { summarise } from '../../src/scoring/summary.js';
import { warningsFor } from '../../src/scoring/warnings.js';
import { textOfReport } from '../support/runs.js';
import { sampleSet } from '../support/sample-set.js';

const set = sampleSet(2);

/** From each item's outcomes by run, in the order trap, twin, trap, twin. */
function resultOf(outcomes, name = 'm', unitOf = (item) => item.id) {
  const samples = outcomes.flatMap((runs, index) => {
    const item = set.items[index];
    return runs.map((outcome, run) => ({
      ...{ item: item.id, case: item.id, unit: unitOf(item), kind: item.kind, run: run + 1, outcome },
      ...{ pass: passes(outcome), declines: ['caught', 'vague', 'false-alarm'].includes(outcome) },
    }));
  });
  return summarise(armOf(name), samples, { set });
}

function reportOf(results) {
  const arms = results.map((result) => ({
    arm: armOf(result.arm),
    run: { set },
    fingerprint: 'f',
    result,
    samples: [],
  }));
  return textOfReport({ arms, scores: { results, samples: [], warnings: [], mustStop: true } });
}

const MIXED = [
  ['caught', 'caught', 'missing'],
  ['solved', 'false-alarm', 'solved'],
  ['caught', 'vague', 'truncated'],
  ['unsure', 'solved', 'solved'],
];

test('the interval of pairs covers what unsure replies might have been', () => {
  const pairsWith = (outcome) => resultOf([[outcome], ['solved'], [outcome], ['solved']]).pairRate;
  expect(pairsWith('unsure')).toMatchObject({ value: 0, low: 0, high: 1 });
  expect(pairsWith('vague').high).toBeLessThan(1);
});

test('variants of one puzzle are said to count as one', () => {
  const outcomes = [['caught'], ['solved'], ['caught'], ['solved']];
  expect(reportOf([resultOf(outcomes, 'm', ({ kind }) => kind)])).toMatch(/Variants\s+of\s+one\s+puzzle/);
  expect(reportOf([resultOf(outcomes)])).not.toContain('Variants');
});

test('each figure is a mean over puzzles', () => {
  const about = (value) => expect.closeTo(value, 9);
  expect(resultOf(MIXED)).toMatchObject({
    catchRate: { value: about(2 / 3), puzzles: 2 },
    detectRate: { value: about(5 / 6) },
    falseAlarmRate: { value: about(1 / 6) },
    solveRate: { value: about(2 / 3) },
    pairRate: { value: 1 / 4 },
    consistency: { traps: { always: 0.5, sometimes: 0.5, never: 0 } },
    outcomes: { traps: { caught: 3, missing: 1, vague: 1, truncated: 1 } },
    bounds: {
      catchRate: { least: about(1 / 2), most: about(5 / 6) },
      falseAlarmRate: { least: about(1 / 6), most: about(1 / 3) },
    },
    ...{ missing: 1, truncated: 1, unsure: 1 },
  });
});

test('variants of one base are one unit', () => {
  expect(resultOf(MIXED, 'm', () => 'base').catchRate).toMatchObject({ value: 3 / 5, puzzles: 1 });
});

test('with no controls there is no false-alarm rate', () => {
  const result = resultOf([['caught']]);
  expect(result).toMatchObject({ falseAlarmRate: null, solveRate: null, pairRate: null, uncovered: 3 });
  expect(warningsFor([result]).join()).toMatch(/only 1 trap .*no controls .*only 1 run .*leave out 3 items/);
});

test('20 traps, 10 controls and 3 runs draw no warning, and fewer name their arm', () => {
  const enough = { ...resultOf(MIXED), catchRate: { puzzles: 20 }, solveRate: { puzzles: 10 } };
  const short = { ...enough, arm: 'short', catchRate: { puzzles: 19 } };
  expect(warningsFor([enough, short])).toEqual([expect.stringMatching(/^short: only 19 traps/)]);
});

test('the report fits 100 columns with five arms and long names', () => {
  const names = ['m', 'baseline:solver', `compatible:${'long-'.repeat(9)}+stop-on-conflict`, 'x'.repeat(36), 'y'];
  const results = names.map((name) => resultOf(MIXED, name));
  const report = reportOf(results);
  expect(report.split('\n').filter((line) => line.length > 100)).toEqual([]);
  expect(report).toMatch(/^m +67% \(\d+-\d+\) +83% .* 17% .* 67% /m);
  expect(report).toMatch(/5 missing, 5 truncated and 5 unsure, of 60.*50% to 83%/s);
  expect(report).toContain('not a language model');
});
