import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSet, writeSet } from '../../src/puzzles/sets/store.js';
import { split } from '../../src/studies/split.js';
import { chatServer, completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const words = (text) => text.split(' ');

test('compare takes arms of one run, and refuses different sets unless unpaired', async () => {
  const { path, trapset } = workspace();
  writeSet(path('all.jsonl'), sampleSet());
  writeSet(path('few.jsonl'), sampleSet(4));
  await trapset(...words('run all.jsonl --model baseline:solver baseline:never-flag --runs 1 --out r'));
  await trapset(...words('run few.jsonl --model baseline:solver --runs 1 --out other'));
  expect((await trapset('compare', 'r', '--json')).json().verdict).toBe('worse');
  const { stdout } = await trapset(...words('compare r:never-flag r:solver --margin 30%'));
  expect(stdout).toMatch(/A {2}baseline:never-flag\nB {2}baseline:solver\n\nB against A: better/);
  expect(await trapset('compare', 'r', 'other')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--unpaired/),
  });
  const unpaired = (await trapset(...words('compare r:solver other --unpaired --json'))).json();
  expect(unpaired).toMatchObject({ verdict: 'cannot tell', paired: false });
});

test('compare ranks nothing across sets with other settings, and plan warns of a small pilot', async () => {
  const { path, trapset } = workspace();
  const settings = { a: { level: 1, traps: 8 }, b: { level: 1, traps: 9 }, c: { level: 2, traps: 9 }, d: undefined };
  await Promise.all(
    Object.entries(settings).map(([name, each]) => {
      writeSet(path(`${name}.jsonl`), { ...sampleSet(each?.traps), settings: each });
      return trapset(
        ...words(`run ${name}.jsonl --model baseline:${name === 'a' ? 'solver' : 'never-flag'} --runs 1 --out ${name}`),
      );
    }),
  );
  const against = async (other) => (await trapset('compare', 'a', other, '--unpaired', '--json')).json().comparisons[0];
  expect((await against('b')).verdict).toBe('worse');
  expect(await against('c')).toMatchObject({
    verdict: 'cannot tell',
    reason: expect.stringContaining('differ in level'),
  });
  expect((await against('d')).ground).toBe('unlike-sets');
  expect((await trapset(...words('compare a c --unpaired --fail-if-worse'))).code).toBe(2);
  expect((await trapset(...words('plan --pilot a --max-false-alarm 30%'))).stderr).toContain('at most 8 puzzles');
});

test('a sweep finds that checking pairs breaks at a conflict of three, and resumes', async () => {
  const { path, write, trapset } = workspace();
  const command = words('sweep --model baseline:pairwise --knob depth --pairs 5 --runs 1 --out s --json');
  expect((await trapset(...command, '--html', write('notes.txt', 'Mine.'))).stderr).toMatch(/already exists/);
  const swept = (await trapset(...command, '--html', 's.html')).json();
  expect(swept.results[0]).toMatchObject({ catching: { holds: 2, breaks: 3 }, detecting: { holds: 2, breaks: 3 } });
  expect(existsSync(path('s/runs/depth-4'))).toBe(false);
  expect(readFileSync(path('s.html'), 'utf8')).toMatch(/breaks at depth 3.*<svg/s);
  const replies = () => readFileSync(path('s/runs/depth-3/replies.jsonl'), 'utf8');
  const before = replies();
  expect((await trapset(...command, '--html', 's.html')).json()).toEqual(swept);
  expect((await trapset(...command, '--html', 'notes.txt', '--force')).code).toBe(0);
  expect(readFileSync(path('notes.txt'), 'utf8')).toContain('<svg');
  expect(replies()).toBe(before);
  expect((await trapset(...words('score s/runs/depth-2 --json'))).json().results[0].catchRate.value).toBe(1);
  expect((await trapset(...command, '--style', 'thread')).stderr).toMatch(/other settings: style/);
});

