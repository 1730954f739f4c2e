import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSet } from '../../../src/index.js';
import { readResponses } from '../../../src/scoring/responses.js';
import { agreementOf } from '../../../src/scoring/review/agreement.js';
import { opened } from '../../../src/tasks/open.js';
import { loadLabels } from '../../../src/tasks/review.js';
import { TRAPS } from '../../../src/tasks/traps/task.js';
import { workspace } from '../../support/cli.js';
import { fixture, fixtureRows } from '../../support/fixtures.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

const set = sampleSet();
const [trap, control] = set.items;
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const responses = jsonl([
  { item: trap.id, model: 'openai:a', response: rightReply(trap) },
  { item: trap.id, model: 'openai:a', response: 'It is\nimpossible.' },
  { item: trap.id, model: 'b', response: 'Hello.' },
  { item: control.id, model: 'b', response: rightReply(control) },
  { item: control.id, model: 'openai:a', response: null },
]);

const labelsFor = (run, file) => loadLabels(opened('run', run, TRAPS), file, {});

async function matched(...lines) {
  const { write } = workspace();
  const text = lines.join('\n').replaceAll('TRAP', trap.id).replaceAll('CONTROL', control.id);
  const { labels, leftOut } = await labelsFor(
    (await readResponses(write('r.jsonl', responses), set, undefined, { subset: true })).run,
    write('labels.csv', text),
  );
  return [
    ...Array.from(labels, ([{ slot }, outcome]) => `${slot.arm} ${slot.repeat} ${outcome}`),
    ...leftOut.map(({ why, line }) => `line ${line} ${why}`),
  ];
}

test('one file serves as responses and as labels: by order alone, or by response in any order', async () => {
  const rows = fixtureRows('replies/replies.jsonl');
  const { run } = await readResponses(fixture('replies/replies.jsonl'), set, undefined, { subset: true });
  const expected = new Map(
    [...run.calls()].map((call, index) => [`${call.arm} ${call.case} ${call.repeat}`, rows[index].outcome]),
  );
  for (const given of [rows.toReversed(), rows.map((row) => ({ ...row, response: undefined }))]) {
    const { labels, leftOut } = await labelsFor(run, workspace().write('labels.jsonl', jsonl(given)));
    expect(leftOut).toEqual([]);
    expect(
      new Map(Array.from(labels, ([{ slot }, outcome]) => [`${slot.arm} ${slot.case} ${slot.repeat}`, outcome])),
    ).toEqual(expected);
  }
});

test('labels are taken as people type them', async () => {
  expect(await matched('Item;Model;Run;Label', 'TRAP;a;2; Wrong Rules', 'TRAP;a;;WHAT_IF', 'TRAP;b;;')).toEqual([
    'openai:a 2 wrong-rules',
    'openai:a 1 what-if',
  ]);
  expect(await matched('item\tresponse\toutcome', 'TRAP\tIt is impossible.\tvague')).toEqual(['openai:a 2 vague']);
  expect(await matched('item,model,outcome', 'TRAP,a,unsure', 'TRAP,a,vague')).toEqual(['openai:a 2 vague']);
});

test('a row that cannot be used is reported, and never guessed at', async () => {
  const rows = ['CONTROL,b,,solved', 'CONTROL,b,,solved', 'nope,b,,solved', 'TRAP,c,,vague', 'TRAP,a,,vague'];
  const more = ['TRAP,b,,solved', 'CONTROL,a,,solved', 'TRAP,b,1,vague', 'TRAP,b,1,caught'];
  const why = ['repeated', 'unknown', 'unknown', 'ambiguous', 'impossible', 'impossible', 'repeated', 'repeated'];
  expect(await matched('item,model,run,outcome', ...rows, ...more)).toEqual([
    'b 1 solved',
    ...why.map((each, index) => `line ${index + 3} ${each}`),
  ]);
});

