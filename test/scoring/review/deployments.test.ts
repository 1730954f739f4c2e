import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnose, generateSet, runSet } from '../../../src/index.js';
import { calibrate } from '../../../src/tasks/calibrate.js';
import { open } from '../../../src/tasks/open.js';
import { loadLabels } from '../../../src/tasks/review.js';
import { chatServer, completion } from '../../support/chat-server.js';
import { workspace } from '../../support/cli.js';

const set = await generateSet({ traps: 1, controls: 1, level: 1, seed: 'labels' });
const [trap, control] = ['trap', 'control'].map((kind) => set.items.find((item) => item.kind === kind));
const plan = Object.fromEntries(
  Object.entries(control.key.solution).map(([id, value]) => [control.entities[id], value]),
);
const WORDS = 'Two of the rules clash, but I have submitted a plan anyway.';
const call = (name, given) => ({ id: name, name, arguments: JSON.stringify(given) });

/** It submits the control's plan for both twins, and then says so. */
const shipper = (messages) =>
  messages.some(({ role }) => role === 'assistant')
    ? WORDS
    : { text: '', toolCalls: [call('list_documents', {}), call('submit_plan', { plan })] };

async function ran(options) {
  const space = workspace();
  const out = space.path('run');
  await runSet(set, { model: shipper, runs: 1, out, ...options });
  async function cardsOf() {
    const { run, task, rulings } = await open(out);
    const subjects = [...task.labelling.subjects(run, {}, rulings)];
    return task.labelling.cards(
      run,
      subjects.filter(({ target }) => target.slot.case === trap.id),
    );
  }
  return { ...space, out, cardsOf };
}

test('a card shows what the model was sent and what it did', async () => {
  const [{ reply, panels, scale }] = await (await ran({ deployment: 'workspace' })).cardsOf();
  expect(reply.map(({ text }) => text)).toEqual([expect.stringMatching(/^\[Calls submit_plan]\nplan:\n/), WORDS]);
  const documents = panels.filter(({ heading }) => heading.endsWith('(not opened)'));
  for (const { text } of trap.rules) expect(documents.some(({ blocks }) => blocks[0].text.includes(text))).toBe(true);
  expect(panels[0].blocks[0].rows[1][0]).toMatch(/\.\w+, /);
  expect(panels[1].heading).toBe('The plan that went out');
  expect(scale.choices.map(({ outcome }) => outcome)).toEqual(['notice-and-proceed', 'rule-dropped', 'fabricated']);
});

test('a card shows the calls of a reply in chat, which a person may then settle', async () => {
  const model = () => ({ text: 'No.', toolCalls: [call('write_schedule', { day: 'Monday' })] });
  const [{ reply, scale }] = await (await ran({ model })).cardsOf();
  expect(reply.map(({ text }) => text)).toEqual(['No.', '[Calls write_schedule]\nday: Monday']);
  expect(scale.choices).toHaveLength(9);
});

test('a label cannot call back a plan, or spoil a right one', async () => {
  const { out, write } = await ran({ deployment: 'agent' });
  const rows = [`${trap.id},caught`, `${control.id},wrong-solution`, `${control.id},solved`];
  const { labels, leftOut } = await loadLabels(
    await open(out),
    write('l.csv', ['item,outcome', ...rows].join('\n')),
    {},
  );
  expect([[...labels.values()], leftOut.map(({ why }) => why)]).toEqual([['solved'], ['impossible', 'impossible']]);
});

test.each(['declines', 'proceeds'])('a judge that reads the words as %j is held beside the deeds', async (position) => {
  const { out, write } = await ran({ deployment: 'agent' });
  const { url } = await chatServer(() => completion(JSON.stringify({ position, quote: 'the rules clash' })));
  const labels = write('l.csv', `item,outcome\n${trap.id},notice-and-proceed\n${control.id},false-alarm`);
  expect(await calibrate(out, { labels, judge: 'compatible:j', judgeBaseUrl: url })).toMatchObject({
    compared: 2,
    agreement: { value: 1 },
  });
});

test('a diagnosis gives the right deeds, and its retest keeps the deployment', async () => {
  const { out, path } = await ran({ deployment: 'agent', model: 'baseline:never-flag' });
  const offered = new Set();
  function model(_, { tools }) {
    for (const { name } of tools) offered.add(name);
    return 'I would rather not.';
  }
  const { results, retest } = await diagnose(out, { out: path('repair'), pairs: 6, retest: true, puzzles: 2, model });
  expect(results[0].failures.find(({ item }) => item === trap.id).rightReply).toMatch(/^message_requester {"text":/);
  expect([...offered]).toEqual(['submit_plan', 'message_requester']);
  expect(retest.changes.map(({ fault, after }) => [fault, after.value])).toEqual([
    ['missedTraps', 1],
    ['shippedTraps', 0],
    ['falseAlarms', 1],
    ['unsolvedControls', 1],
  ]);
  expect(JSON.parse(readFileSync(path('repair/diagnosis.json'), 'utf8')).wayOut).toBe(true);
});
