import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { MAIN } from '../scripts/support.js';

/** Loaded into a child, to report what the child alone used, with all its threads. */
const METER = `data:text/javascript,import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs Node, and gives its CPU time, its time by the clock, its peak memory and what it printed. */
export async function measure(args) {
  const start = performance.now();
  const child = spawn(process.execPath, ['--import', METER, ...args], { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const texts = child.stdio.slice(1).map(async (stream) => Buffer.concat(await stream.toArray()).toString());
  const [[code], output, errors, report] = await Promise.all([once(child, 'close'), ...texts]);
  if (code > 1 || report === '') throw new Error(`${args.join(' ')} exited with ${code}: ${errors}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report);
  const [seconds, clock] = [(userCPUTime + systemCPUTime) / 1e6, (performance.now() - start) / 1000];
  return { seconds, clock, megabytes: Math.round(maxRSS / 1024), output };
}

export const measureTrapset = (...args) => measure([MAIN, ...args.map(String)]);

export const generate = (file, pairs, ...more) =>
  measureTrapset(
    'generate',
    '--out',
    file,
    '--force',
    '--seed',
    'bench',
    '--traps',
    pairs,
    '--controls',
    pairs,
    ...more,
  );

export const used = ({ seconds, megabytes }) => `${seconds.toFixed(1)} s of CPU and ${megabytes} MB`;
export const times = (a, b) => `${(a.seconds / b.seconds).toFixed(1)} times`;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The jobs take turns, so that a busy machine slows them all. Gives the median of each. */
export async function sideBySide(rounds, ...jobs) {
  const taken = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) for (const [at, job] of jobs.entries()) taken[at].push(await job());
  return taken.map((list) => list.sort((a, b) => a.seconds - b.seconds)[rounds >> 1]);
}

export const rowsOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const fixture = (name) => rowsOf(new URL(`../test/fixtures/replies/${name}.jsonl`, import.meta.url));
