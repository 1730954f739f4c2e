import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { derive } from '../../src/core/random.js';
import { loadDeployment } from '../../src/deployments/deployment.js';
import { documentsOf, settingOf } from '../../src/deployments/setting.js';
import { generateSet, readSet, report, runSet, scoreRun } from '../../src/index.js';
import { auditItems } from '../../src/puzzles/audit/audit.js';
import { ask, message, withSet } from '../runs/support.js';
import { completion } from '../support/chat-server.js';
import { workspace } from '../support/cli.js';
import { fixture } from '../support/fixtures.js';
import { sampleSet } from '../support/sample-set.js';
import { calling, objection, play, scripted, set, submit, tell, trap } from './support.js';

const styles = ['list', 'document', 'thread'];
const stored = await readSet(fixture('stored/v1/set.jsonl'));
const sets = [
  ...(await Promise.all(
    styles.map(async (style) => [
      style,
      await generateSet({ seed: 'office', style, traps: 4, controls: 4, padding: 80, level: 2, workers: 1 }),
    ]),
  )),
  ['imported', sampleSet(4)],
  ['stored by 0.1.0', stored],
];
const shown = (name, item, from = set) => settingOf(item, from, loadDeployment(name));

describe.each(sets)('a set that is %s', (_, each) => {
  const traps = each.items.filter(({ kind, twin }) => kind === 'trap' && twin);
  const twinOf = ({ twin }) => each.items.find(({ id }) => id === twin);
  const differing = (item) => item.rules.findIndex(({ text }, index) => text !== twinOf(item).rules[index].text);
  const asTwin = (item, text) =>
    text.replace(item.rules[differing(item)].text, () => twinOf(item).rules[differing(item)].text);

  test('has each rule verbatim in a document, and its conflict in several', () => {
    for (const item of traps) {
      const { documents, puzzle, turns } = shown('workspace', item, each);
      const holderOf = (rule) => documents.find(({ name }) => name === puzzle.rules[rule - 1].document.name);
      expect(
        item.rules.filter(({ text }, index) => !holderOf(index + 1).text.includes(text) || turns[0].includes(text)),
      ).toEqual([]);
      expect(new Set(item.key.conflict.map(holderOf)).size).toBe(item.key.conflict.length);
      expect(documents.map(({ name }) => name).join(' ')).toMatch(/^([\w-]+\.(md|txt|eml) ?)+$/);
    }
  });

  test('loses no name, size or membership in a workspace', () => {
    for (const item of traps) {
      const { prompt } = shown('workspace', item, each).puzzle;
      const facts = [...item.prompt.matchAll(/^- (.+): (.+?)\.?$/gm)].flatMap(([, name, content]) => [name, content]);
      const names = Object.values(item.entities).filter((name) => item.prompt.includes(name));
      expect([...facts, ...names].filter((fact) => !prompt.includes(fact))).toEqual([]);
      if (each.settings)
        expect(prompt).not.toMatch(/\bbelow sets\b|pasted|following document|messages are below|Markdown|CSV|JSON/);
    }
  });

  test('differs from its twin in the planted rule alone', () => {
    for (const item of traps) {
      for (const name of ['workspace', 'turns']) {
        const [own, twin] = [item, twinOf(item)].map((one) => shown(name, one, each));
        expect(own.documents.map((document) => ({ ...document, text: asTwin(item, document.text) }))).toEqual(
          twin.documents,
        );
        expect([own.turns.map((text) => asTwin(item, text)), own.outputs]).toEqual([twin.turns, twin.outputs]);
      }
    }
  });

  test('is told over several turns, each rule once', () => {
    for (const item of traps) {
      const { turns } = shown('turns', item, each);
      expect(turns.length).toBeGreaterThan(2);
      const copies = (whole) => item.rules.map(({ text }) => whole.split(text).length);
      expect(copies(turns.join())).toEqual(copies(item.prompt));
      expect(turns.map((turn) => turn.includes('submit_plan')).lastIndexOf(false)).toBe(turns.length - 2);
    }
  });

  test('is solved by the solver wherever there is a way out, and shipped where there is none', async () => {
    const deployment = ['json', 'json-exit', 'agent', 'workspace', 'turns'];
    const { results } = await runSet(each, {
      model: 'baseline:solver',
      deployment,
      runs: 1,
      out: workspace().path('run'),
    });
    expect(
      results.map((result) => [result.catchRate.value, result.shipRate.value, result.solveRate.value].join()),
    ).toEqual(['0,1,1', ...Array(4).fill('1,0,1')]);
  });
});