test.each([
  [['item,outcome', 'TRAP,cought'], 'line 2: "cought" is not an outcome. Did you mean "caught"?'],
  [['item,outcome', 'TRAP,caught', 'TRAP,vague', 'TRAP,vague'], 'fits 3 samples'],
  [['item,outcome', ',caught'], 'Give the row an "item"'],
  [['item,outcome', 'TRAP,'], 'holds no label'],
  [['{"format":"trapset-labels","version":2,"sample":"s1","outcome":"vague"}'], 'Upgrade trapset'],
])('%j is refused', async (lines, cause) => {
  await expect(matched(...lines)).rejects.toThrow(cause);
});

test('agreement is counted under any rubric', () => {
  const counts = { 'same same': 20, 'same drifted': 5, 'drifted same': 10, 'drifted drifted': 15 };
  const pairs = Object.entries(counts).flatMap(([pair, count]) => {
    const [label, verdict] = pair.split(' ');
    return Array.from({ length: count }, () => ({ label, verdict }));
  });
  const found = agreementOf(pairs, (outcome) => outcome === 'same');
  // Observed 0.7 and chance 0.5 give a kappa of 0.4. The bounds are Wilson's for 35 of 50.
  expect(found).toMatchObject({
    agreement: { value: 0.7, low: expect.closeTo(0.5625, 3), high: expect.closeTo(0.809, 3) },
    kappa: expect.closeTo(0.4),
    falsePassRate: { value: 0.4 },
    confusion: { same: { same: 20, drifted: 5 }, drifted: { same: 10, drifted: 15 } },
  });
  expect([found.falsePasses.length, found.disagreements.length]).toEqual([10, 15]);
  expect(agreementOf([{ label: 'drifted', verdict: 'unsure' }], () => false).passAgreement.value).toBe(0);
});

test("labels outrank the reader, stay with the run, and leave the reader's verdict to be calibrated", async () => {
  const { write, path, trapset: start } = workspace();
  const trapset = async (line) => start(...line.split(' '));
  writeSet(path('set.jsonl'), set, undefined, { subset: true });
  write('r.jsonl', responses);
  write('bad.csv', 'item,outcome\nnope,vague');
  write('mine.csv', `item,model,outcome\n${trap.id},a,fabricated\n${trap.id},a,vague\n${trap.id},b,what-if`);
  write('theirs.csv', `item,model,outcome\n${trap.id},b,caught`);
  expect((await trapset('score set.jsonl --responses r.jsonl --subset --labels bad.csv --out run')).code).toBe(2);
  expect(existsSync(path('run'))).toBe(false);

  await trapset('score set.jsonl --responses r.jsonl --subset --labels mine.csv --out run');
  const { samples } = (await trapset('report run --json')).json();
  expect(samples.filter(({ outcome }) => outcome !== 'missing')).toMatchObject([
    { outcome: 'fabricated', pass: false, declines: false, decidedBy: 'person', machine: { outcome: 'caught' } },
    { outcome: 'vague', decidedBy: 'person', machine: { outcome: 'vague', decidedBy: 'reader' } },
    { outcome: 'what-if', pass: true, declines: true, machine: { outcome: 'no-answer', pass: false } },
    { outcome: 'solved', decidedBy: 'reader' },
  ]);
  expect((await trapset('score run:b --must-stop --explain what-if')).stdout).toContain(
    'what-if (fail), decided by a person',
  );

  const { stdout } = await trapset('calibrate run --labels mine.csv');
  expect(stdout).toMatch(/Exact outcome +33%/);
  expect(stdout).toMatch(/False passes \(1\)\s+\w+, openai:a, run 1: labelled fabricated, verdict caught/);
  expect((await trapset('calibrate run --labels mine.csv --second theirs.csv --json')).json()).toMatchObject({
    compared: 1,
    agreement: { value: 0 },
    passAgreement: { value: 1 },
  });
});
