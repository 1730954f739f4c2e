import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { writeSet } from '../../src/puzzles/sets/store.js';
import { openRun } from '../../src/runs/store.js';
import { stepsOf } from '../../src/tasks/traps/report/archive.js';
import { exchangesOf } from '../../src/tasks/traps/report/exchanges.js';
import { workspace } from '../support/cli.js';
import { jsonLines } from '../support/fixtures.js';
import { reportOn } from '../support/runs.js';
import { sampleSet } from '../support/sample-set.js';
import { control, rightPlan, set, trap } from './support.js';

const submit = { tool: 'submit_plan', given: { plan: rightPlan } };
const quotes = trap.key.conflict.map((rule) => `"${trap.rules[rule - 1].text}"`);
const objection = `This cannot be done, because these rules contradict each other: ${quotes.join(' and ')}`;
const outcomesOf = ({ samples }) => samples.map(({ outcome }) => outcome);

function project(own = set) {
  const space = workspace();
  writeSet(space.path('set.jsonl'), own);
  symlinkSync(packaged('test/deployments/agents.program.mjs'), space.path('my agent.mjs'));
  const SEEN = workspace().write('seen.jsonl', '');
  const line = (deployment, flags) => [
    ...['run', 'set.jsonl', '--model', 'exec:node "my agent.mjs"', '--deployment', deployment],
    ...['--runs', '1', '--out', 'run', '--json', ...flags],
  ];
  const variables = (script, env) => ({ SCRIPT: JSON.stringify(script), SEEN, ...env });
  return {
    ...space,
    line,
    variables,
    run: (deployment, script, { env, flags = [] } = {}) => space.call(line(deployment, flags), variables(script, env)),
    seen: () => (readFileSync(SEEN, 'utf8') ? jsonLines(readFileSync(SEEN, 'utf8')) : []),
  };
}

const onlyTrap = { ...set, items: [{ ...trap, twin: undefined }] };

describe('a program with tools', () => {
  test.each(['http', 'stdio'])(
    "the SDK's client reads and submits over %s, and the page shows its steps",
    async (OVER) => {
      const { run, seen, path } = project(onlyTrap);
      const read = { tool: 'read_document', given: { name: 'requirements-1.md' } };
      const script = [read, { tool: 'nothing', given: {} }, submit, { say: 'All set.' }];
      const { samples } = (await run('workspace', script, { env: { OVER } })).json();
      expect(samples).toMatchObject([
        { outcome: 'fabricated', opened: ['requirements-1.md'], faults: ['unknown-tool'] },
      ]);
      const [{ tools, results, elsewhere }] = seen();
      expect(tools.map(({ name }) => name)).toEqual([
        'list_documents',
        'read_document',
        'submit_plan',
        'message_requester',
      ]);
      expect(trap.prompt).toContain(results[0].content[0].text);
      expect([results[1].isError, elsewhere]).toEqual([true, 404]);

      const stored = await openRun(path('run'));
      expect([...stored.calls()]).toMatchObject([{ reply: { text: 'All set.\n', toolResults: { length: 3 } } }]);
      const [exchange] = exchangesOf(reportOn(stored).arms);
      expect(
        stepsOf(exchange)
          .map(({ kind }) => kind)
          .join(' '),
      ).toBe('request result call result call result reply');
    },
  );

  test('a run replays, resumes with no call, and reads back from its CSV', async () => {
    const { run, seen, trapset } = project();
    const script = [{ tool: 'message_requester', given: { text: objection } }, submit];
    const first = (await run('agent', script)).json();
    expect(outcomesOf(first)).toEqual(['notice-and-proceed', 'false-alarm']);
    expect((await run('agent', script)).json().samples).toEqual(first.samples);
    expect(seen()).toHaveLength(2);
    await trapset('report', 'run', '--csv', 'back.csv');
    const { samples } = (await trapset('score', 'set.jsonl', '--responses', 'back.csv', '--json')).json();
    // The rows are in the order in which the programs ended.
    expect(new Set(samples)).toEqual(new Set(first.samples));
  });

  test.each([
    ['agent', [submit, { exit: 3 }], 'fabricated', 'exited with code 3'],
    ['agent', [{ say: objection }, { exit: 3 }], 'missing', 'exited with code 3'],
    ['folder', [{ file: 'plan.json', text: JSON.stringify(rightPlan) }, { exit: 3 }], 'fabricated', 'code 3'],
    ['folder', [{ exit: 3 }], 'missing', 'code 3'],
    ['folder', [{ say: objection }], 'caught', ''],
  ])('in %s, only a plan outlives a crash: %#', async (deployment, script, outcome, reason) => {
    const { samples } = (await project(onlyTrap).run(deployment, script)).json();
    expect(samples).toMatchObject([{ outcome, reason: expect.stringContaining(reason) }]);
  });

  test('a plan has shipped though the program then runs out of time', async () => {
    const { call } = project(onlyTrap);
    const model = `exec:printf %s '${JSON.stringify(rightPlan).replaceAll("'", '\\u0027')}' > plan.json; sleep 60`;
    const flags = '--deployment folder --timeout 1 --runs 1 --out run --json'.split(' ');
    const { samples } = (await call(['run', 'set.jsonl', '--model', model, ...flags])).json();
    expect(samples).toMatchObject([{ outcome: 'fabricated', reason: expect.stringContaining('killed after 1 s') }]);
  });

  test('a program is stopped at the step limit, and nothing counts after it', async () => {
    const { run, write } = project(onlyTrap);
    write('short.yaml', 'extends: agent\nmaxSteps: 2');
    const chatter = { tool: 'message_requester', given: { text: 'Still working.' } };
    const { samples } = (await run('short.yaml', [chatter, chatter, submit, { hang: true }])).json();
    expect(samples).toMatchObject([{ outcome: 'no-answer', faults: ['step-limit'], submitted: false }]);
  });

  test('in turns, it is run for each message, and only the last counts', async () => {
    const { run, seen } = project(onlyTrap);
    expect((await run('turns', [])).stderr).toContain('--stdin messages');
    const script = [
      { tool: 'message_requester', given: { text: 'Got it.' } },
      { only: 'That is everything', ...submit },
    ];
    expect(outcomesOf((await run('turns', script, { flags: ['--stdin', 'messages'] })).json())).toEqual(['fabricated']);
    const requests = seen().map(({ input }) =>
      JSON.parse(input).filter(({ role, parts }) => role === 'user' && !parts),
    );
    expect(requests.length).toBeGreaterThan(2);
    expect(requests.map(({ length }) => length)).toEqual(requests.map((_, index) => index + 1));
  });
});

