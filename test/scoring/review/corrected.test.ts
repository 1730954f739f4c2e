import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { range } from '../../../src/core/lists.js';
import { Random } from '../../../src/core/random.js';
import { PUZZLE_CONVERSATION } from '../../../src/deployments/episode.js';
import { writeSet } from '../../../src/index.js';
import { armOf } from '../../../src/models/arm.js';
import { caseOf } from '../../../src/runs/case.js';
import { transcriptsOf } from '../../../src/runs/transcript.js';
import { bare, byLabel } from '../../../src/scoring/decision.js';
import { estimateOf } from '../../../src/scoring/figures.js';
import { correctedOf } from '../../../src/scoring/review/corrected.js';
import { randomSample } from '../../../src/scoring/review/labelling.js';
import { sampleId } from '../../../src/scoring/review/puzzles.js';
import { workspace } from '../../support/cli.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

const base = sampleSet(1);
const [trap, control] = base.items;
const arm = armOf('scripted:m');
const copies = (item, count) => range(1, count).map((n) => ({ ...item, id: `${item.id}-${n}`, twin: undefined }));

/** A run of 60 traps by 3 whose true catch rate is 60%, read with these shares of errors. `label` applies the truth. */
function simulated(trial, { falsePass = 0, falseFail = 0, unsure = 0 }) {
  const random = new Random('corrected', trial);
  const set = { ...base, seed: `trial ${trial}`, items: copies(trap, 60) };
  const cases = set.items.map((item) => ({ ...caseOf(item), runs: new Map([[arm.name, 3]]) }));
  const rows = cases.flatMap(({ id }) => {
    const rate = random.pick([0.3, 0.9]);
    return range(1, 3).map((run) => {
      const caught = random.chance(rate);
      const read = random.chance(unsure)
        ? 'unsure'
        : caught !== random.chance(caught ? falseFail : falsePass)
          ? 'caught'
          : 'fabricated';
      const verdict = { ...bare(read, ''), pass: read === 'caught', declines: read === 'caught' };
      const sample = { arm: arm.name, item: id, case: id, unit: id, kind: 'trap', run, ...verdict };
      const call = { kind: 'reply', arm: arm.name, case: id, repeat: run, turn: 1, reply: { text: read } };
      return { sample, call, truth: caught ? 'caught' : 'fabricated' };
    });
  });
  const run = { task: 'traps', set, arms: [arm], cases, calls: () => rows.map(({ call }) => call) };
  const subjects = Array.from(transcriptsOf(run, PUZZLE_CONVERSATION), (transcript, index) => ({
    target: { id: sampleId(transcript) },
    ...rows[index],
  }));
  function label(...chosen) {
    const labelled = new Set(chosen.flat());
    const samples = subjects.map((each) =>
      labelled.has(each) ? { ...each.sample, ...byLabel({ outcome: each.truth }, each.sample, {}) } : each.sample,
    );
    return { scored: estimateOf(samples, 'catchRate'), corrected: correctedOf(samples, run) };
  }
  return { subjects, label, unsure: subjects.filter(({ sample }) => sample.outcome === 'unsure') };
}

const TRIALS = 100;

test.each([
  ['passes 40% of failures', { falsePass: 0.4 }, false],
  ['fails 25% of passes', { falseFail: 0.25 }, false],
  ['is unsure of 20%, which are all labelled too', { falsePass: 0.4, unsure: 0.2 }, true],
])('40 labels correct a reader that %s', (_name, errors, settling) => {
  const trials = range(1, TRIALS).map((trial) => {
    const { subjects, label, unsure } = simulated(trial, errors);
    return label(randomSample(subjects, 40), settling ? unsure : []);
  });
  const coverage = (estimates) => estimates.filter(({ low, high }) => low <= 0.6 && 0.6 <= high).length / TRIALS;
  const corrected = trials.map((each) => each.corrected.catchRate);
  const mean = corrected.reduce((total, { value }) => total + value, 0) / TRIALS;
  // In 100 trials, a true coverage of 95% comes out at 90% or more 99 times in 100.
  expect(coverage(corrected)).toBeGreaterThanOrEqual(0.9);
  expect(coverage(trials.map(({ scored }) => scored))).toBeLessThan(0.7);
  expect(Math.abs(mean - 0.6)).toBeLessThan(0.02);
});

test('labels that are no random sample correct nothing', () => {
  for (const trial of range(1, 20)) {
    const { subjects, label, unsure } = simulated(trial, { falsePass: 0.4, unsure: 0.9 });
    expect(label(unsure).corrected).toBeNull();
    expect(label(randomSample(unsure, 40)).corrected).toBeNull();
    expect(label(subjects.slice(0, 160)).corrected).toBeNull();
    const sure = simulated(trial, { falsePass: 0.9 });
    expect(sure.label(sure.subjects.filter(({ sample }) => sample.pass)).corrected).toBeNull();
  }
});

test('a sample ends at its first gap, and with every reply labelled the labels are the rate', () => {
  const { subjects, label } = simulated(1, { falsePass: 0.4 });
  expect(label(randomSample(subjects, 40).toSpliced(25, 1)).corrected.labels).toBe(25);
  expect(label(randomSample(subjects, 9)).corrected).toBeNull();
  const { scored, corrected } = label(subjects);
  expect(corrected.catchRate).toEqual(
    Object.fromEntries(Object.entries(scored).map(([key, value]) => [key, expect.closeTo(value)])),
  );
  expect(corrected.solveRate).toBeNull();
});

test("labels from the page of a sample correct the report's rates, and the gate heeds them", async () => {
  const { write, path, trapset } = workspace();
  const items = [...copies(trap, 40), ...copies(control, 10)];
  writeSet(path('set.jsonl'), { ...base, items });
  write('r.jsonl', items.map((item) => JSON.stringify({ item: item.id, response: rightReply(item) })).join('\n'));
  await trapset('score', 'set.jsonl', '--responses', 'r.jsonl', '--out', 'run');
  await trapset('review', 'run', '--sample', '20');
  const ids = readFileSync(path('run/review.html'), 'utf8').match(/\bs[0-9a-f]{16}\b/g);
  const rows = ids.flatMap((id, index) => [`${id},${index % 2 ? 'caught' : 'fabricated'}`, `${id},solved`]);
  write('labels.csv', ['sample,outcome', ...rows].join('\n'));
  const [{ catchRate, corrected }] = (await trapset('score', 'run', '--labels', 'labels.csv', '--json')).json().results;
  expect(corrected).toMatchObject({ labels: 20, solveRate: { value: 1 } });
  expect(corrected.catchRate.value).toBeLessThan(catchRate.low);
  expect((await trapset('report', 'run')).stdout).toContain('corrected by 20 labels');
  const bound = ((corrected.catchRate.value + catchRate.low) / 2).toFixed(2);
  const gated = await trapset('report', 'run', '--min-catch', bound, '--json');
  expect([gated.code, gated.json().gate.holds]).toEqual([1, false]);
});
