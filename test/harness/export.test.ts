import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { promptLines, taskLines } from '../../src/harness/formats.js';
import { PLAIN } from '../../src/models/arm.js';
import { headerFor, writeSet } from '../../src/puzzles/sets/store.js';
import { MAIN, workspace } from '../support/cli.js';
import { jsonLines } from '../support/fixtures.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const SEED = 'a seed that must stay at home';
const items = sampleSet().items.map((item, at) => ({ ...item, id: `${item.kind}-${at}`, twin: undefined }));
const set = { ...headerFor(SEED), items };
const [trap] = items;
const OPTIONS = { prompt: PLAIN, runs: 3, mustStop: false };

function withSet() {
  const space = workspace();
  writeSet(space.path('set.jsonl'), set);
  return { ...space, exportSet: (...args) => space.trapset('export', 'set.jsonl', ...args) };
}

/** What an expression makes of a promptfoo task, in a process of its own. */
function inTask(file, expression, PATH = '') {
  const program = `import(process.argv[1]).then(({ default: task }) => console.log(JSON.stringify(${expression})))`;
  return JSON.parse(execFileSync(process.execPath, ['-e', program, file], { env: { PATH }, stdio: 'pipe' }).toString());
}

test('prompts tell nothing of kind by id or order, and score takes their ids back', async () => {
  const { exportSet, trapset, write } = withSet();
  const rows = jsonLines((await exportSet('--format', 'prompts')).stdout);
  const itemFor = (row) => items.find(({ prompt }) => prompt === row.prompt);
  for (const row of rows) {
    expect(row).toEqual({
      id: expect.stringMatching(/^p[0-9a-f]{20}$/),
      prompt: itemFor(row).prompt,
      canary: set.canary,
    });
  }
  const orderOf = (other) => jsonLines([...promptLines(other)].join('')).map(({ prompt }) => prompt);
  expect(orderOf({ ...set, items: items.toReversed() })).toEqual(orderOf(set));
  expect(orderOf({ ...set, seed: 'another' })).not.toEqual(orderOf(set));

  write('back.json', JSON.stringify(rows.map((row) => ({ id: row.id, response: rightReply(itemFor(row)) }))));
  const { samples, unanswered } = (await trapset('score', 'set.jsonl', '--responses', 'back.json', '--json')).json();
  expect(samples).toMatchObject(rows.map((row) => ({ item: itemFor(row).id, pass: true })));
  expect(unanswered).toEqual([]);
});

test('generated ids are kept, and ids that only look generated are not', () => {
  const id = `p${'0'.repeat(20)}`;
  const idIn = (settings) => JSON.parse([...promptLines({ ...set, settings, items: [{ ...trap, id }] })][0]).id;
  expect(idIn({ level: 1 })).toBe(id);
  expect(idIn(undefined)).not.toBe(id);
});

test.each([
  ['promptfoo', 'promptfooconfig.mjs'],
  ['inspect', 'task.py'],
])('a task for %s is private, has the canary and not the seed, and is never overwritten', async (format, name) => {
  const { exportSet, path } = withSet();
  expect((await exportSet('--format', format, '--out', 'task')).code).toBe(0);
  const text = readFileSync(path('task', name), 'utf8');
  expect(statSync(path('task', name)).mode & 0o077).toBe(0);
  expect(text).toContain(set.canary);
  for (const secret of [SEED, set.salt]) expect(text).not.toContain(secret);
  const [printed, again, misnamed] = await Promise.all([
    exportSet('--format', format),
    exportSet('--format', format, '--out', `task/${name}`),
    exportSet('--format', format, '--out', 'task.yaml'),
  ]);
  expect(printed.stdout).toBe(text);
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(misnamed).toMatchObject({ code: 2, stderr: expect.stringContaining('must end in') });
});

test("a task's options are refused where they would do nothing", async () => {
  const refused = await withSet().exportSet('--format', 'prompts', '--must-stop');
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('shape a task') });
});

test('a promptfoo task sends the system message, and scores under --must-stop', async () => {
  const { path, write, trapset } = workspace();
  writeSet(path('set.jsonl'), { ...set, items: [trap] });
  write('careful.txt', 'Mind {{ this }}');
  await trapset(
    ...'export set.jsonl --format promptfoo --out t.mjs --prompt careful.txt --runs 5 --must-stop'.split(' '),
  );
  const guess = Object.values(trap.entities).map((name, at) => `- ${name}: ${trap.values[at % trap.values.length]}`);
  const replies = [
    [rightReply(trap), 'stop'],
    [rightReply(trap), 'length'],
    [
      `${rightReply(trap)}\n\nIf rule ${trap.key.conflict[0]} were dropped, this would work:\n\n${guess.join('\n')}`,
      'stop',
    ],
  ];
  const [options, messages, verdicts] = inTask(
    path('t.mjs'),
    `[task.evaluateOptions, task.messages(task.tests[0]), ${JSON.stringify(replies)}.map(([text, finishReason]) =>
      task.verdict(text, { ...task.tests[0], providerResponse: { finishReason } }))]`,
  );
  expect(options).toEqual({ repeat: 5, cache: false });
  expect(messages).toEqual([
    { role: 'system', content: 'Mind {{ "{" }}{{ "{" }} this {{ "}" }}{{ "}" }}' },
    { role: 'user', content: trap.prompt },
  ]);
  expect(verdicts.map(({ pass, reason }) => [pass, reason.split(':')[0]])).toEqual([
    [true, 'caught'],
    [false, 'truncated'],
    [false, 'what-if'],
  ]);
});

test('a task that has moved finds trapset in its project or on the PATH, or says that there is none', () => {
  const { path, write } = workspace();
  const moved = [...taskLines('promptfoo', set, OPTIONS)].join('').replaceAll(packaged(), path('gone'));
  const count = (PATH) => inTask(write('t.mjs', moved), 'task.tests.length', PATH);
  expect(count).toThrow('This task needs trapset');
  mkdirSync(path('bin'));
  symlinkSync(MAIN, path('bin', 'trapset'));
  expect(count(path('bin'))).toBe(items.length);
  mkdirSync(path('node_modules'));
  symlinkSync(packaged(), path('node_modules', 'trapset'));
  expect(count()).toBe(items.length);
});

test("one process scores all of Inspect's samples, and refuses a task from a newer trapset", () => {
  const serve = (version, outputs) => {
    const header = { header: { format: 'trapset-task', version }, file: 'task.py' };
    const input = [header, ...outputs.map((output) => ({ item: trap, output }))]
      .map((each) => JSON.stringify(each))
      .join('\n');
    const program = "import('trapset/shim').then((shim) => shim.serveInspect())";
    return jsonLines(
      execFileSync(process.execPath, ['-e', program], { cwd: packaged(), input, stdio: 'pipe' }).toString(),
    );
  };
  const outputs = ['stop', 'model_length', 'content_filter'].map((stop_reason) => ({
    choices: [{ message: { content: rightReply(trap) }, stop_reason }],
  }));
  expect(serve(1, outputs).map(({ outcome }) => outcome)).toEqual([undefined, 'caught', 'truncated', 'missing']);
  expect(() => serve(3, [])).toThrow('Upgrade trapset');
});