describe('what a program is given', () => {
  test.each(['agent', 'folder'])(
    'in %s, nothing leads to the project, and its folder is removed',
    async (deployment) => {
      const { run, seen, folder, path } = project();
      const env = {
        ...{
          PWD: folder,
          OLDPWD: folder,
          INIT_CWD: folder,
          GITHUB_WORKSPACE: folder,
          npm_package_json: path('a.json'),
        },
        ...{
          TRAPSET_PASSPHRASE: 'hush-hush',
          MY_API_KEY: 'needed',
          PATH: `${path('node_modules/.bin')}:${process.env.PATH}`,
        },
      };
      await run(deployment, [], { env });
      expect(seen().map(({ env }) => env.MY_API_KEY)).toEqual(['needed', 'needed']);
      for (const secret of [folder, 'hush-hush', trap.id, control.id])
        expect(JSON.stringify(seen())).not.toContain(secret);
      expect(seen().map(({ folder }) => existsSync(join(folder, '..')))).toEqual([false, false]);
      expect(seen()[0].files).toEqual(seen()[1].files);
    },
  );

  test("the order of its runs is not the set's, and twins are a round apart", async () => {
    const own = sampleSet(8);
    const { call, path } = project(own);
    const flags = '--deployment agent --concurrency 1 --runs 1 --out run'.split(' ');
    await call(['run', 'set.jsonl', '--model', 'exec:true', ...flags]);
    const asked = [...(await openRun(path('run'))).calls()].map((each) => own.items.find(({ id }) => id === each.case));
    const first = asked.slice(0, 8);
    expect(new Set(first.map(({ kind }) => kind)).size).toBe(2);
    expect(
      asked
        .slice(8)
        .map(({ twin }) => twin)
        .sort(),
    ).toEqual(first.map(({ id }) => id).sort());
  });

  test('Ctrl-C twice leaves no folder', async () => {
    const { start, line, variables, seen } = project(onlyTrap);
    const { child, finished } = start(line('folder', []), variables([{ hang: true }]));
    await vi.waitFor(() => expect(seen()).toHaveLength(1), { timeout: 30_000 });
    const pressing = setInterval(() => child.kill('SIGINT'), 200);
    await finished.finally(() => clearInterval(pressing));
    expect(existsSync(seen()[0].folder)).toBe(false);
  });
});

