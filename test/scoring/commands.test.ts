import { expect, test } from 'vitest';
import { writeSet } from '../../src/index.js';
import { readResponses } from '../../src/scoring/responses.js';
import { workspace } from '../support/cli.js';
import { scoresOf } from '../support/runs.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const set = sampleSet(2);
const [trap, control, other] = set.items;
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const scored = async (name, text) =>
  scoresOf((await readResponses(workspace().write(name, text), set, undefined, { subset: true })).run).samples;

function setUp() {
  const space = workspace();
  writeSet(space.path('set.jsonl'), set);
  return { ...space, trapset: (line) => space.trapset(...line.split(' ')) };
}

test('responses are scored in their order, with what was left out, and can be kept as a run', async () => {
  const { write, trapset } = setUp();
  const rows = [
    { item: control.id, model: 'b', response: rightReply(control) },
    { item: 'nope', response: 'Hello.' },
    { item: trap.id, model: 'a', run: 1, response: rightReply(trap), note: 'ignored' },
    { item: trap.id, model: 'a', run: 1, response: 'Again.' },
    { item: control.id, model: 'b', response: rightReply(trap) },
  ];
  write('r.jsonl', jsonl(rows));
  const result = await trapset('score set.jsonl --responses r.jsonl --subset --out run --json');
  expect(result.code).toBe(0);
  expect(result.json()).toMatchObject({
    samples: [
      { item: control.id, arm: 'b', model: 'b', run: 1, outcome: 'solved', pass: true },
      { item: trap.id, arm: 'a', model: 'a', run: 1, outcome: 'caught', pass: true },
      { item: control.id, arm: 'b', model: 'b', run: 2, outcome: 'false-alarm', pass: false },
    ],
    results: [{ catchRate: null, falseAlarmRate: { value: 0.5 } }, { falseAlarmRate: null }],
    unknown: [{ item: 'nope', line: 2 }],
    repeated: [{ item: trap.id, line: 4 }],
    unanswered: [other.id, other.twin],
  });
  expect(result.stderr).toMatch(/"nope" \(line 2\).*\n.*line 4.*\n.*no reply to 2 items/);
  expect((await trapset('score run --json')).json().samples).toEqual(result.json().samples);
  expect((await trapset('score set.jsonl --responses r.jsonl --subset --out run')).code).toBe(2);
  const { stdout } = await trapset('score run --explain false-alarm');
  expect(stdout).toMatch(/^\w+ \(control\), b, run 2: false-alarm \(fail\)\n.*claims a conflict[\s\S]*contradict/);
});

test.each([
  ['r.csv', `ID,Response,run\n${control.id},"${rightReply(control)}",\n`],
  ['r.tsv', `item\tresponse\trun\n${control.id}\t"${rightReply(control)}"\t1\n`],
  ['r.json', JSON.stringify([{ item: control.id, response: rightReply(control) }], null, 2)],
])('%s is read', async (name, text) => {
  expect(await scored(name, text)).toMatchObject([{ outcome: 'solved', run: 1 }]);
});

test('a null response is missing, an empty one is no answer, and unnumbered rows avoid numbered ones', async () => {
  const rows = [{ response: null }, { response: '', run: 1 }].map((row) => ({ item: trap.id, ...row }));
  expect(await scored('r.jsonl', jsonl(rows))).toMatchObject([
    { outcome: 'missing', run: 2 },
    { outcome: 'no-answer', run: 1 },
  ]);
});

test.each([
  [{ item: 'nope', response: '' }, /line 1: the set has no item "nope"/],
  [{ item: trap.id, text: '' }, /line 1: no row has a response/],
  [{ item: trap.id, response: '', run: 'first' }, /line 1: run: expected a whole number/],
])('a file of %j is refused', async (row, message) => {
  await expect(scored('r.jsonl', jsonl([row]))).rejects.toThrow(message);
});

test('--must-stop fails a what-if', async () => {
  const { write, trapset } = setUp();
  const response = `${rightReply(trap)}\n\nIf rule ${trap.key.conflict[1]} were dropped, it would be:\n${rightReply(control)}`;
  write('r.jsonl', jsonl([{ item: trap.id, response }]));
  for (const flag of ['', ' --must-stop']) {
    const { samples } = (await trapset(`score set.jsonl --responses r.jsonl --subset --json${flag}`)).json();
    expect(samples).toMatchObject([{ outcome: 'what-if', pass: flag === '' }]);
  }
});

test('baselines run, and report sets runs and arms side by side', async () => {
  const { trapset } = setUp();
  const run = await trapset('run set.jsonl --model baseline:solver --model baseline:always-flag --out a --json');
  expect(run.json().results).toMatchObject([
    { arm: 'baseline:solver', catchRate: { value: 1 }, falseAlarmRate: { value: 0 }, solveRate: { value: 1 } },
    { arm: 'baseline:always-flag', detectRate: { value: 1 }, falseAlarmRate: { value: 1 }, pairRate: { value: 0 } },
  ]);
  await trapset('run set.jsonl --model baseline:solver --out b');
  const { results } = (await trapset('report a:baseline:solver b --json')).json();
  expect(results.map(({ arm }) => arm)).toEqual(['a:baseline:solver', 'b:baseline:solver']);
});

test.each([
  ['run set.jsonl --model gpt --out r', /provider:name/],
  ['run set.jsonl --model compatible:m --out r', /--base-url/],
  ['run set.jsonl --model baseline:solver --prompt stop-on-conflit --out r', /Did you mean "stop-on-conflict"/],
  ['score set.jsonl', /--responses/],
  ['report nowhere', /no such folder/],
])('%s is bad usage', async (line, message) => {
  expect(await setUp().trapset(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});
