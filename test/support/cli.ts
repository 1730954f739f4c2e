import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { packaged } from '../../src/core/package.js';

export const MAIN = packaged('dist/src/cli/main.js');

/** A command gets no key from this machine, so that no test can reach a real service. */
const only = (env) => ({ PATH: process.env.PATH, ...env });

let latest = Promise.resolve();

/** Commands take turns, since the folder, the environment and the streams are the whole process's. */
function inProcess(args, folder, env) {
  const result = latest.then(async () => {
    const { runProgram } = await import(packaged('dist/src/cli/program.js'));
    const output = { stdout: '', stderr: '' };
    const before = { folder: process.cwd(), env: process.env };
    const spies = Object.keys(output).map((stream) =>
      vi.spyOn(process[stream], 'write').mockImplementation((text) => {
        output[stream] += text;
        return true;
      }),
    );
    process.chdir(folder);
    process.env = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
    try {
      return { code: await runProgram(args), ...output, json: () => JSON.parse(output.stdout) };
    } finally {
      process.env = before.env;
      process.chdir(before.folder);
      for (const spy of spies) spy.mockRestore();
    }
  });
  latest = result.catch(() => {});
  return result;
}

/** An empty folder that lasts for one test, with the built command line to call inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'trapset-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (...parts) => join(folder, ...parts);

  function write(name, content) {
    writeFileSync(path(name), content);
    return path(name);
  }

  /** A true process, for tests of signals, pipes and races. */
  function start(args, env = {}) {
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, env: only(env) });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    const finished = new Promise((resolve) => {
      child.on('close', (code) => resolve({ code, ...output, json: () => JSON.parse(output.stdout) }));
    });
    return { child, finished };
  }

  const call = (args, env = {}) => inProcess(args, folder, only(env));

  return { folder, path, write, start, call, trapset: (...args) => call(args) };
}
