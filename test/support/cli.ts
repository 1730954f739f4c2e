import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packaged } from '../../src/common/package.js';

export const MAIN = packaged('dist/src/cli/main.js');

/** An empty folder that lasts for one test, with the built command line running inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'trapset-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (...parts) => join(folder, ...parts);

  function write(name, content) {
    writeFileSync(path(name), content);
    return path(name);
  }

  /** The child gets no key from this machine, so that no test can reach a real service. */
  function start(args, env = {}) {
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, env: { PATH: process.env.PATH, ...env } });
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

  return { folder, path, write, start, trapset: (...args) => start(args).finished };
}
