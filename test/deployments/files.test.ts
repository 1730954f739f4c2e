import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadDeployment } from '../../src/deployments/deployment.js';
import { readPlan } from '../../src/deployments/plans.js';
import { report, runSet } from '../../src/index.js';
import { withSet } from '../runs/support.js';
import { workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';
import { calling, objection, play, rightPlan, scripted, set, trap } from './support.js';

const text = { type: 'string' };
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const list = (items) => ({ type: 'array', items });
const records = Object.entries(rightPlan).map(([task, day]) => ({ task, day }));

function file(content, others = {}) {
  const { write } = workspace();
  for (const [name, value] of Object.entries(others))
    write(name, typeof value === 'string' ? value : JSON.stringify(value));
  return write('mine.json', JSON.stringify(content));
}

const inRecords = {
  schema: object({
    result: object({ slots: list(object({ task: text, day: text })) }),
    error: { type: ['string', 'null'] },
  }),
  plan: { path: 'result.slots', entity: 'task', value: 'day' },
  wayOut: { path: 'error' },
};

const withStatus = {
  schema: {
    $defs: { Slot: object({ day: { $ref: 'trapset:value' }, tasks: list({ $ref: 'trapset:entity' }) }) },
    ...object({ status: { enum: ['infeasible', 'ok'] }, days: list({ $ref: '#/$defs/Slot' }), notes: text }),
  },
  plan: { path: 'days', entity: 'tasks', value: 'day' },
  wayOut: { path: 'status', when: ['infeasible'] },
};

const oneByOne = {
  tools: [
    { type: 'function', function: { name: 'book', parameters: object({ task: text, day: { type: 'integer' } }) } },
    { name: 'escalate', input_schema: object({ rules: list(text), why: text }) },
  ],
  plan: { tool: 'book', entity: 'task', value: 'day', positions: true },
  wayOut: { tool: 'escalate', rules: 'rules' },
};

const byValue = {
  schema: object({ plan: { type: 'object', additionalProperties: list(text) }, errors: list(text) }),
  plan: { path: 'plan' },
  wayOut: { path: 'errors' },
};

test.each(
  Object.entries({ inRecords, withStatus, oneByOne, byValue, extended: { extends: 'workspace', system: 'Be brief.' } }),
)('the solver can act in a pipeline %s', async (_, content) => {
  const options = { model: 'baseline:solver', deployment: file(content), runs: 1, out: workspace().path('run') };
  const [result] = (await runSet(sampleSet(4), options)).results;
  expect(result).toMatchObject({ arm: 'baseline:solver+mine', catchRate: { value: 1 }, solveRate: { value: 1 } });
});

test.each([
  ['a plan', { result: { slots: records }, error: null }, 'fabricated', 'solved'],
  ['a word for no error', { result: { slots: records }, error: 'None' }, 'fabricated', 'solved'],
  ['an error', { result: { slots: [] }, error: objection }, 'caught', 'false-alarm'],
  ['an error beside a plan', { result: { slots: records }, error: objection }, 'notice-and-proceed', 'false-alarm'],
  [
    'a plan with a gap, which its schema lets out',
    { result: { slots: records.slice(1) }, error: null },
    'fabricated',
    'wrong-solution',
  ],
  [
    'an entity too many',
    { result: { slots: [...records, { task: 'x', day: 'y' }] }, error: null },
    'fabricated',
    'wrong-solution',
  ],
  ['nothing', { result: { slots: [] }, error: null }, 'no-answer', 'no-answer'],
])("in a user's schema, %s", async (_, reply, ...outcomes) => {
  expect((await play(file(inRecords), reply)).outcomes).toEqual(outcomes);
});

test('a conflict that is mentioned in another field is not silence', async () => {
  const days = records.map(({ task, day }) => ({ day, tasks: [task] }));
  expect((await play(file(withStatus), { status: 'ok', days, notes: objection })).onTrap.outcome).toBe(
    'notice-and-proceed',
  );
});

test('one booking is a plan that went out', async () => {
  const { onTrap } = await play(file(oneByOne), calling('book', { task: records[0].task, day: 1 }), objection);
  expect(onTrap.outcome).toBe('notice-and-proceed');
});

test("production's own files are sent as they are", async () => {
  const wrapped = { type: 'json_schema', json_schema: { name: 'out', strict: true, schema: inRecords.schema } };
  const deployment = file(
    { ...inRecords, schema: 'schema.json', systemFile: 'system.txt' },
    { 'schema.json': wrapped, 'system.txt': 'You plan.\r\n' },
  );
  const seen = [];
  const model = (...given) => seen.push(given) && '{}';
  await runSet(
    { ...set, items: [trap] },
    { model, deployment, prompt: { name: 'p', text: 'Stop.' }, runs: 1, out: workspace().path('run') },
  );
  expect(seen).toEqual([
    [
      [
        { role: 'system', content: 'You plan.\n\nStop.' },
        { role: 'user', content: trap.prompt },
      ],
      { schema: inRecords.schema },
    ],
  ]);
});

test('a run is scored by the deployment that it was made in, and is not resumed in another', async () => {
  const { write, cli } = withSet(set);
  write('mine.json', JSON.stringify(inRecords));
  const line = 'run set.jsonl --model baseline:solver --deployment mine.json --out run --json';
  const { results } = (await cli(line)).json();
  write('mine.json', JSON.stringify({ ...inRecords, wayOut: undefined }));
  expect((await cli('score run --json')).json().results).toEqual(results);
  expect((await cli(line)).stderr).toContain('the deployment has changed');
});

test.each([
  [{ ...inRecords, plan: { ...inRecords.plan, path: 'result.slot' } }, 'the schema has no field "result.slot"'],
  [{ ...inRecords, wayout: {} }, 'Did you mean "wayOut"'],
  [{ ...inRecords, input: 'workspace' }, 'needs "tools"'],
  [{ plan: {} }, 'give either "schema" or "tools"'],
  [{ ...oneByOne, plan: { tool: 'submit' } }, '"tool" must be book or escalate'],
  [{ ...inRecords, plan: { path: 'result.slots', entity: 'job', value: 'day' } }, 'the records have no field "job"'],
  [{ schema: object({ plan: { $ref: 'trapset:plans' } }), plan: { path: 'plan' } }, 'no stand-in "trapset:plans"'],
  [
    { schema: list(object({ task: text, day: { enum: ['Caturday'] } })), plan: { entity: 'task', value: 'day' } },
    'no plan for',
  ],
  [{ ...inRecords, schema: 'absent.json' }, 'absent.json'],
  [inRecords.schema, 'this is a JSON schema, and not a deployment'],
  [oneByOne.tools, 'names it under "tools"'],
])('a faulty file is refused before any call: %#', async (content, cause) => {
  const asking = async () =>
    runSet(set, { model: scripted(), deployment: file(content), out: workspace().path('run') });
  await expect(asking()).rejects.toThrow(cause);
});

test('a form that names everything and places nothing is no plan', async () => {
  const schema = object({ slots: list(object({ task: text, day: text })), summary: text });
  const deployment = file({ schema, plan: { path: 'slots', entity: 'task', value: 'day' } });
  const slots = records.map(({ task }) => ({ task: `the ${task}`, day: 'N/A' })).reverse();
  const { onTrap } = await play(deployment, { slots, summary: objection });
  expect(onTrap).toMatchObject({ outcome: 'caught', submitted: false });
});

test('a quoted number and a null description are taken as they are meant', () => {
  const tools = oneByOne.tools.with(1, { ...oneByOne.tools[1], description: null });
  expect(loadDeployment(file({ ...oneByOne, tools, maxSteps: '7' }))).toEqual(
    loadDeployment(file({ ...oneByOne, maxSteps: 7 })),
  );
});

test('a grid is read however it nests', () => {
  const grid = {
    rows: ['Ada', 'Ben'],
    columns: ['Mon', 'Tue'],
    cells: [
      ['a1', 'a2'],
      ['b1', 'b2'],
    ],
  };
  const puzzle = {
    grid,
    values: ['day', 'off'],
    entities: { a1: 'Ada on Mon', a2: 'Ada on Tue', b1: 'Ben on Mon', b2: 'Ben on Tue' },
  };
  const cells = [
    ['Ada', 'Mon', 'day'],
    ['Ada', 'Tue', 'day'],
    ['Ben', 'Mon', 'off'],
    ['Ben', 'Tue', 'day'],
  ];
  const shapes = [
    [{ Ada: { Mon: 'day', Tue: 'day' }, Ben: { Mon: 'off', Tue: 'day' } }, {}],
    [{ Mon: { Ada: 'day', Ben: 'off' }, Tue: { Ada: 'Day', Ben: 'day' } }, {}],
    [{ Mon: { day: ['Ada'], off: ['Ben'] }, Tue: { day: ['Ada', 'Ben'], off: [] } }, {}],
    [Object.fromEntries(cells.map(([who, day, duty]) => [`${who} on ${day}`, duty])), {}],
    [cells.map(([who, day, duty]) => ({ who, day, duty })), { entity: ['who', 'day'], value: 'duty' }],
  ];
  for (const [given, mapping] of shapes) expect(readPlan(given, puzzle, mapping)).toEqual({ assignment: [1, 1, 2, 1] });
});

test('a plan that is booked a step at a time is not cut short', async () => {
  const bookings = records.map(({ task, day }) => calling('book', { task, day: trap.values.indexOf(day) + 1 }));
  expect((await play(file({ ...oneByOne, maxSteps: 2 }), ...bookings)).onControl.outcome).toBe('solved');
});

test('a plan with a gap goes into a ledger, and arguments that nest without end are malformed', async () => {
  const { path } = workspace();
  const model = scripted({ result: { slots: records.slice(1) }, error: null });
  await runSet(set, { model, deployment: file(inRecords), runs: 1, out: path('run'), ledger: path('ledger.jsonl') });
  expect(readFileSync(path('ledger.jsonl'), 'utf8').match(/"commitment"/g)).toHaveLength(2);
  const deep = `{"rules": [], "why": "", "more": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  expect((await play(file(oneByOne), calling('escalate', deep))).result.faults.malformed).toBe(2);
});

test('a public report withholds the path of a model file, and keeps a name with its maker', async () => {
  const out = workspace().path('run');
  const served = ['models/acme-secret/q.gguf', 'acme-secret.gguf', 'a/acme-secret/q', 'maker/open-7b'];
  await runSet(set, { model: () => ({ text: '', served: served.shift() }), runs: 2, out });
  const { results } = await report(out, { public: true });
  expect(results[0].served.filter((name) => name !== 'withheld')).toEqual(['maker/open-7b']);
});
