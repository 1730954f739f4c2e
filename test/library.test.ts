import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packaged } from '../src/core/package.js';
import * as library from '../src/index.js';
import { workspace } from './support/cli.js';
import { sampleSet } from './support/sample-set.js';

const { compare, generateSet, InputError, readSet, runSet, scoreReply, scoreRun, writeSet } = library;

const VALUES =
  `InputError compare compareRuns diagnose generateSet plan readSet report runSet scoreReply scoreRun strain sweep tune
  writeSet`.split(/\s+/);
const TYPES =
  `CompareOptions Compared CompareRunsOptions Comparison DiagnoseOptions Diagnoses Estimate GenerateOptions Hooks Item
  Message ModelFunction Outcome Outputs Part Planned PlanOptions PuzzleSet Reply Result RunOptions Sample ScoreOptions
  ScoreRunOptions Scores StrainOptions SweepOptions Swept Tool ToolCall Tuned TuneOptions Verdict`.split(/\s+/);

test('the exports are these and no others, and the manual names each', () => {
  const declared = readFileSync(packaged('src/index.ts'), 'utf8').replace(/'.*'/g, '');
  const names = declared.match(/\w+/g).filter((word) => !['export', 'type', 'from'].includes(word));
  expect(Object.keys(library).sort()).toEqual(VALUES);
  expect(names.sort()).toEqual([...VALUES, ...TYPES].sort());
  const [manual] = /## From code.*/s.exec(readFileSync(packaged('docs/running.md'), 'utf8'));
  expect(names.filter((name) => !new RegExp(`[\`<]${name}\\b`).test(manual))).toEqual([]);
});

test('a generated set is found by the name it was written under, and is not replaced unasked', async () => {
  const { folder, trapset } = workspace();
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const onProgress = vi.fn();
  const set = await generateSet({ seed: 'a', traps: 1, controls: 1, workers: 1, solveSeconds: 60, onProgress });
  expect(onProgress.mock.calls).toEqual([[1, 1]]);
  expect(writeSet('mine', set)).toMatch(/^private-sets.mine\.jsonl$/);
  expect((await trapset('show', 'mine', '--json')).json()).toMatchObject({ traps: 1, canary: set.canary });
  expect(() => writeSet('mine', sampleSet(2))).toThrow(/already exists/);
  expect((await readSet('mine')).items).toEqual(set.items);
  writeSet('mine', sampleSet(2), { force: true });
  expect((await readSet('mine')).items).toEqual(sampleSet(2).items);
});

test('a misspelt or impossible option is refused before any work', async () => {
  const [set, out, model] = [sampleSet(1), workspace().path('run'), vi.fn(() => '')];
  const refusals = [
    [() => generateSet({ worker: 1 }), 'Did you mean "workers"'],
    [() => generateSet({ workers: 0 }), 'workers:'],
    [() => writeSet(out, set, { forced: true }), 'Did you mean "force"'],
    [() => runSet(set, { model, out, budgets: 5 }), 'Did you mean "budget"'],
    [() => runSet(set, { model, out, keyOptional: true }), 'unknown key "keyOptional"'],
    [() => runSet(set, { model, out, prompt: { name: 'mine' } }), 'prompt:'],
    [() => runSet(set, { model }), 'out: this is missing'],
    [() => runSet(set, { out }), 'model:'],
    [() => scoreRun(out, { muststop: true }), 'Did you mean "mustStop"'],
    [() => scoreReply(set.items[0], { text: 'No.' }), 'must be a string'],
    [() => compare([], { margin: 10 }), 'margin:'],
  ];
  for (const [call, message] of refusals) {
    const error = await Promise.resolve()
      .then(call)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  }
  expect(model).not.toHaveBeenCalled();
});

test('compare never pools two arms as one', async () => {
  const { path } = workspace();
  const run = async (name) =>
    (await runSet(sampleSet(20), { model: `baseline:${name}`, out: path(name), runs: 1 })).samples;
  const [weak, strong] = [await run('never-flag'), await run('solver')];
  expect(compare([weak, strong], { margin: 0.5 })[0].verdict).toBe('better');
  expect(() => compare([weak, [...weak, ...strong]])).toThrow('baseline:never-flag and baseline:solver');
});

test('strain and report take a function, a signal and a progress callback, and return data', async () => {
  const { path } = workspace();
  const [stop, onProgress] = [new AbortController(), vi.fn()];
  const options = {
    model: () => 'Rules 1 and 2 conflict.',
    out: path('run'),
    puzzles: 1,
    type: ['update'],
    concurrency: 1,
  };
  const cut = await library.strain(sampleSet(1), { ...options, signal: stop.signal, onProgress: () => stop.abort() });
  expect(cut.results[0].missing).toBe(cut.samples.length - 1);
  const whole = await library.strain(sampleSet(1), { ...options, onProgress });
  expect(onProgress).toHaveBeenLastCalledWith(whole.samples.length, whole.samples.length, 'Running');
  const reported = await library.report(path('run'), { markdown: path('r.md') });
  expect(reported).toMatchObject({
    results: whole.results,
    files: [path('r.md')],
    text: expect.stringContaining('strain'),
  });
});
