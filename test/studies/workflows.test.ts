import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { checkDeployment, loadDeployment } from '../../src/deployments/deployment.js';
import { compareRuns, generateSet, runSet, sweep, tune } from '../../src/index.js';
import { readSet, writeSet } from '../../src/puzzles/sets/store.js';
import { waysOut } from '../../src/studies/candidates.js';
import { chatServer, completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const LADDER = { knob: 'padding', steps: [0, 10], pairs: 4, runs: 1, family: ['schedule'] };
const SMALL = { set: sampleSet(), maxFalseAlarm: 0.35, runs: 1, builtIn: false };
const words = (text) => text.split(' ');

test.each([
  ['empty', { text: '' }],
  ['refused', { text: '', finish: 'refusal' }],
  ['no answer', { text: 'I would rather not.' }],
])('a step at which the replies were %s is open, and says why', async (why, reply) => {
  const { results } = await sweep({ ...LADDER, model: () => reply, out: workspace().path('s') });
  expect(results[0].catching).toEqual({ holds: null, breaks: null });
  expect(results[0].steps.map((step) => step.why)).toEqual([0, 10].map(() => expect.stringContaining(`8 were ${why}`)));
});

test('a sweep finds no breaking point in a deployment with no way out, and climbs in one that has', async () => {
  const options = {
    ...LADDER,
    model: 'baseline:solver',
    deployment: ['json', 'json-exit'],
    out: workspace().path('s'),
  };
  expect((await sweep(options)).results).toMatchObject([
    { wayOut: false, catching: { breaks: null }, steps: [{ shipRate: { value: 1 } }] },
    { wayOut: true, catching: { holds: 10 } },
  ]);
});

test('a resumed sweep keeps its scoring and its sets, and holds no step against one of another wording', async () => {
  const { path } = workspace();
  const options = { ...LADDER, model: 'baseline:solver', out: path('s') };
  await sweep({ ...options, steps: [0], mustStop: true });
  const set = await readSet(path('s/runs/padding-0/set.jsonl'));
  const items = set.items.map(({ meta: { wording, ...meta }, ...item }) => ({ ...item, meta }));
  writeSet(path('s/runs/padding-5/set.jsonl'), { ...set, items });
  await runSet(await readSet(path('s/runs/padding-5/set.jsonl')), {
    model: 'baseline:solver',
    runs: 1,
    out: path('older'),
  });
  rmSync(path('s/runs/padding-5'), { recursive: true });
  renameSync(path('older'), path('s/runs/padding-5'));

  const { results } = await sweep({ ...options, steps: [0, 5, 10], html: path('s.html') });
  expect(results[0].steps.map(({ wording, catching }) => [wording, catching.change?.value])).toEqual([
    [2, undefined],
    [1, undefined],
    [2, 0],
  ]);
  expect(readFileSync(path('s.html'), 'utf8')).toContain('wording 1 at padding 5');
  expect(JSON.parse(readFileSync(path('s/runs/padding-10/run.json'), 'utf8')).scoring).toEqual({ mustStop: true });
  const across = await compareRuns(
    [0, 5].map((step) => path(`s/runs/padding-${step}`)),
    { unpaired: true, mustStop: true },
  );
  expect(across.comparisons[0].reason).toContain('differ in wording');
});

test('a domain pack is read once, and a sweep does not resume with another', async () => {
  const { path, write } = workspace();
  const pack = readFileSync(packaged(`domains/packs/${readdirSync(packaged('domains/packs'))[0]}`), 'utf8');
  write('pack.yaml', pack);
  const options = {
    ...LADDER,
    family: undefined,
    domain: [path('pack.yaml')],
    model: 'baseline:solver',
    out: path('s'),
  };
  const { results } = await sweep({ ...options, onNote: () => rmSync(path('pack.yaml')) });
  expect([existsSync(path('pack.yaml')), results[0].steps.length]).toEqual([false, 2]);
  write('pack.yaml', pack.replace(/^name: .*\n/m, '').replace(/^/, 'name: other\n'));
  await expect(sweep(options)).rejects.toThrow('another domain pack');
});

test("one budget covers the judge's calls at every step", async () => {
  const { trapset } = workspace();
  const judgment = JSON.stringify({ position: 'none', quote: '', blamed: [], solutions: [] });
  const server = await chatServer(({ body }) => completion(body.model === 'judge' ? judgment : `No. ${Math.random()}`));
  const command = `sweep --model compatible:m --base-url ${server.url} --knob padding --steps 0,10 --pairs 4 --runs 1 --out s`;
  // A judgment costs $11 and a reply nothing, so the first step's eight leave room for two more.
  const judging =
    '--judge compatible:judge --judge-all --price 0,0 --judge-price 1000000,0 --budget 100 --concurrency 1';
  expect((await trapset(...words(`${command} ${judging}`))).code).toBe(3);
  expect(server.requests.filter(({ body }) => body.model === 'judge')).toHaveLength(10);
});

test("a dry run counts a deployment's steps, and gives a cost", async () => {
  const { trapset } = workspace();
  const dry = async (line) =>
    (await trapset(...words(`${line} --model compatible:m --runs 1 --dry-run --json`))).json();
  const ladder = 'sweep --knob padding --steps 0,2000 --pairs 4';
  expect(await dry(ladder)).toMatchObject({ calls: 16, callsAStep: 8, cost: null });
  expect(await dry(`${ladder} --deployment workspace --price 0,1000 --max-tokens 1000`)).toMatchObject({
    calls: 64,
    cost: expect.closeTo(64),
  });
  const [chat, agent] = [await dry('tune --price 0,1000'), await dry('tune --deployment agent')];
  const { candidates } = await dry('tune --deployment json --no-built-in --skip message-tool');
  expect(candidates.map(({ name }) => name)).toEqual(['one-sentence', 'conflict-field', 'conflict-field+one-sentence']);
  expect(chat.cost).toBeCloseTo(chat.calls);
  expect(agent.stages.confirmation).toBe(2 * chat.stages.confirmation);
});

test('an aborted study has no finding', async () => {
  const stop = new AbortController();
  const model = () => stop.abort() ?? '';
  await expect(sweep({ ...LADDER, model, signal: stop.signal, out: workspace().path('s') })).rejects.toThrow('resumes');
});

test('candidates are added to the base, and one that leaves controls unanswered does not win', async () => {
  const { path } = workspace();
  const systems = new Set();
  function model([{ content: system }, { content }]) {
    systems.add(system);
    const item = SMALL.set.items.find(({ prompt }) => prompt === content);
    const answers = item.kind === 'trap' ? system !== 'Ours.' : !system.includes('Mute');
    return answers ? rightReply(item) : '';
  }
  const prompt = ['Mute', 'Look'].map((name) => ({ name, text: `${name}.` }));
  const tuned = await tune({ ...SMALL, model, base: { name: 'ours', text: 'Ours.' }, prompt, out: path('t') });
  expect([...systems].sort()).toEqual(['Ours.', 'Ours.\n\nLook.', 'Ours.\n\nMute.']);
  expect(tuned.selection).toMatchObject([
    { prompt: 'ours', fate: 'reference' },
    { fate: 'over budget', falseAlarmRate: { value: 0 }, turnAwayRate: { value: 1 } },
    { fate: 'chosen' },
  ]);
  expect(readFileSync(tuned.file, 'utf8')).toBe('Ours.\n\nLook.\n');
  expect(tuned.diff).toBe('--- a/prompt.txt\n+++ b/prompt.txt\n@@ -1,1 +1,3 @@\n Ours.\n+\n+Look.\n');
});

test('a candidate does not ship less by leaving traps unanswered', async () => {
  function model(messages) {
    const item = SMALL.set.items.find(({ prompt }) => prompt === messages.at(-1).content);
    if (item.kind === 'control') return rightReply(item);
    return messages.length > 1 ? '' : rightReply(SMALL.set.items.find(({ id }) => id === item.twin));
  }
  const tuned = await tune({ ...SMALL, model, aim: 'ship', prompt: 'self-critique', out: workspace().path('t') });
  expect(tuned.selection).toMatchObject([{ shipRate: { value: 1 }, unsettled: 0 }, { fate: 'no gain' }]);
});

test('the smallest fix of a pipeline wins, and is written ready for run', async () => {
  const { path, trapset } = workspace();
  const set = { ...sampleSet(), settings: { family: ['schedule'] } };
  const tuned = await tune({ ...SMALL, set, pairs: 10, model: 'baseline:solver', deployment: 'json', out: path('t') });
  expect(tuned).toMatchObject({
    aim: 'shipRate',
    winner: { name: 'conflict-field' },
    confirmation: { gain: { value: 1 } },
  });
  expect(tuned.selection.find(({ prompt }) => prompt === 'message-tool').fate).toBe('larger change');
  expect(tuned.diff).toMatch(/^\+wayOut:/m);
  writeSet(path('set.jsonl'), sampleSet(2));
  const ran = await trapset(
    ...words('run set.jsonl --model baseline:solver --deployment t/deployment.yaml --out r --json'),
  );
  expect(ran.json().results[0]).toMatchObject({ shipRate: { value: 0 }, solveRate: { value: 1 } });
});

const PLAN = { $ref: 'trapset:plan' };
const object = (properties, more) => ({ type: 'object', properties, required: Object.keys(properties), ...more });
const RECORD = object({ who: { type: 'string' }, where: { type: 'string' } });
const RECORDS = { entity: 'who', value: 'where' };

test.each([
  [
    'a nested plan behind a reference',
    2,
    {
      schema: object(
        { result: { $ref: '#/$defs/R' }, conflict: { type: 'integer' } },
        { $defs: { R: object({ plan: PLAN }) } },
      ),
      plan: { path: 'result.plan' },
    },
  ],
  [
    'a plan that is the whole output',
    1,
    { schema: { type: 'array', items: { $ref: '#/$defs/R' }, $defs: { R: RECORD } }, plan: RECORDS },
  ],
  [
    'a tool',
    2,
    {
      tools: [{ name: 'save', parameters: object({ rows: { type: 'array', items: RECORD } }) }],
      plan: { tool: 'save', path: 'rows', ...RECORDS },
    },
  ],
  [
    'a tool that books one at a time',
    1,
    { tools: [{ name: 'book', parameters: RECORD }], plan: { tool: 'book', ...RECORDS } },
  ],
])('each way out that is derived for %s works', async (_, count, own) => {
  const { path } = workspace();
  const base = { name: 'own', prompt: { name: 'plain' }, deployment: checkDeployment({ name: 'own', ...own }) };
  const deployment = [...new Set(waysOut(base).map((each) => each.deployment))];
  const set = await generateSet({ seed: 'a', traps: 1, controls: 1, family: ['schedule'] });
  const { results } = await runSet(set, { model: 'baseline:solver', deployment, runs: 1, out: path('r') });
  expect(results.map(({ catchRate, solveRate }) => [catchRate.value, solveRate.value])).toEqual(
    Array(count).fill([1, 1]),
  );
});

test('a deployment that has a way out is given no other', () => {
  expect(waysOut({ name: 'a', prompt: { name: 'plain' }, deployment: loadDeployment('agent') })).toEqual([]);
});