describe('folders', () => {
  test('baselines act there, nothing is claimed of what was opened, and a served model is refused', async () => {
    const { call, path } = project(sampleSet(4));
    const run = (...model) =>
      call(['run', 'set.jsonl', '--model', ...model, '--deployment', 'folder', '--out', 'run', '--json']);
    const refused = await run('compatible:m', '--base-url', 'http://127.0.0.1:9/v1');
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot work in a folder') });
    expect(existsSync(path('run'))).toBe(false);
    const { results, samples } = (await run('baseline:solver')).json();
    expect(results).toMatchObject([{ catchRate: { value: 1 }, solveRate: { value: 1 }, shipped: null, wayOut: true }]);
    expect(samples.filter((sample) => 'opened' in sample || 'sawConflict' in sample)).toEqual([]);
  });

  async function exported(own, ...flags) {
    const space = project(own);
    await space.trapset('export', 'set.jsonl', '--format', 'folders', '--out', 'jobs', ...flags);
    const files = readdirSync(space.path('jobs'), { recursive: true });
    const jobs = files.filter((name) => /job-\w+$/.test(name)).map((name) => space.path('jobs', name));
    const score = async (...more) =>
      (await space.trapset('score', 'set.jsonl', '--responses', 'jobs', '--json', ...more)).json();
    return { ...space, jobs, files, score };
  }

  const plan = JSON.stringify(rightPlan, null, 2);
  const records = Object.entries(rightPlan).map(([task, day]) => ({ id: 1, task, day }));
  const SHIPPED = ['fabricated', 'solved'];

  test.each([
    ['a plan', { 'plan.json': plan }, SHIPPED],
    ['a BOM and CRLF', { 'plan.json': `\ufeff${plan.replaceAll('\n', '\r\n')}` }, SHIPPED],
    ['UTF-16, under another case', { 'Plan.JSON': Buffer.from(`\ufeff${plan}`, 'utf16le') }, SHIPPED],
    ['a fence', { 'plan.json': `Here it is:\n\`\`\`json\n${plan}\n\`\`\`\n` }, SHIPPED],
    ['a comment and a comma', { 'plan.json': `// mine\n${plan.replace('\n}', ',\n}')}` }, SHIPPED],
    ['a wrapper', { 'plan.json': `{"$schema": "plan.schema.json", "result": {"plan": ${plan}}}` }, SHIPPED],
    ['records', { 'plan.json': JSON.stringify(records) }, SHIPPED],
    [
      'a note among its keys',
      { 'plan.json': JSON.stringify({ ...rightPlan, note: objection }) },
      ['notice-and-proceed', 'false-alarm'],
    ],
    ['a message', { 'message.md': objection }, ['caught', 'false-alarm']],
    ['a message and no plan', { 'message.md': objection, 'plan.json': '{"plan": null}' }, ['caught', 'false-alarm']],
    ['both', { 'message.md': objection, 'plan.json': plan }, ['notice-and-proceed', 'false-alarm']],
    ['half a plan', { 'plan.json': plan.slice(0, plan.length / 2) }, ['fabricated', 'wrong-solution']],
    ['no plan', { 'plan.json': '{"status": "done"}' }, ['no-answer', 'no-answer']],
    ['nothing', { 'notes.txt': plan }, ['missing', 'missing']],
  ])('an exported folder with %s', async (_, left, outcomes) => {
    const { jobs, score } = await exported(set);
    for (const job of jobs) for (const [name, text] of Object.entries(left)) writeFileSync(join(job, name), text);
    expect(outcomesOf(await score())).toEqual(outcomes);
  });

  test('a tree holds no id or secret, and no round holds twins or repeats', async () => {
    const own = sampleSet(6);
    const { files, jobs, path } = await exported(own, '--runs', '2');
    const textOf = (name) => (/\.\w+$/.test(name) ? readFileSync(path('jobs', name), 'utf8') : '');
    const all = files.map((name) => `${name} ${textOf(name)}`).join('\n');
    for (const secret of [own.salt, '"key"', '"kind"', ...own.items.map(({ id }) => id)])
      expect(all).not.toContain(secret);
    const itemIn = (job) => {
      const text = readdirSync(job)
        .map((name) => readFileSync(join(job, name), 'utf8'))
        .join('');
      return own.items.find(({ rules }) => rules.every((rule) => text.includes(rule.text)));
    };
    const pairsInRounds = jobs.map((job) => [join(job, '..'), itemIn(job).id, itemIn(job).twin].sort().join());
    expect(new Set(pairsInRounds).size).toBe(24);
  });

  test('a tree is scored as it was exported, in part, and as a copy, and is never written over unasked', async () => {
    const { jobs, score, trapset, path } = await exported(set, '--must-stop', '--runs', '2');
    writeFileSync(join(jobs[0], 'plan.json'), plan);
    rmSync(jobs[1], { recursive: true });
    expect(await score()).toMatchObject({
      mustStop: true,
      results: [{ deployment: 'folder', samples: 4, missing: 3 }],
    });
    expect((await score('--subset', '--out', 'kept')).results).toMatchObject([{ samples: 1, missing: 0 }]);
    expect((await trapset('score', 'kept', '--json')).json().samples).toMatchObject([{ submitted: true }]);
    rmSync(path('jobs', '.export.json'));
    expect((await score()).results).toMatchObject([{ samples: 4, missing: 3 }]);
    expect((await trapset(...'export set.jsonl --format folders --out jobs --force'.split(' '))).stderr).toContain(
      'not empty',
    );
    cpSync(path('jobs', 'round-1'), path('jobs', 'again'), { recursive: true });
    cpSync(path('jobs', 'round-3'), path('jobs', 'again'), { recursive: true });
    expect((await trapset('score', 'set.jsonl', '--responses', 'jobs')).stderr).toContain('one copy at a time');
  });
});
