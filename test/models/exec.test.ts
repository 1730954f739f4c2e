import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runSet } from '../../src/index.js';
import { PLAIN } from '../../src/models/arm.js';
import { connectArms } from '../../src/models/connect.js';
import { caseOf } from '../../src/runs/case.js';
import { ask, set, single } from '../runs/support.js';
import { workspace } from '../support/cli.js';
import { runTraps } from '../support/runs.js';

const exec = (command, options) => ask(() => 'reset', { model: `exec:${command}`, ...options });
const asking = (prompt) => ({ ...single, items: [{ ...single.items[0], prompt: single.items[0].prompt + prompt }] });

test('the prompt goes to stdin as it is, after any system message', async () => {
  const prompt = '$(echo no) `echo no` "é" \'; exit 9';
  const { reply } = await exec('cat; echo " $TRAPSET_TEMPERATURE"', {
    set: asking(prompt),
    prompt: { name: 'p', text: 'First.' },
    temperature: 0,
  });
  expect(reply.text).toBe(`First.\n\n${single.items[0].prompt}${prompt} 0\n`);
});

test('a conversation needs the messages as JSON', async () => {
  const cases = [{ ...caseOf(set.items[0]), turns: ['One.', 'Two.'] }];
  const run = async (settings) => {
    const arms = await connectArms(['exec:cat'], [PLAIN], settings);
    return runTraps({ folder: workspace().path('run'), set, cases, runs: 1, arms });
  };
  await expect(run({})).rejects.toThrow(/--stdin messages/);
  const last = [...(await run({ stdin: 'messages' })).calls()].at(-1);
  expect(JSON.parse(last.reply.text).map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
});

test('a program may leave its input unread, and something running behind it', async () => {
  const { reply } = await exec('sleep 60 & echo Hello.', { set: asking('x'.repeat(2 ** 20)) });
  expect(reply.text).toBe('Hello.\n');
});

test.each([
  ['echo Half; echo "bad $OPENAI_API_KEY" >&2; exit 4', 2, /exited with code 4\. It said: bad \[hidden\]$/],
  ['kill -9 $$', 2, /ended by SIGKILL/],
  ['yes', 2, /over the limit/],
  ['./no-such-program', 1, /Check the command/],
])('%s is missing', async (command, tries, cause) => {
  const { calls, sample, result } = await exec(command, { set, concurrency: 1 });
  expect([calls.length, result.missing, sample.reason]).toEqual([tries, 2, expect.stringMatching(cause)]);
});

test('a time-out kills all that the program started', async () => {
  const beat = workspace().path('beat');
  const { sample } = await exec(`(while true; do echo >> ${beat}; sleep 0.02; done) & wait`, { timeout: 0.5 });
  await sleep(50);
  const beats = () => existsSync(beat) && readFileSync(beat).length;
  const before = beats();
  await sleep(150);
  expect([sample.reason, beats()]).toEqual([expect.stringMatching(/killed after 0.5 s/), before]);
  expect(before).toBeGreaterThan(0);
});

test('a function can be given a time-out too', async () => {
  const options = { model: () => new Promise(() => {}), out: workspace().path('run'), timeout: 0.01 };
  expect((await runSet(single, options)).results[0].missing).toBe(3);
});