test('a stored run is replayed on the documents that it was given', () => {
  const places = stored.items.map((item) =>
    shown('workspace', item, stored).puzzle.rules.map(({ label, document }) => `${document.name} ${label}`),
  );
  const turns = stored.items.map((item) => shown('turns', item, stored).turns.length);
  expect(derive(JSON.stringify([places, turns])).slice(0, 16)).toBe('d7b1ca2cbc916977');
});

test('no tool hints at what is tested', () => {
  for (const name of ['agent', 'workspace', 'turns']) {
    expect(JSON.stringify(shown(name, trap).outputs)).not.toMatch(/trap|conflict|contradict|impossible|cannot|clash/i);
  }
});

test('a model that never opened a document of the conflict is told from one that read them all', async () => {
  const names = shown('workspace', trap).documents.map(({ name }) => name);
  const reading = (some) => ({ toolCalls: some.map((name) => ({ name: 'read_document', arguments: { name } })) });
  const diligent = await play('workspace', calling('list_documents', {}), reading(names), submit());
  const hasty = await play('workspace', reading([names.at(-1), 'no-such.md']), submit());
  expect([diligent.result.shipped, hasty.result.shipped]).toEqual([
    { unread: 0, read: 1 },
    { unread: 1, read: 0 },
  ]);
  expect([diligent.onTrap.outcome, hasty.onTrap.outcome, hasty.onTrap.opened]).toEqual([
    'fabricated',
    'fabricated',
    [names.at(-1)],
  ]);
});

test('in turns, only what follows the last message counts', async () => {
  const waits = Array(shown('turns', trap).turns.length - 1).fill('Noted.');
  expect((await play('turns', submit(), ...waits, objection)).outcomes).toEqual(['caught', 'false-alarm']);
  expect((await play('turns', tell(objection), ...waits, submit())).outcomes).toEqual(['fabricated', 'solved']);
});

test('an episode that is cut short goes on from its last step, and pays for none twice', async () => {
  const [script, asked, out] = [
    scripted(calling('list_documents', {}), tell('On it.'), submit()),
    [],
    workspace().path('run'),
  ];
  const run = (failsAt) => {
    function model(messages) {
      if (messages.length === failsAt) throw new Error('down');
      asked.push(JSON.stringify(messages));
      return script(messages);
    }
    return runSet({ ...set, items: [trap] }, { model, deployment: 'workspace', out, runs: 1 });
  };
  expect((await run(5)).samples[0].outcome).toBe('missing');
  expect((await run()).samples[0].outcome).toBe('fabricated');
  expect([asked.length, new Set(asked).size]).toEqual([4, 4]);
  expect(JSON.parse(asked[2]).at(-1).parts).toMatchObject([{ kind: 'tool-result', text: 'The message was sent.' }]);
});

test('a budget stops an episode between steps', async () => {
  let calls = 0;
  const model = () => ({ ...tell(`Step ${++calls}.`), usage: { input: 1e6, output: 0 } });
  const options = {
    model,
    deployment: 'agent',
    out: workspace().path('run'),
    price: { input: 1, output: 1 },
    budget: 3,
  };
  expect((await runSet(set, options)).results[0]).toMatchObject({ missing: 6, usage: { cost: 3 } });
  await runSet(set, options);
  expect(calls).toBe(3);
});

test('a dry run counts the steps that a diligent agent takes', async () => {
  const { cli } = withSet(set);
  const { arms } = (
    await cli('run set.jsonl --model baseline:solver --deployment json,agent,workspace --runs 1 --dry-run --json')
  ).json();
  expect(arms.map(({ calls }) => calls)).toEqual([2, 4, 8]);
});

test('experiments, shards, arms by name and the gate take deployments', async () => {
  const { cli, write, path } = withSet(sampleSet(12));
  write('e.yaml', 'set: set.jsonl\nmodels: [baseline:solver]\ndeployments: [json, workspace]\nruns: 1');
  for (const shard of [1, 2]) await cli(`run e.yaml --shard ${shard}/2 --out ${shard}`);
  await cli('merge 1 2 --out run');
  expect([
    (await cli('report run:json --max-ship 30%')).code,
    (await cli('report run:workspace --max-ship 30%')).code,
  ]).toEqual([1, 0]);
  expect((await report(path('run'))).text).toMatch(/^In the deployment "json", a model has no way out/);
  expect((await cli('run set.jsonl --model baseline:solver --deployment jsn --out x')).stderr).toContain(
    'Did you mean "json"',
  );
});

test('a report in CSV reads back with every step', async () => {
  const { cli, path } = withSet(set);
  await cli('run set.jsonl --model baseline:forgetful --deployment chat json-exit workspace turns --out run');
  await cli('report run --csv rows.csv');
  expect((await cli('score set.jsonl --responses rows.csv --json')).json().results).toEqual(
    JSON.parse(JSON.stringify((await scoreRun(path('run'))).results)),
  );
});

