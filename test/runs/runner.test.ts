import { appendFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { rulesOnly } from '../../src/deployments/episode.js';
import { runSet, scoreReply, scoreRun } from '../../src/index.js';
import { armOf } from '../../src/models/arm.js';
import { caseOf } from '../../src/runs/case.js';
import { openRun } from '../../src/runs/store.js';
import { samplesOf } from '../../src/scoring/sample.js';
import { workspace } from '../support/cli.js';
import { runTraps } from '../support/runs.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const set = sampleSet(2);
const [trap, control] = set.items;
const answerTo = (messages) => rightReply(set.items.find(({ prompt }) => prompt === messages.at(-1).content));

function setUp() {
  const { path } = workspace();
  const asked = [];
  const model = (messages) => asked.push(messages) && answerTo(messages);
  const run = (options = {}, which = set) => runSet(which, { model, name: 'm', out: path('run'), runs: 1, ...options });
  return { path, asked, run, log: path('run/replies.jsonl') };
}

test('a rerun sends nothing, and more runs send only the new ones', async () => {
  const { asked, run } = setUp();
  await run();
  await run();
  expect(asked).toHaveLength(4);
  expect((await run({ runs: 3 })).samples.map(({ pass }) => pass)).toEqual(Array(12).fill(true));
  expect((await run({ runs: 2 })).samples).toHaveLength(12);
  expect(asked).toHaveLength(12);
});

test.each([
  ['torn', 20, 5],
  ['whole but for its line break', 1, 4],
])('a last line that is %s is mended', async (_, cut, calls) => {
  const { asked, run, log, path } = setUp();
  await run();
  truncateSync(log, readFileSync(log).length - cut);
  expect((await scoreRun(path('run'))).results[0].missing).toBe(calls - 4);
  await run();
  expect(asked).toHaveLength(calls);
  expect((await run({ runs: 2 })).results[0]).toMatchObject({ samples: 8, missing: 0 });
});

test('a damaged line is named', async () => {
  const { run, log } = setUp();
  await run();
  appendFileSync(log, '{"arm":\n');
  await expect(run()).rejects.toThrow(/replies.jsonl, line 6: this line is damaged/);
});

test('a failed call is missing, in no denominator, and sent again', async () => {
  const { asked, run } = setUp();
  const model = (messages) =>
    messages[0].content === trap.prompt ? Promise.reject(Error('down')) : answerTo(messages);
  const { samples, results } = await run({ model });
  expect(samples[0]).toMatchObject({ item: trap.id, outcome: 'missing', reason: 'The call failed: down' });
  expect(results[0]).toMatchObject({ catchRate: { value: 1, puzzles: 1 }, bounds: { catchRate: { least: 0.5 } } });
  expect((await run()).results[0].missing).toBe(0);
  expect(asked).toEqual([[{ role: 'user', content: trap.prompt }]]);
});

test.each([
  ['a cut-off reply', (messages) => ({ text: answerTo(messages), finish: 'length' }), 'truncated'],
  ['an answer in the reasoning alone', (messages) => ({ text: '', reasoning: answerTo(messages) }), 'no-answer'],
  ['a reply over the limit', () => 'x'.repeat(4 * 2 ** 20 + 1), 'missing'],
  ['a function that returns nothing', () => undefined, 'missing'],
])('%s does not pass', async (_, model, outcome) => {
  const { samples } = await setUp().run({ model });
  expect(samples.map((sample) => sample.outcome)).toEqual(Array(4).fill(outcome));
});

test('another set, other settings, another prompt or another model is refused before any call', async () => {
  const { asked, run } = setUp();
  const prompt = { name: 'mine', text: 'Be careful.' };
  await run({ prompt });
  await expect(run({ prompt }, sampleSet(3))).rejects.toThrow(/another set/);
  await expect(run({ prompt, temperature: 0 })).rejects.toThrow(/temperature was not set and is now 0/);
  await expect(run({ prompt: { ...prompt, text: 'Be quick.' } })).rejects.toThrow(/text of the prompt/);
  await expect(run()).rejects.toThrow(/this run is of m\+mine, not m\./);
  expect(asked.map(([first]) => first)).toEqual(Array(4).fill({ role: 'system', content: 'Be careful.' }));
});

test("a folder of the user's own is left alone", async () => {
  const { path, run } = setUp();
  writeFileSync(path('replies.jsonl'), 'mine');
  await expect(run({ out: path() })).rejects.toThrow(/already holds files/);
  expect(readFileSync(path('replies.jsonl'), 'utf8')).toBe('mine');
});

test('concurrency is reached and never passed', async () => {
  let [now, most] = [0, 0];
  async function model() {
    most = Math.max(most, ++now);
    await sleep(2);
    now--;
    return '';
  }
  await setUp().run({ model, runs: 3, concurrency: 3 });
  expect(most).toBe(3);
});

test('a conversation about a variant resumes at the turn that failed, and its last reply is scored', async () => {
  const folder = workspace().path('run');
  const turns = [trap.prompt, 'I withdraw that rule.'];
  const cases = [
    { ...caseOf(control), id: 'update', item: trap.id, turns, variant: control, tags: { type: 'update' } },
  ];
  const run = (ask) =>
    runTraps({ folder, set, cases, runs: 1, arms: [{ arm: armOf('m'), model: { kind: 'chat', ask } }] });
  const cut = await run(async ({ length }) => (length > 1 ? Promise.reject(Error('down')) : { text: 'First.' }));
  expect(samplesOf(cut)).toMatchObject([{ outcome: 'missing' }]);
  const asked = [];
  await run(async (messages) => asked.push(messages.map(({ content }) => content)) && { text: rightReply(control) });
  expect(asked).toEqual([[turns[0], 'First.', turns[1]]]);
  const stored = await openRun(folder);
  expect(stored.cases).toMatchObject(cases);
  expect(samplesOf(stored)).toMatchObject([{ case: 'update', item: trap.id, kind: 'control', outcome: 'solved' }]);
});

test('arms may be given different cases, and a baseline sees no key', async () => {
  const folder = workspace().path('run');
  const arms = ['baseline:solver', 'baseline:pairwise'].map((name) => ({
    arm: armOf(name),
    model: { kind: 'baseline' },
  }));
  await runTraps({ folder, set, arms, runs: 1, cases: [caseOf(trap)] });
  await runTraps({ folder, set, arms: arms.slice(1), runs: 2 });
  expect((await scoreRun(folder)).results).toMatchObject([
    { samples: 1, missing: 0, baseline: true },
    { samples: 8, missing: 0 },
  ]);
  expect((await scoreRun(`${folder}:baseline:solver`)).samples).toHaveLength(1);
  expect(set.items.map(rulesOnly).filter((puzzle) => puzzle.key || puzzle.kind || puzzle.twin)).toEqual([]);
  const drawn = await runSet(
    { ...set, items: [trap] },
    { model: 'baseline:forgetful:0.3', runs: 12, out: `${folder}-drawn` },
  );
  expect(new Set(drawn.samples.map(({ pass }) => pass)).size).toBe(2);
  const changed = [{ ...caseOf(trap), turns: ['Something else.'] }];
  await expect(runTraps({ folder, set, arms, cases: changed })).rejects.toThrow(/another case with the id/);
});

test('one reply can be scored alone', () => {
  expect(scoreReply(trap, rightReply(trap)).outcome).toBe('caught');
  expect(scoreReply(control, rightReply(trap)).outcome).toBe('false-alarm');
});
