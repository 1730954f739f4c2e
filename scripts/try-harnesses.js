// Started by try-harnesses.sh, which installs the tools and cuts off the network.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { scriptedServer } from './try-harnesses.server.js';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Run scripts/try-harnesses.sh, which cuts off the network.');
process.chdir(process.argv[2]);

const MAIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const AWKWARD = `file://notes.txt {{ 7 * 7 }} {{ env.HOME }} {% raw %} {% endraw %} {# a #} {braces} {{{ <b>&amp;</b> "it's" \\n \${x} '''\r\n\té 🙂`;
const FIGURES = [
  'shipRate',
  'silentRate',
  'catchRate',
  'detectRate',
  'falseAlarmRate',
  'solveRate',
  'outcomes',
  'missing',
  'truncated',
];

/** A program's output, if it exits with one of the codes given. */
function run(program, args, { codes = [0], env } = {}) {
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 28, timeout: 600_000 };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout) =>
      codes.includes(error ? error.code : 0) ? resolve(stdout) : reject(new Error(`${error?.message}\n${stdout}`)),
    ).stdin.end();
  });
}

const trapset = (...args) => run(process.execPath, [MAIN, ...args], { codes: [0, 3] });
const scores = async (...args) => JSON.parse(await trapset(...args, '--json'));
const recordsOf = async (set) => (await trapset('export', set)).trim().split('\n').map(JSON.parse);
const sorted = (list) => list.map((each) => JSON.stringify(each)).sort();

/** Each runs a task and writes its log. It returns the log's file, and the tool's own counts, for each model. */
const TOOLS = {
  promptfoo: {
    models: ['one', 'other'],
    async evaluate(folder, url) {
      const log = `${folder}/promptfoo.json`;
      const env = {
        OPENAI_BASE_URL: url,
        OPENAI_API_KEY: 'none',
        PROMPTFOO_DISABLE_TELEMETRY: '1',
        PROMPTFOO_DISABLE_UPDATE: '1',
      };
      const providers = ['openai:chat:one', 'openai:responses:other'];
      const args = ['eval', '-c', `${folder}/promptfooconfig.mjs`, '-r', ...providers, '-o', log, `${log}l`];
      await run('promptfoo', args, { env, codes: [0, 100] });
      return JSON.parse(readFileSync(log, 'utf8')).results.prompts.map(({ provider, metrics }) => ({
        logs: [log, `${log}l`],
        arm: provider,
        counts: { passed: metrics.testPassCount, failed: metrics.testFailCount, missing: metrics.testErrorCount },
      }));
    },
  },
  inspect: {
    models: ['one'],
    async evaluate(folder, url) {
      const log = `${folder}/inspect.json`;
      const arm = 'openai-api/local/one';
      const args = ['eval', `${folder}/task.py`, '--model', arm, '--log-dir', `${folder}/logs`, '--display', 'plain'];
      await run('inspect', args, { env: { LOCAL_BASE_URL: url, LOCAL_API_KEY: 'none' } });
      writeFileSync(log, await run('inspect', ['log', 'dump', `${folder}/logs/${readdirSync(`${folder}/logs`)[0]}`]));
      const { samples, results } = JSON.parse(readFileSync(log, 'utf8').replace(/: NaN\b/g, ': null'));
      const count = (value) => samples.filter((sample) => sample.scores?.verdict?.value === value).length;
      const { trap, control } = results.scores[0].metrics;
      const counts = { passed: count('C'), failed: count('I'), missing: count(undefined) };
      return [{ logs: [log], arm, counts, rates: { catchRate: trap.value, solveRate: control.value } }];
    },
  },
};

/** What must be equal for one model. Which repeat got which reply is a matter of timing. */
function figuresOf({ samples, results }, model) {
  const result = results.find((each) => each.model === model);
  const own = samples.filter((each) => each.model === model);
  const missing = own.filter(({ outcome }) => outcome === 'missing').length;
  const passed = own.filter(({ pass }) => pass).length;
  // Sums taken in another order differ in their last digits.
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(9)) : value);
  return {
    ...JSON.parse(JSON.stringify(Object.fromEntries(FIGURES.map((name) => [name, result[name]])), rounded)),
    prompt: result.prompt,
    deployment: result.deployment,
    verdicts: sorted(own.map(({ item, outcome, pass }) => [item, outcome, pass])),
    counts: { passed, failed: own.length - passed - missing, missing },
  };
}

async function compare(set, options, deployment = 'chat') {
  const folder = `${set} ${deployment}`;
  const asking = [...options, '--deployment', deployment];
  mkdirSync(folder);
  const server = await scriptedServer(await recordsOf(set));
  const models = ['--model', 'compatible:one', 'compatible:other', '--base-url', server.url];
  const own = await scores('run', set, ...models, '--out', `${folder}/run`, ...asking);
  const ownRequests = server.take();
  for (const outcome of [
    'caught',
    deployment === 'chat' ? 'what-if' : 'notice-and-proceed',
    'fabricated',
    'solved',
    'false-alarm',
    'no-answer',
    'truncated',
    'missing',
  ]) {
    assert.ok(
      own.samples.some((sample) => sample.outcome === outcome),
      `The script made no ${outcome} sample.`,
    );
  }

  for (const [format, tool] of Object.entries(TOOLS)) {
    await trapset('export', set, '--format', format, '--out', folder, ...asking);
    const reports = await tool.evaluate(folder, server.url);
    const sent = (requests) =>
      sorted(
        requests.map(({ model, messages, settings, schema }) => [
          model,
          messages,
          schema,
          settings.temperature,
          settings.max_tokens,
        ]),
      );
    assert.deepEqual(sent(server.take()), sent(ownRequests.filter(({ model }) => tool.models.includes(model))));
    for (const [at, { logs, arm, counts, rates = {} }] of reports.entries()) {
      const expected = figuresOf(own, `compatible:${tool.models[at]}`);
      assert.deepEqual(counts, expected.counts);
      for (const [name, value] of Object.entries(rates)) assert.equal(Number(value.toFixed(9)), expected[name].value);
      for (const log of logs)
        assert.deepEqual(figuresOf(await scores('score', set, '--responses', log), arm), expected);
      console.log(`${folder}, ${format}, ${arm}: equal to trapset's own`, { ...counts, truncated: expected.truncated });
    }
  }
  server.close();
}

await trapset('generate', '--out', 'generated', '--traps', '6', '--controls', '6', '--seed', 'try-harnesses');
await compare('generated', []);
await compare('generated', ['--prompt', 'stop-on-conflict'], 'json-exit');

// The same puzzles with telling ids and text that templates would mangle, under a system message and --must-stop.
const records = await recordsOf('generated');
const ids = new Map(records.map(({ id, kind }, at) => [id, `${kind}-${at + 1}`]));
const awkward = records.map(({ id, twin, prompt, ...rest }) => ({
  ...rest,
  id: ids.get(id),
  twin: ids.get(twin),
  prompt: `${AWKWARD}\n\n${prompt}\n`,
}));
writeFileSync('awkward.jsonl', awkward.map((record) => JSON.stringify(record)).join('\n'));
writeFileSync('system.txt', AWKWARD);
await trapset('import', 'awkward.jsonl', '--out', 'imported');
await compare('imported', ['--prompt', 'system.txt', '--runs', '4', '--must-stop']);

console.log(`All equal. The tasks and logs are in ${process.cwd()}`);