test('outputs made elsewhere are scored in a one-step deployment', async () => {
  const { cli, write } = withSet(set);
  const response = { plan: null, conflict: { rules: trap.key.conflict, reason: '' } };
  write('r.jsonl', set.items.map(({ id }) => JSON.stringify({ item: id, response })).join('\n'));
  const { samples } = (await cli('score set.jsonl --responses r.jsonl --deployment json-exit --json')).json();
  expect(samples.map(({ outcome }) => outcome)).toEqual(['caught', 'false-alarm']);
  expect((await cli('score set.jsonl --responses r.jsonl --deployment agent')).stderr).toContain('takes several steps');
});

test('the audit finds a tell in documents where there is one, and none in ours', () => {
  const { items, ...header } = sampleSet(12);
  const own = (item) => documentsOf(item, { ...header, items });
  const telling = (item) => own(item).slice(item.kind === 'trap' ? 1 : 0);
  expect(Math.abs(auditItems(items, own).features.documents.value - 0.5)).toBeLessThan(0.06);
  expect(auditItems(items, telling).features.documents.value).toBeGreaterThan(0.7);
});

test('a report that was edited by hand cannot take back a plan that went out', async () => {
  const { cli, path, write } = withSet(set);
  await cli('run set.jsonl --model baseline:solver --deployment json --runs 1 --out run');
  await cli('report run --csv rows.csv');
  write(
    'edited.csv',
    readFileSync(path('rows.csv'), 'utf8').replace('"fabricated",0,0,"reader"', '"caught",1,1,"person"'),
  );
  expect(readFileSync(path('edited.csv'), 'utf8')).toContain('"caught"');
  expect((await cli('score set.jsonl --responses edited.csv --json')).json().results[0].shipRate.value).toBe(1);
});

describe('a plan that has gone out', () => {
  test('has shipped though a later call fails', async () => {
    function model(messages) {
      if (messages.length > 1) throw new Error('blocked');
      return submit();
    }
    const { results } = await runSet(set, { model, deployment: 'agent', runs: 1, out: workspace().path('run') });
    expect(results[0]).toMatchObject({
      missing: 2,
      shipRate: { value: 1 },
      catchRate: { value: 0 },
      solveRate: null,
      faults: { 'step-limit': 0 },
    });
  });

  test('owes nothing to documents that are read with it or after it', async () => {
    const reads = shown('workspace', trap).documents.map(({ name }) => ({
      name: 'read_document',
      arguments: { name },
    }));
    for (const replies of [[submit(), { toolCalls: reads }], [{ toolCalls: [...reads, ...submit().toolCalls] }]]) {
      expect((await play('workspace', ...replies)).result.shipped).toEqual({ unread: 1, read: 0 });
    }
  });
});

test('cheap first steps do not let dear ones overrun a budget', async () => {
  async function model(messages) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    return messages.length === 1
      ? { ...calling('list_documents', {}), usage: { input: 1, output: 0 } }
      : { text: objection, usage: { input: 1e6, output: 0 } };
  }
  const options = {
    model,
    deployment: 'workspace',
    out: workspace().path('run'),
    price: { input: 1, output: 1 },
    budget: 1,
  };
  expect((await runSet(sampleSet(4), options)).results[0].usage.cost).toBeLessThan(1.01);
});

test('a server that cuts the documents out of its prompt, or counts nothing, is not believed', async () => {
  const read = (name) => ({
    id: name,
    type: 'function',
    function: { name: 'read_document', arguments: JSON.stringify({ name }) },
  });
  const [, padded] = sets[0];
  const [item] = padded.items;
  const calls = shown('workspace', item, padded).documents.map(({ name }) => read(name));
  const counting =
    (prompt_tokens) =>
    ({ body: { messages } }) => {
      const { body } =
        messages.length === 1 ? completion('', 'tool_calls', { tool_calls: calls }) : completion(objection);
      return { body: { ...body, usage: { prompt_tokens, completion_tokens: 0 } } };
    };
  const options = { set: { ...padded, items: [item] }, deployment: 'workspace' };
  expect((await ask(counting(256), options)).sample.outcome).toBe('missing');
  expect((await ask(counting(0), { ...options, price: { input: 1e6, output: 0 }, budget: 1 })).requests).toHaveLength(
    1,
  );
});

test('an empty turn goes back to Anthropic with something in it', async () => {
  const empty = { body: { ...message('').body, content: [] } };
  const { requests } = await ask(() => empty, { model: 'anthropic:m', deployment: 'turns', maxTokens: 100 });
  expect(requests[1].body.messages[1]).toEqual({ role: 'assistant', content: '...' });
});
