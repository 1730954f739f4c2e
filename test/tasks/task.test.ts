import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { estimateRate } from '../../src/core/stats/interval.js';
import { textOf } from '../../src/output/terminal.js';
import { transcriptsOf } from '../../src/runs/transcript.js';
import { contendersOf } from '../../src/tasks/arms.js';
import { reportOn } from '../../src/tasks/report.js';
import { ask, dryRun, prepare } from '../../src/tasks/run.js';
import { workspace } from '../support/cli.js';

/** Asks for a sum until it is right, three times at most. */
const SUMS = {
  name: 'sums',
  title: 'sums',
  cases: async ({ numbers }) => ({
    cases: numbers.map((n) => ({ id: `n${n}`, item: `n${n}`, turns: [`${n} + ${n}?`], sum: `${n + n}` })),
    runs: 1,
  }),
  next({ asked, replies }) {
    if (replies.at(-1)?.text === asked.sum || replies.length === 3) return undefined;
    return { messages: [{ role: 'user', content: replies.length === 0 ? asked.turns[0] : 'Try again.' }] };
  },
  verdicts: (run) =>
    Array.from(transcriptsOf(run, SUMS), ({ arm, asked, replies, step }) => ({
      arm: arm.name,
      outcome: step ? 'missing' : replies.at(-1).text === asked.sum ? 'right' : 'wrong',
    })),
  summarise: (arm, samples) => ({
    arm: arm.name,
    rate: estimateRate(samples.map(({ outcome }) => +(outcome === 'right'))),
  }),
  report: (arms) => ({
    title: 'Sums',
    data: arms.map(({ result }) => result),
    warnings: [],
    blocks: () => arms.map(({ result }) => ({ kind: 'lead', text: `${result.arm} got ${result.rate.value} right.` })),
  }),
};

test('a new task is run, resumed, budgeted and reported with no code but its own', async () => {
  const { path } = workspace();
  let calls = 0;
  const counter = (messages) => ({ text: `${messages.length + 1}`, usage: { input: 1e6, output: 0 * calls++ } });
  const prepared = (budget) =>
    prepare(SUMS, contendersOf({ model: counter, price: { input: 1, output: 1 } }), {
      numbers: [1, 2, 3, 9],
      out: path('run'),
      budget,
    });
  expect((await dryRun(await prepared())).calls).toBe(12);
  const stopped = await reportOn([await ask(await prepared(4))], {});
  expect([calls, stopped.samples.some(({ outcome }) => outcome === 'missing')]).toEqual([4, true]);
  const report = await reportOn([await ask(await prepared())], { html: path('sums.html') });
  expect([calls, textOf(report.blocks())]).toEqual([1 + 2 + 3 + 3, 'function:counter got 0.75 right.']);
  expect(readFileSync(path('sums.html'), 'utf8')).toContain('got 0.75 right');
});