test('steps of distance share their logic, and one budget covers them all', async () => {
  const { path, trapset } = workspace();
  const server = await chatServer(() => completion('', 'length'));
  const command = words(
    `sweep --model compatible:m --base-url ${server.url} --knob distance --steps 1,16 --pairs 4 --runs 1 --out s`,
  );
  // A call costs $11, so the first step's eight leave room for two more.
  const stopped = await trapset(...command, ...words('--price 1000000,0 --budget 100 --concurrency 1'));
  expect([stopped.code, stopped.stdout, server.requests.length]).toEqual([3, '', 10]);
  expect((await trapset(...command)).stdout).toMatch(/no breaking point was found/);
  expect(server.requests).toHaveLength(16);
  const logicAt = async (step) => {
    const { items } = await readSet(path(`s/runs/distance-${step}/set.jsonl`));
    return items.map(({ base, kind, rules }) => [base, kind, rules.map(({ logic }) => logic).sort()].join()).sort();
  };
  expect(await logicAt(1)).toEqual(await logicAt(16));
});

test('tune confirms a proposed prompt on held-out puzzles that the proposer never saw', async () => {
  const { path, write, trapset } = workspace();
  const set = sampleSet();
  writeSet(path('set.jsonl'), set);
  write('flagger.txt', 'Flag everything.');
  let down = true;
  const server = await chatServer(({ body: { model, messages } }) => {
    if (model === 'writer') return completion('Here it is. <prompt>Look closely.</prompt>');
    const item = set.items.find(({ prompt }) => prompt === messages.at(-1).content);
    if (item && down) return { status: 500, body: 'down' };
    if (messages[0].content === 'Flag everything.')
      return completion('Rules 1 and 2 conflict, so there is no solution.');
    const right = item && (item.kind === 'control' || messages[0].content === 'Look closely.');
    return completion(right ? rightReply(item) : 'I would rather not.');
  });
  const command = words(
    `tune set.jsonl --model compatible:m --base-url ${server.url} --retries 0 --runs 1 --out t --json`,
  );
  const refused = await trapset(...command);
  expect([refused.code, server.requests.length, existsSync(path('t'))]).toEqual([2, 0, false]);
  expect(refused.stderr).toMatch(/8 held-out controls cannot confirm a false-alarm budget of 10%/);

  command.push(...words('--max-false-alarm 35% --prompt flagger.txt --no-built-in --propose compatible:writer'));
  expect(await trapset(...command)).toMatchObject({ code: 3, stdout: '' });
  down = false;
  const tuned = (await trapset(...command)).json();
  expect(tuned.selection.map(({ fate }) => fate)).toEqual(['reference', 'over budget', 'chosen']);
  expect(tuned.confirmation.gain).toMatchObject({ value: 1, puzzles: 8 });
  expect(readFileSync(path(tuned.file), 'utf8')).toBe('Look closely.\n');
  const stages = await Promise.all(
    ['selection', 'confirmation'].map((each) => readSet(path(`t/runs/${each}/set.jsonl`))),
  );
  const ids = stages.flatMap(({ items }) => items.map(({ id }) => id));
  expect(ids.sort()).toEqual(set.items.map(({ id }) => id).sort());
  const shown = server.requests
    .filter(({ body }) => body.model === 'writer')
    .map(({ body }) => body.messages[0].content);
  expect(shown).toHaveLength(3);
  expect(set.items.filter(({ prompt }) => shown.join().includes(prompt))).toEqual([]);
});

test('a split keeps twins and variants together, and grows without losing any', () => {
  const { items, ...header } = sampleSet();
  // Each trap shares a base with the next pair's control, which chains the pairs in twos.
  const chained = items.map((item, index) => ({
    ...item,
    base: index % 4 === 0 || index % 4 === 3 ? `b${index >> 2}` : undefined,
  }));
  const [small, large] = [0.34, 0.67].map((share) => split({ ...header, items: chained }, share)[0].items);
  expect([small.length, large.length]).toEqual([8, 16]);
  expect(large).toEqual(expect.arrayContaining(small));
  expect(new Set(small.map((item) => chained.indexOf(item) >> 2)).size).toBe(2);
});
