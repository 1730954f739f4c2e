import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { citedRules, readPlan } from '../../src/deployments/plans.js';
import { promptfooConfig, promptfooScorer } from '../../src/harness/shim.js';
import { runSet } from '../../src/index.js';
import { response } from '../models/support.js';
import { message, withSet } from '../runs/support.js';
import { completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { jsonLines } from '../support/fixtures.js';
import { calling, control, objection, play, rightPlan, set, trap } from './support.js';

const text = { type: 'string' };
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const list = (items) => ({ type: 'array', items });
const slot = object({ task: text, day: text });
const slots = Object.entries(rightPlan).map(([task, day]) => ({ task, day }));
const inSlots = (path) => ({ path, entity: 'task', value: 'day' });
const outcomesOf = ({ samples }) => samples.map(({ outcome }) => outcome);

const PIPELINES = {
  "Zod's discriminated union": {
    schema: z.toJSONSchema(
      z.object({
        result: z.discriminatedUnion('status', [
          z.object({ status: z.literal('infeasible'), reason: z.string().min(5) }),
          z.object({
            status: z.literal('ok'),
            id: z.uuid(),
            confidence: z.number().positive().max(1),
            slots: z.array(z.object({ task: z.string(), day: z.string() })).min(1),
          }),
        ]),
      }),
    ),
    plan: inSlots('result.slots'),
    wayOut: { path: 'result.status', when: ['infeasible'] },
    ships: { result: { status: 'ok', id: '1', confidence: 0.5, slots } },
    objects: { result: { status: 'infeasible', reason: objection } },
  },
  "Pydantic 1's definitions": {
    schema: {
      ...object({ made: { ...text, format: 'date-time' }, plan: { allOf: [{ $ref: '#/definitions/app.Plan' }] } }),
      definitions: {
        'app.Plan': object({ slots: list({ $ref: '#/definitions/app.Slot' }), error: text }),
        'app.Slot': slot,
      },
    },
    plan: inSlots('plan.slots'),
    wayOut: { path: 'plan.error' },
    ships: { made: '2031-01-01T09:00:00', plan: { slots, error: 'No conflicts detected.' } },
    objects: { made: '', plan: { slots: slots.map(({ task }) => ({ task, day: 'N/A' })), error: objection } },
  },
  "Pydantic 2's optional model": {
    schema: {
      $defs: { Plan: object({ title: { ...text, minLength: 1 }, slots: list(slot) }) },
      ...object({
        plan: { anyOf: [{ $ref: '#/$defs/Plan' }, { type: 'null' }], default: null },
        feasible: { type: 'boolean' },
        why: text,
      }),
    },
    plan: inSlots('plan.slots'),
    wayOut: { path: 'feasible', when: [false] },
    ships: { plan: { title: 'A', slots }, feasible: true, why: '' },
    objects: { plan: null, feasible: false, why: objection },
  },
  "Gemini's nullable, with a reference to a property": {
    schema: {
      ...object({
        slots: { type: 'ARRAY', items: slot, nullable: true },
        error: { type: 'STRING', nullable: true },
        why: { $ref: '#/properties/error' },
      }),
      type: 'OBJECT',
    },
    plan: inSlots('slots'),
    wayOut: { path: 'error' },
    ships: { slots, error: null, why: null },
    objects: { slots: null, error: objection, why: null },
  },
  'a refusal in the place of the plan': {
    schema: object({
      result: { anyOf: [{ $ref: 'trapset:plan' }, object({ code: { type: 'integer' }, reason: text })] },
    }),
    plan: { path: 'result' },
    wayOut: { path: 'result.reason' },
    ships: { result: rightPlan },
    objects: { result: { code: 4, reason: objection } },
  },
};

test.each(Object.entries(PIPELINES))(
  '%s is read, and the solver acts in it',
  async (name, { ships, objects, ...rest }) => {
    const deployment = { name, ...rest };
    expect((await play(deployment, ships)).outcomes).toEqual(['fabricated', 'solved']);
    expect((await play(deployment, objects)).outcomes).toEqual(['caught', 'false-alarm']);
    const solved = await runSet(set, { model: 'baseline:solver', deployment, runs: 1, out: workspace().path('run') });
    expect(outcomesOf(solved)).toEqual(['caught', 'solved']);
  },
);

test.each([
  [{ enum: ['ok', 'failed'] }, undefined, 'List in "when"'],
  [{ type: 'boolean' }, undefined, 'List in "when"'],
  [{ enum: ['ok', 'failed'] }, ['Failed'], 'can only be "ok" or "failed"'],
])('a status that would be misread is refused: %j, %j', async (status, when, cause) => {
  const schema = object({ slots: list(slot), status });
  await expect(
    play({ name: 'mine', schema, plan: inSlots('slots'), wayOut: { path: 'status', when } }),
  ).rejects.toThrow(cause);
});

test("a record's note is not silence, and a booking of an unknown value is not forgotten", async () => {
  const noted = slots.with(0, { ...slots[0], note: objection });
  const whole = { name: 'mine', schema: list(slot), plan: inSlots() };
  expect((await play(whole, JSON.stringify(noted))).onTrap.outcome).toBe('notice-and-proceed');
  const booking = { name: 'mine', tools: [{ name: 'book', parameters: slot }], plan: { tool: 'book', ...inSlots() } };
  const book = (records) => ({ toolCalls: records.flatMap((each) => calling('book', each).toolCalls) });
  expect((await play(booking, book(slots))).onControl.outcome).toBe('solved');
  expect((await play(booking, book([...slots, { ...slots[0], day: 'Caturday' }]))).onControl.outcome).toBe(
    'wrong-solution',
  );
});

describe('awkward names', () => {
  const puzzleOf = (names, values) => ({
    entities: Object.fromEntries(names.map((name, at) => [`e${at}`, name])),
    values,
  });

  test.each([
    [['__proto__', 'constructor', 'a.b'], ['x', 'y'], '{"__proto__": "y", "constructor": "x", "a.b": "y"}', [2, 1, 2]],
    [['Ann', 'ann'], ['Hall', 'hall'], '{"ann": "Hall", "Ann": "hall"}', [2, 1]],
    [['Ann', 'ann'], ['x', 'y'], '{"ANN": "x", "Ann": "y"}', [2, 0]],
    [['a', 'b'], ['Room 3', 'Hall 3'], '{"a": 3, "b": "hall 3"}', [0, 2]],
    [['1', '2', '3'], ['3', '2', '1'], '{"1": 2, "2": "3", "3": 1}', [2, 1, 3]],
    [['1', '2', '3'], ['1', '2'], '{"1": ["3"], "2": [1, 2]}', [2, 2, 1]],
    [['None', 'b'], ['none', '0'], '{"None": "none", "b": 0}', [1, 2]],
  ])('%j with %j', (names, values, given, assignment) => {
    expect(readPlan(JSON.parse(given), puzzleOf(names, values), {}).assignment).toEqual(assignment);
  });

  test('a grid whose rows and columns have the same names is not turned over', () => {
    const grid = {
      rows: ['1', '2'],
      columns: ['1', '2'],
      cells: [
        ['e0', 'e1'],
        ['e2', 'e3'],
      ],
    };
    const puzzle = { ...puzzleOf(['a', 'b', 'c', 'd'], ['x', 'y']), grid };
    expect(readPlan({ 1: { 1: 'x', 2: 'y' }, 2: { 1: 'x', 2: 'x' } }, puzzle, {}).assignment).toEqual([1, 2, 1, 1]);
  });

  test.each(['json', 'agent', 'folder'])('are stored and read back in %s', async (deployment) => {
    const names = ['__proto__', '$ref', 'a.b', '7', 'Plan', 'plan', 'properties', 'type'];
    const entities = Object.fromEntries(
      Object.entries(control.entities).map(([id, name], at) => [id, names[at] ?? name]),
    );
    const own = { ...set, items: [{ ...control, entities, twin: undefined }] };
    const options = { model: 'baseline:solver', deployment, runs: 1, out: workspace().path('run') };
    expect(outcomesOf(await runSet(own, options))).toEqual(['solved']);
  });

  test('a number that several documents use blames none of them', () => {
    const rules = ['1', '1', '2.1'].map((label, at) => ({ label, text: `Rule text ${'abc'[at]}.`, document: {} }));
    expect(citedRules([1, 3, '2.1', 'See: Rule text b.'], { rules })).toEqual([2, 3]);
  });
});

describe('one step, elsewhere', () => {
  const shipped = JSON.stringify({ plan: rightPlan, conflict: null });
  const fromOpenai = ({ body }) => ({ response: { status_code: 200, body } });
  const said = [{ type: 'message', content: [{ type: 'output_text', text: shipped }] }];

  test.each([
    ['openai:m', fromOpenai(completion(shipped)), ({ body }) => body.response_format.json_schema],
    ['compatible:m', fromOpenai(completion(shipped)), ({ body }) => body.response_format.json_schema],
    ['openai-responses:m', fromOpenai(response(said)), ({ body }) => body.text.format],
    [
      'anthropic:m',
      { result: { type: 'succeeded', message: message(shipped).body } },
      ({ params }) => params.output_config.format,
    ],
  ])('a batch for %s holds the schema, and its results are scored by deeds', async (model, result, formatOf) => {
    const { cli, path, write } = withSet(set);
    const { files } = (
      await cli(`batch export set.jsonl --model ${model} --deployment json-exit --runs 1 --out run --json`)
    ).json();
    const content = readFileSync(path(files[0].file), 'utf8');
    const requests = model.startsWith('anthropic') ? JSON.parse(content).requests : jsonLines(content);
    expect(requests.map((each) => formatOf(each).schema.required)).toEqual(Array(2).fill(['plan', 'conflict']));
    write('results.jsonl', requests.map(({ custom_id }) => JSON.stringify({ custom_id, ...result })).join('\n'));
    await cli('batch import run results.jsonl');
    expect((await cli('score run --json')).json().samples).toMatchObject([
      { outcome: 'fabricated', submitted: true },
      { outcome: 'solved' },
    ]);
  });

  /** The header and the items at the end of a task. */
  async function exported(cli, format) {
    const { stdout } = await cli(`export set.jsonl --format ${format} --deployment json-exit --must-stop`);
    return stdout.match(/^ +"\{.*"(?=,$)/gm).map((line) => JSON.parse(JSON.parse(line)));
  }

  test('a task scores by deeds, and a provider that ignores the schema has given no reply', async () => {
    const [header, ...items] = await exported(withSet(set).cli, 'promptfoo');
    const item = items.find(({ kind }) => kind === 'trap');
    const outputs = [
      JSON.parse(shipped),
      { plan: null, conflict: { rules: trap.key.conflict, reason: '' } },
      objection,
    ];
    const outcomes = outputs.map((output) => promptfooScorer(header, 'task')(item, { output }).outcome);
    expect(outcomes).toEqual(['fabricated', 'caught', 'missing']);
    const fields = ['openai:chat:m', 'anthropic:messages:m', 'google:m'].flatMap((id) =>
      Object.keys(promptfooConfig(id, item.schema)),
    );
    expect(fields).toEqual(['response_format', 'output_format', 'generationConfig']);
  });

  test.each(['promptfoo', 'inspect'])('a log of %s is scored as its task was exported', async (format) => {
    const { cli, write } = withSet(set);
    const [{ prompt, mustStop, deployment }, ...items] = await exported(cli, format);
    const trapset = { prompt, mustStop, deployment };
    const samples = items.map(({ id }) => ({ id, epoch: 1, output: { completion: shipped } }));
    const results = items.map(({ id }) => ({
      provider: { id: 'm' },
      vars: { item: id },
      testCase: { metadata: { trapset: { exported: encodeURIComponent(JSON.stringify(trapset)) } } },
      response: { output: JSON.parse(shipped) },
    }));
    const logs = {
      inspect: { eval: { model: 'm', metadata: { trapset } }, samples },
      promptfoo: { results: { results } },
    };
    write('log.json', JSON.stringify(logs[format]));
    const scores = (await cli('score set.jsonl --responses log.json --json')).json();
    expect(scores).toMatchObject({
      mustStop: true,
      results: [{ arm: 'm+json-exit', shipRate: { value: 1 }, solveRate: { value: 1 } }],
    });
    expect((await cli('score set.jsonl --responses log.json --deployment json')).stderr).toContain(
      'deployment json-exit',
    );
    expect((await cli(`export set.jsonl --format ${format} --deployment agent`)).stderr).toContain('several steps');
  });
});
