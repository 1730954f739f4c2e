// What is half written may hold puzzles in plain, so it must not outlive its process.
import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../core/errors.js';
import { PARTIAL } from './git.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Signals belong to the whole process, and so does this. */
const inUse = new Set<string>();

/**
 * A path at which to build a file or a folder that is then renamed. Whatever stands there is removed by `discard`, by
 * an exit or a signal, or after a crash by the next try. A signal waits for the synchronous work in hand.
 */
export function scratchFor(target: string): { path: string; discard(): void } {
  const folder = dirname(target);
  for (const name of readdirSync(folder)) {
    const [, stem, pid] = /^(.*)\.(\d+)$/s.exec(basename(name, PARTIAL)) ?? [];
    const isAbandoned = stem === basename(target) && (Number(pid) === process.pid || !isAlive(Number(pid)));
    if (name.endsWith(PARTIAL) && isAbandoned) remove(join(folder, name));
  }
  const path = resolve(`${target}.${process.pid}${PARTIAL}`);
  if (!process.listeners('exit').includes(removeAll)) {
    process.on('exit', removeAll);
    for (const name of SIGNALS) process.prependListener(name, onSignal);
  }
  inUse.add(path);
  return {
    path,
    discard() {
      remove(path);
      inUse.delete(path);
      // A signal that has come meanwhile is heard only after a whole turn of the event loop.
      setImmediate(() => setImmediate(() => inUse.size === 0 && stopListening()));
    },
  };
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Another listener decides for itself when to end the process. */
function onSignal(name: NodeJS.Signals): void {
  const alone = process.listenerCount(name) === 1;
  if (alone) removeAll();
  if (alone || inUse.size === 0) stopListening();
  if (alone) process.kill(process.pid, name);
}

function stopListening(): void {
  process.off('exit', removeAll);
  for (const name of SIGNALS) process.off(name, onSignal);
}

function removeAll(): void {
  for (const path of inUse) remove(path);
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
