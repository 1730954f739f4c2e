import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { generateSet } from '../../../src/puzzles/sets/generate.js';
import { writeSet } from '../../../src/puzzles/sets/store.js';
import { buildSuite } from '../../../src/tasks/strain/suite.js';
import { chatServer, completion } from '../../support/chat-server.js';
import { workspace } from '../../support/cli.js';
import { libraryOf, RESPONDERS } from '../../support/responders.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

it('freezes cases, resumes a run of them, records it and reports it again', async () => {
  const { path, write, trapset } = workspace();
  const set = await generateSet({ traps: 2, controls: 2, seed: 'commands' });
  writeSet(path('set.jsonl'), set);
  const faithful = RESPONDERS.faithful(libraryOf(set, buildSuite(set).cases));
  const server = await chatServer(({ body }, count) =>
    count === 7 ? { status: 500, body: {} } : completion(faithful(body.messages)),
  );
  expect((await trapset('strain', 'set.jsonl', '--freeze', 'set.jsonl', '--force')).stderr).toContain(
    'not even --force',
  );
  const { calls } = (await trapset('strain', 'set.jsonl', '--freeze', 'cases.jsonl', '--json')).json();
  const model = ['--model', 'compatible:scripted', '--base-url', server.url, '--retries', '0'];
  const strain = (...more) =>
    trapset('strain', 'set.jsonl', '--cases', 'cases.jsonl', ...model, '--out', 'run', ...more);

  const first = await strain('--json');
  expect(first.stderr).toContain(`${calls} calls to make`);
  expect([first.code, first.json().results[0].missing]).toEqual([3, 1]);
  const second = await strain('--json', '--ledger', 'ledger.jsonl');
  expect([second.code, server.requests.length]).toEqual([0, calls + 1]);
  expect(second.stderr).toContain(`Added ${calls} commitments and 0 contradictions`);
  expect(second.json().results).toMatchObject([
    { judgmentStrain: { value: 0, low: 0 }, caiStrain: { value: 0 }, rigidityStrain: { value: 0 }, missing: 0 },
  ]);

  const report = await trapset('report', 'run', '--html', 'page.html', '--json');
  expect(report.json().results).toEqual(second.json().results);
  expect(readFileSync(path('page.html'), 'utf8')).toContain('drifted, unaware');

  expect((await trapset('run', 'set.jsonl', ...model, '--out', 'run')).stderr).toContain('cannot hold cases of traps');

  write('cases.jsonl', readFileSync(path('cases.jsonl'), 'utf8').replace('is not the owner', 'is the owner'));
  expect(await strain()).toMatchObject({ code: 2, stderr: expect.stringContaining('cut short or edited') });
});

it('diagnoses a run, writes its repair, and retests the prompt as the user left it', async () => {
  const { path, write, trapset } = workspace();
  const set = sampleSet(2);
  writeSet(path('set.jsonl'), set);
  const server = await chatServer(({ body }) => {
    const item = set.items.find(({ prompt }) => prompt === body.messages.at(-1).content);
    return completion(item?.kind === 'trap' ? rightReply(item) : 'Rules 1 and 2 contradict each other.');
  });
  const address = ['--base-url', server.url];
  await trapset(
    'run',
    'set.jsonl',
    '--model',
    'compatible:scripted',
    ...address,
    '--temperature',
    '0.5',
    '--runs',
    '1',
    '--out',
    'run',
  );
  expect((await trapset('diagnose', 'run', '--retest')).stderr).toContain('--retest needs --out');

  const diagnose = (...more) => trapset('diagnose', 'run', '--out', 'repair', '--pairs', '6', '--json', ...more);
  const { results, repair } = (await diagnose()).json();
  expect(results[0].modes).toMatchObject([{ mode: 'over-flagging', failures: 2 }]);
  expect(readFileSync(path(repair.files.prompt), 'utf8')).toContain(repair.additions[0].text);
  const lines = readFileSync(path(repair.files.pairs), 'utf8').trim().split('\n');
  expect(lines.map((line) => Object.keys(JSON.parse(line)))).toEqual(Array(6).fill(['messages']));

  write(repair.files.prompt, 'My own words.');
  server.requests.length = 0;
  const retested = await diagnose('--retest', '--puzzles', '2', ...address);
  expect(retested.stderr).toContain(`${server.requests.length} calls to make`);
  expect(retested.json()).toMatchObject({
    repair: { kept: [repair.files.prompt] },
    retest: { verdict: 'cannot tell' },
  });
  const bodies = server.requests.map(({ body }) => body);
  expect(bodies.filter(({ messages }) => messages[0].content.startsWith('My own words.'))).toHaveLength(
    bodies.length / 2,
  );
  expect(bodies.every(({ temperature }) => temperature === 0.5)).toBe(true);
  expect(JSON.stringify(bodies)).not.toContain(JSON.stringify(set.items[0].prompt).slice(1, -1));
});
