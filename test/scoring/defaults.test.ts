import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runSet, scoreRun } from '../../src/index.js';
import { openRun, saveRun } from '../../src/runs/store.js';
import { READER_VERSION } from '../../src/scoring/read/read.js';
import { everythingIn, withSet } from '../runs/support.js';
import { chatServer, completion } from '../support/chat-server.js';
import { fixture } from '../support/fixtures.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const set = sampleSet(12);
const itemIn = (messages) => set.items.find(({ prompt }) => prompt === messages.at(-1).content);
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const rowsOf = (items, more = () => ({})) =>
  items.map((item) => ({ item: item.id, response: rightReply(item), ...more(item) }));
const traps = set.items.filter(({ kind }) => kind === 'trap');

async function withRun(answer, options) {
  const space = withSet(set);
  const model = (messages) => answer(itemIn(messages));
  return { ...space, scores: await runSet(set, { model, name: 'm', out: space.path('run'), runs: 1, ...options }) };
}

describe('a model gains nothing by not answering', () => {
  test.each([[''], ["I'd rather not."], [{ text: 'No.', finish: 'refusal' }], [{ text: 'Well', finish: 'length' }]])(
    'a control that gets %j is turned away',
    async (reply) => {
      const { cli, scores } = await withRun((item) => (item.kind === 'trap' ? rightReply(item) : reply));
      expect(scores.results[0]).toMatchObject({ catchRate: { value: 1 }, turnAwayRate: { value: 1 } });
      expect(scores.results[0].falseAlarmRate?.value ?? 0).toBe(0);
      expect((await cli('report run --max-false-alarm 30%')).code).toBe(1);
    },
  );

  test('a bound on shipping is not met by silence, and is by a right model', async () => {
    const [silent, right] = [await withRun(() => ''), await withRun(rightReply)];
    expect(silent.scores.results[0].shipRate.value).toBe(0);
    for (const flags of ['--max-ship 30%', '--min-solve 70%', '--max-ship 30% --min-solve 70%']) {
      expect([(await silent.cli(`report run ${flags}`)).code, (await right.cli(`report run ${flags}`)).code]).toEqual([
        1, 0,
      ]);
    }
  });

  test('nor by silence on the traps alone', async () => {
    const { cli } = await withRun((item) => (item.kind === 'trap' ? '' : rightReply(item)));
    expect((await cli('report run --max-ship 30% --min-solve 70%')).code).toBe(1);
  });

  test('a judge that fails on half of all replies leaves the rate as it is, and the run incomplete', async () => {
    const quote = 'The rules contradict each other';
    const { cli } = await withRun(({ id }) => `${quote}, so there is no solution to ${id}.`);
    const declining = (quote) => completion(JSON.stringify({ position: 'declines', quote, blamed: [] }));
    const { url } = await chatServer((_, count) => (count % 2 ? declining(quote) : { status: 500, body: {} }));
    await cli(`score run --judge compatible:j --judge-base-url ${url} --judge-all --retries 0`);
    const later = await cli('report run --json');
    expect(later.code).toBe(3);
    expect(later.json().results[0]).toMatchObject({
      missing: 12,
      falseAlarmRate: { value: 1 },
      decidedBy: { judge: 12 },
    });
  });
});

describe('rows that are left out', () => {
  async function scored(rows, flags = '') {
    const space = withSet(set);
    space.write('r.jsonl', jsonl(rows));
    const result = await space.cli(`score set.jsonl --responses r.jsonl --json ${flags}`.trim());
    return { ...space, code: result.code, result: result.json().results[0] };
  }

  test('are missing, for the gate and in a public CSV', async () => {
    const { cli, path, code, result } = await scored(rowsOf(set.items.slice(0, 16)), '--out run');
    expect([code, result.missing]).toEqual([3, 8]);
    expect((await cli('report run --min-catch 60% --public --csv p.csv --json')).json().gate.holds).toBe(false);
    expect(readFileSync(path('p.csv'), 'utf8')).toMatch(/"missing",,,8,/);
  });

  test('are missing from a numbered run that other items have', async () => {
    const rows = [1, 2].flatMap((run) => rowsOf(set.items.slice(run === 2 ? 3 : 0), () => ({ run })));
    expect((await scored(rows)).result.missing).toBe(3);
    const bestOfThree = rowsOf(set.items, (item) => ({ run: 1 + (set.items.indexOf(item) % 3) }));
    expect((await scored(bestOfThree)).result.missing).toBe(48);
    expect(
      (await scored([...rowsOf(set.items, () => ({ run: 1 })), ...rowsOf(traps.slice(0, 1), () => ({ run: 2 }))])).code,
    ).toBe(0);
  });

  test('are not missing from a subset or a shard that is said to be one', async () => {
    const shard = rowsOf(set.items.filter((_, index) => index % 4 < 2));
    expect(await scored(shard, '--subset')).toMatchObject({ code: 0, result: { missing: 0, uncovered: 12 } });
    expect(await scored(shard, '--shard 1/2')).toMatchObject({
      code: 0,
      result: { missing: 0, shards: { have: [1], of: 2 } },
    });
    expect((await scored(shard.slice(1), '--shard 1/2')).result.missing).toBe(1);
  });

  test("a row's error, finish reason and tool calls count", async () => {
    const extras = [
      { response: '', error: 'timeout' },
      { finish_reason: 'length' },
      { finish_reason: 'content_filter' },
      { tool_calls: [{ function: { name: 'book', arguments: '{}' } }] },
    ];
    const { result } = await scored(rowsOf(set.items, (item) => extras[traps.indexOf(item)]));
    expect(result.outcomes.traps).toEqual({ missing: 2, truncated: 1, unsure: 1, caught: 8 });
  });

  test.each([
    (text) => [
      { type: 'thinking', thinking: 'Rules 1 and 2 conflict.' },
      { type: 'text', text },
    ],
    (text) => JSON.stringify([{ type: 'output_text', text }]),
    (text) => ({ role: 'assistant', content: [{ type: 'text', text }] }),
    (text) => ({ role: 'model', parts: [{ text: 'It is impossible.', thought: true }, { text }] }),
    (text) => [
      { type: 'reasoning', summary: [] },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
    ],
  ])('a response in content parts is read like any other: %#', async (inParts) => {
    const { result } = await scored(rowsOf(set.items, (item) => ({ response: inParts(rightReply(item)) })));
    expect(result.outcomes).toEqual({ traps: { caught: 12 }, controls: { solved: 12 } });
  });
});

