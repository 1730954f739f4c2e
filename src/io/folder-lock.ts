import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorAt } from '../core/errors.js';
import { isAlive } from './scratch.js';
import { withFile } from './text.js';
import { makePrivateFolder } from './write.js';

/** A lock is an empty file named for its machine, its process, and when that process started. */
const LOCK = /^lock\.(\w+)\.(\d+)\.(\d*)$/;
const TOUCH_MS = 10_000;
/** A process on another machine cannot be asked after, so it counts as dead once it stops touching its lock. */
const SILENCE_MS = 120_000;

/** What a folder holds, how often to try for it, and what to advise when it stays taken. */
interface LockOptions {
  what: string;
  tries: number;
  advice: string;
}

const RUN: LockOptions = { what: 'run', tries: 4, advice: 'To work in parallel, give each --shard its own --out.' };

export function isLock(name: string): boolean {
  return LOCK.test(name);
}

/**
 * Keeps other processes out of a folder, and returns the way to let them in again. Each writes a lock of its own and
 * then looks for others, so two can never both get in, not even when both find the same stale lock.
 */
export function lockFolder(folder: string, options = RUN): () => void {
  makePrivateFolder(folder);
  const name = `lock.${machine()}.${process.pid}.${startOf(process.pid) ?? ''}`;
  const file = join(folder, name);
  for (let tries = 1; ; tries++) {
    const rival = withFile(folder, () => claim(folder, name));
    if (rival === undefined) break;
    if (tries === options.tries) throw inUse(folder, rival, options);
    // Two that start together both step back, and one of them comes again first.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 50);
  }
  const touch = setInterval(() => orNothing(() => utimesSync(file, new Date(), new Date())), TOUCH_MS).unref();
  const unlock = () => {
    clearInterval(touch);
    process.off('exit', unlock);
    rmSync(file, { force: true });
  };
  process.on('exit', unlock);
  return unlock;
}

/** Returns the lock that is in the way, if one is. */
function claim(folder: string, own: string): string | undefined {
  if (readdirSync(folder).includes(own)) return own;
  writeFileSync(join(folder, own), '', { mode: 0o600 });
  const others = readdirSync(folder).filter((name) => isLock(name) && name !== own);
  const rival = others.find((name) => isHeld(folder, name));
  for (const name of rival ? [own] : others) rmSync(join(folder, name), { force: true });
  return rival;
}

function isHeld(folder: string, name: string): boolean {
  const [, place, pid, start] = LOCK.exec(name) ?? [];
  if (place !== machine())
    return Date.now() - (orNothing(() => statSync(join(folder, name)).mtimeMs) ?? 0) < SILENCE_MS;
  return start ? startOf(Number(pid)) === start : isAlive(Number(pid));
}

/** On Linux, this tells a live process from a zombie, and from a later one that was given its number. */
function startOf(pid: number): string | undefined {
  const stat = orNothing(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return fields[0] === 'Z' ? undefined : fields[19];
}

/** Containers may share a host name and still number their processes apart. */
function machine(): string {
  const where = `${hostname()} ${orNothing(() => readlinkSync('/proc/self/ns/pid'))}`;
  return createHash('sha256').update(where).digest('hex').slice(0, 8);
}

function inUse(folder: string, lock: string, { what, advice }: LockOptions): Error {
  const [, place, pid] = LOCK.exec(lock) ?? [];
  const cause =
    place === machine()
      ? `process ${pid} is writing to this ${what}. Wait for it, or stop it.`
      : `a process on another machine is writing to this ${what}. If it has died, wait two minutes or delete ${lock}.`;
  return errorAt({ file: folder }, `${cause} ${advice}`);
}

function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
