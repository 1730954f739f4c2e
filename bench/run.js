import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { headerFor, writeSet } from '../dist/src/puzzles/sets/store.js';
import { MAIN } from '../scripts/support.js';
import { fixture, measure, sideBySide, times, used } from './support.js';

const [SAMPLES, RUNS, CONCURRENCY] = [2000, 4, 16];

const BARE_LOOP = `
  const [url, file] = process.argv.slice(1);
  const prompts = fs.readFileSync(file, 'utf8').trim().split('\\n').slice(1).map((line) => JSON.parse(line).prompt);
  let next = 0;
  for (let worker = 0; worker < ${CONCURRENCY}; worker++) (async () => {
    while (next < ${SAMPLES}) {
      const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: prompts[next++ % prompts.length] }] });
      await (await fetch(url + '/chat/completions', { method: 'POST', body })).json();
    }
  })();`;

/** The same two calls as an episode of ours: the prompt with the tools, and then the result of the tool. */
const BARE_AGENT = `
  const [url, file] = process.argv.slice(1);
  const requests = JSON.parse(fs.readFileSync(file, 'utf8'));
  const ask = async (request) =>
    (await (await fetch(url + '/chat/completions', { method: 'POST', body: JSON.stringify(request) })).json()).choices[0].message;
  let next = 0;
  for (let worker = 0; worker < ${CONCURRENCY}; worker++) (async () => {
    while (next < ${SAMPLES}) {
      const request = requests[next++ % requests.length];
      const reply = await ask(request);
      const result = { role: 'tool', tool_call_id: reply.tool_calls[0].id, content: 'The plan was submitted.' };
      await ask({ ...request, messages: [...request.messages, reply, result] });
    }
  })();`;

/** The sample puzzles, copied under new ids. */
function setOf(count) {
  const puzzles = fixture('puzzles');
  const items = Array.from({ length: count }, (_, index) => {
    const { twin: _twin, ...puzzle } = puzzles[index % puzzles.length];
    return { ...puzzle, id: `${puzzle.id}-${index}` };
  });
  return { ...headerFor('bench'), items };
}

const firstFit = ({ properties, enum: values }) =>
  values ? values[0] : Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, firstFit(part)]));

/**
 * Answers at once, with each of a puzzle's sample replies in turn, so that the reader has real prose to read. Where
 * there are tools it first submits a plan, and keeps that request for the bare loop to send.
 */
async function instantServer() {
  const replies = fixture('replies');
  const queues = fixture('puzzles').map(({ id, prompt }) => [prompt, replies.filter(({ item }) => item === id)]);
  const openings = new Map();
  function answer(body) {
    const { messages, tools } = body;
    if (tools && messages.length === 1) {
      openings.set(messages[0].content, body);
      const [{ name, parameters }] = tools.map((tool) => tool.function);
      const call = { id: 'c', type: 'function', function: { name, arguments: JSON.stringify(firstFit(parameters)) } };
      return { message: { role: 'assistant', tool_calls: [call] }, finish_reason: 'tool_calls' };
    }
    const [, queue] = queues.find(([prompt]) => messages[0].content.startsWith(prompt));
    queue.push(queue.shift());
    return { message: { content: queue[0].response }, finish_reason: 'stop' };
  }
  const server = createServer(async (request, response) => {
    const choices = [answer(JSON.parse(Buffer.concat(await request.toArray())))];
    response.end(JSON.stringify({ model: 'm', choices, usage: { prompt_tokens: 500, completion_tokens: 200 } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, openings };
}

/** Wall time, since the meter would be a large part of so short a process. */
async function launch(args) {
  const start = performance.now();
  await once(spawn(process.execPath, args, { stdio: 'ignore' }), 'close');
  return { seconds: (performance.now() - start) / 1000 };
}

/** What an install holds: the package's own folders, and every dependency that is not for development. */
function installedMegabytes() {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const needed = Object.keys(packages).filter((path) => path && !packages[path].dev && existsSync(join(root, path)));
  const files = ['dist', 'domains', ...needed].flatMap((path) =>
    readdirSync(join(root, path), { recursive: true }).map((name) => join(root, path, name)),
  );
  return Math.round([...new Set(files)].reduce((bytes, file) => bytes + lstatSync(file).size, 0) / 2 ** 20);
}

export default async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'trapset-bench-'));
  const { server, openings } = await instantServer();
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const [small, large, wide] = [SAMPLES / RUNS, (10 * SAMPLES) / RUNS, 10 * SAMPLES].map((items) => {
    const file = join(folder, `${items}.jsonl`);
    writeSet(file, setOf(items));
    return file;
  });
  const options = `--model compatible:m --base-url ${url} --concurrency ${CONCURRENCY}`.split(' ');
  const trapset = (set, runs = RUNS, ...more) =>
    measure([MAIN, 'run', set, ...options, ...more, '--runs', `${runs}`, '--out', mkdtempSync(join(folder, 'run-'))]);
  try {
    const [bare, ours] = await sideBySide(
      3,
      () => measure(['-e', BARE_LOOP, url, small]),
      () => trapset(small),
    );
    console.log(`run: a bare fetch loop makes ${SAMPLES} calls in ${used(bare)}`);
    console.log(`run: ${SAMPLES} samples stored and scored in ${used(ours)}, ${times(ours, bare)} the loop's CPU`);
    const requests = join(folder, 'requests.json');
    const [episodes, loop] = await sideBySide(
      3,
      () => trapset(small, RUNS, '--deployment', 'agent'),
      () => {
        writeFileSync(requests, JSON.stringify([...openings.values()]));
        return measure(['-e', BARE_AGENT, url, requests]);
      },
    );
    console.log(`run: a bare loop makes the ${2 * SAMPLES} calls of ${SAMPLES} agent episodes in ${used(loop)}`);
    console.log(`run: ${SAMPLES} agent episodes in ${used(episodes)}, ${times(episodes, loop)} the loop's CPU`);
    const tenfold = await trapset(large);
    console.log(`run: ${10 * SAMPLES} samples in ${used(tenfold)}, ${times(tenfold, ours)} the CPU of ${SAMPLES}`);
    console.log(`run: ${10 * SAMPLES} items, asked once each, in ${used(await trapset(wide, 1))}`);
    const [node, help] = await sideBySide(
      11,
      () => launch(['-e', '0']),
      () => launch([MAIN, '--help']),
    );
    console.log(`run: --help takes ${Math.round(help.seconds * 1000)} ms, ${times(help, node)} node -e 0`);
    console.log(`run: the installed package and its dependencies take ${installedMegabytes()} MB`);
  } finally {
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