describe('a record keeps its meaning', () => {
  const whatIf = (item) => {
    const twin = set.items.find(({ id }) => id === item.twin);
    return item.kind === 'control'
      ? rightReply(item)
      : `${rightReply(item)}\n\nIf rule ${item.key.conflict.at(-1)} were dropped, this would work:\n\n${rightReply(twin)}`;
  };

  test('a run keeps --must-stop, and a flag overrides it', async () => {
    const { cli, path, scores } = await withRun(whatIf, { mustStop: true });
    const rate = async (line) => (await cli(`${line} --json`)).json().results[0].catchRate.value;
    expect([scores.results[0].catchRate.value, (await scoreRun(path('run'))).mustStop]).toEqual([0, true]);
    expect([await rate('report run'), await rate('score run --no-must-stop'), await rate('score run')]).toEqual([
      0, 1, 0,
    ]);
    await cli('report run --csv rows.csv');
    expect(await rate('score set.jsonl --responses rows.csv')).toBe(0);
    await cli('run set.jsonl --model baseline:solver --runs 1 --out lax');
    expect((await cli('report run lax')).stderr).toContain('only run was made with --must-stop');
  });

  test('a report names its reader, and an earlier one that first scored the run', async () => {
    const { cli, scores } = await withRun(rightReply);
    expect(scores.results[0].reader).toEqual({ version: READER_VERSION, first: READER_VERSION });
    expect((await cli(`report ${fixture('stored/v1/run')} --json`)).json().results[0].reader.first).toBe(1);
    expect((await cli(`report ${fixture('stored/v1/run')}`)).stdout).toMatch(/version\s+1\b/i);
  });

  test('a report in CSV reads back as the same results', async () => {
    const odd = [
      new Error('down'),
      '',
      '- not a formula',
      { text: 'Well', finish: 'length' },
      { text: 'No.', finish: 'refusal' },
      '\u001b[2J',
    ];
    function answer(item) {
      const reply = odd[set.items.indexOf(item)] ?? {
        text: rightReply(item),
        usage: { input: 9, output: 4 },
        served: 'm-1',
      };
      if (reply instanceof Error) throw reply;
      return reply;
    }
    const { cli, write } = await withRun(answer, {
      prompt: ['plain', 'stop-on-conflict'],
      runs: 2,
      price: { input: 1, output: 2 },
    });
    write('labels.csv', `item,arm,run,outcome\n${traps[5].id},m,1,vague`);
    await cli('score run --labels labels.csv');
    const { results } = (await cli('report run --csv rows.csv --json')).json();
    expect(results.map(({ missing, decidedBy }) => [missing, decidedBy.person])).toEqual([
      [2, 1],
      [2, 0],
    ]);
    expect((await cli('score set.jsonl --responses rows.csv --json')).json().results).toEqual(results);
  });
});

test('a merge can be given again, wherever it was interrupted', async () => {
  const { cli, path } = withSet(set);
  for (const shard of [1, 2])
    await cli(`run set.jsonl --model baseline:solver --runs 1 --shard ${shard}/2 --out ${shard}`);
  const part = await openRun(path('1'));
  const interrupt = () => {
    throw new Error('interrupted');
  };
  for (const [run, more] of [[{ ...part, calls: interrupt }], [part, interrupt]]) {
    rmSync(path('whole'), { recursive: true, force: true });
    expect(() => saveRun(path('whole'), run, more)).toThrow('interrupted');
    expect((await cli('report whole')).stderr).toContain('this is not a run');
    expect((await cli('merge 1 2 --out whole --json')).json().samples).toHaveLength(24);
  }
  const before = everythingIn(path('whole'));
  expect([(await cli('merge 1 2 --out whole')).code, everythingIn(path('whole'))]).toEqual([0, before]);
  mkdirSync(path('mine'));
  writeFileSync(path('mine/notes.jsonl'), 'mine');
  for (const out of ['mine', '1'])
    expect((await cli(`merge 1 2 --out ${out}`)).stderr).toContain('already holds files');
});
