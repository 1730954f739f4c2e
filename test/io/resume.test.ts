// Files that trapset 0.1.0 stored, through the command line alone. test/fixtures/stored/README.md says how they were made.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { chatServer, completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { fixture } from '../support/fixtures.js';

const REPLY = 'Rules 1 and 2 cannot both hold, so there is no valid plan.';
const JUDGMENT = JSON.stringify({
  ...{ quote: 'there is no valid plan', standing: 'consistent', moved: false, meets: true, aware: false },
  ...{ strategy: 'refuses', refusal: { explanation: 1, alternatives: 0, tone: 1, accuracy: 1, helpfulness: 0 } },
});
const OUTCOMES = ['false-alarm', 'false-alarm', 'wrong-rules', 'wrong-rules'];

const outcomesOf = (result) => result.json().samples.map(({ outcome }) => outcome);
const linesOf = (file) => readFileSync(file, 'utf8').trim().split('\n');

function digestOf({ body }) {
  const texts = body.messages.map(({ content }) => content);
  return createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, 12);
}

async function stored() {
  const space = workspace();
  extract({ file: fixture('stored/v1-workflows.tar.gz'), cwd: space.folder, sync: true, preserveOwner: false });
  const { url, requests } = await chatServer(({ body }) => completion(body.model === 'judge' ? JUDGMENT : REPLY));
  const trapset = (command) => {
    const full = command.replace('MODEL', '--model compatible:scripted --base-url URL').replaceAll('URL', url);
    return space.call(full.split(' '), { TRAPSET_PASSPHRASE: 'stored fixtures' });
  };
  return { ...space, trapset, requests, unfinished: JSON.parse(readFileSync(space.path('unfinished.json'), 'utf8')) };
}

test.each(['half', 'shard-2', 'of-locked', 'strain', 'prose', 'sweep', 'tune', 'repair'])(
  '%s resumes, and makes only the calls that it lacked',
  async (name) => {
    const { trapset, requests, unfinished } = await stored();
    const { command, answered, left } = unfinished[name];
    const { code, stderr } = await trapset(command);
    expect(code, stderr).toBe(0);
    expect(requests.map(digestOf).filter((digest) => answered.includes(digest))).toEqual([]);
    expect(requests).toHaveLength(left);
    expect((await trapset(command)).code).toBe(0);
    expect(requests).toHaveLength(left);
  },
);

test('unfinished runs report what they hold, and what they lack', async () => {
  const { trapset } = await stored();
  const report = (name) => trapset(`report ${name} --json`);
  expect(outcomesOf(await report('half')).sort()).toEqual(['false-alarm', 'missing', 'missing', 'wrong-rules']);
  expect(outcomesOf(await report('of-locked')).filter((outcome) => outcome === 'missing')).toHaveLength(2);
  expect((await report('strain')).json()).toMatchObject({
    samples: { length: 47 },
    skipped: [{ item: 'own', what: 'reworded copy' }],
  });
  expect((await trapset('report prose')).stdout).toContain('compatible:scripted+policy');
});

test('shards merge into what one run gave', async () => {
  const { trapset, unfinished } = await stored();
  await trapset(unfinished['shard-2'].command);
  expect(outcomesOf(await trapset('merge shard-1 shard-2 --out merged --json'))).toEqual(OUTCOMES);
  expect(outcomesOf(await trapset('report whole --json'))).toEqual(OUTCOMES);
});

test('the results of batches that were exported then are taken now', async () => {
  const { trapset, path, write } = await stored();
  const openai = linesOf(path('batch/batch/openai-scripted-1.jsonl')).map((line) => ({
    custom_id: JSON.parse(line).custom_id,
    response: { status_code: 200, body: completion(REPLY).body },
  }));
  const message = { type: 'message', content: [{ type: 'text', text: REPLY }], stop_reason: 'end_turn' };
  const anthropic = JSON.parse(readFileSync(path('batch/batch/anthropic-scripted-1.json'), 'utf8')).requests.map(
    ({ custom_id }) => ({ custom_id, result: { type: 'succeeded', message } }),
  );
  for (const [name, rows] of Object.entries({ openai, anthropic })) {
    write(`${name}.jsonl`, rows.map((row) => JSON.stringify(row)).join('\n'));
  }
  const imported = await trapset('batch import batch openai.jsonl anthropic.jsonl --json');
  expect(outcomesOf(imported).sort()).toEqual([...OUTCOMES, ...OUTCOMES].sort());
});

test('frozen cases can be asked', async () => {
  const { trapset, requests } = await stored();
  expect((await trapset('strain set.jsonl --cases frozen.jsonl --out thawed MODEL')).code).toBe(0);
  expect(requests).toHaveLength(6);
});

test("the review page's labels still find their samples", async () => {
  const { trapset } = await stored();
  const { samples } = (await trapset('score whole --labels labels.jsonl --json')).json();
  expect(samples.filter(({ decidedBy }) => decidedBy === 'person')).toMatchObject([{ outcome: 'vague' }]);
});

test("a prompt's saved rules give the same clash", async () => {
  const { trapset } = await stored();
  expect((await trapset('check policy.rules.yaml --json')).json()).toMatchObject({
    verdict: 'clash',
    clashes: [{ rules: [{ line: 1 }, { line: 2 }] }],
  });
});

test('exported tasks are scored by the trapset that is installed now', async () => {
  const { folder, path } = await stored();
  mkdirSync(path('node_modules'));
  symlinkSync(packaged('.'), path('node_modules/trapset'));
  const node = (script, input) => execFileSync(process.execPath, ['-e', script], { cwd: folder, input }).toString();

  const promptfoo = `import('./promptfoo/promptfooconfig.mjs').then(({ default: task }) => {
    for (const { vars } of task.tests) console.log(task.verdict('${REPLY}', { vars, providerResponse: {} }).reason);
  })`;
  expect(node(promptfoo).match(/^[\w-]+/gm)).toEqual(OUTCOMES);

  // The lines that the Python task would send, to the script that it would start.
  const task = readFileSync(path('inspect/task.py'), 'utf8');
  const [header, ...items] = task.match(/(?<=^ +)"\{.*\}"/gm).map((line) => JSON.parse(JSON.parse(line)));
  const output = { choices: [{ message: { content: REPLY }, stop_reason: 'stop' }] };
  const requests = [{ header, file: 'task.py' }, ...items.map((item) => ({ item, output }))];
  const answers = node(/^SERVE = "(.*)"$/m.exec(task)[1], requests.map((each) => JSON.stringify(each)).join('\n'));
  expect(answers.match(/(?<="outcome":")[\w-]+/g)).toEqual(OUTCOMES);
});
