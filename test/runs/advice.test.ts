import { expect, test } from 'vitest';
import { describeCauses } from '../../src/cli/scores.js';
import { writeSet } from '../../src/puzzles/sets/store.js';
import { chatServer, completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

test('the commonest causes come first, and none goes uncounted', () => {
  const lines = describeCauses([...'abcddeee'])
    .trim()
    .split('\n  ');
  expect(lines).toEqual(['3 samples: e', '2 samples: d', '1 sample: a', expect.stringMatching(/^2 samples: Other/)]);
});

test('an incomplete run claims no runs that it lacks, and names a command that can finish it', async () => {
  const { path, trapset } = workspace();
  writeSet(path('set.jsonl'), sampleSet(1));
  const { url } = await chatServer((_, count) => (count <= 4 ? completion('Hello.') : { status: 402, body: 'spent' }));
  const options = `--model compatible:m --base-url ${url} --prompt plain stop-on-conflict --concurrency 1 --out r`;
  const run = (runs) => trapset(...`run set.jsonl ${options} --runs ${runs}`.split(' '));
  const cut = await run(3);
  expect(cut.stdout).toContain('at most 3 runs of each');
  expect(cut.stderr).toMatch(/stopped compatible:m: HTTP 402.*stop-on-conflict too\..*The same command again/s);
  expect(await run(1)).toMatchObject({ code: 3, stderr: expect.stringContaining('from an earlier command') });
});
