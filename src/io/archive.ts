import { createHash } from 'node:crypto';
import { createReadStream, readdirSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { errorAt, InputError, messageOf } from '../core/errors.js';
import { quoted } from '../core/text.js';
import type { Bytes } from './age.js';
import { withFile } from './text.js';

/** The SHA-256 of each file, by its path within a folder. */
export type Digests = Map<string, string>;

/** Takes the bytes of one file of an archive. */
export interface Sink {
  add(chunk: Uint8Array): void;
  end(): void;
}

/** The paths of the files under a folder. */
export function filesUnder(folder: string, within = ''): string[] {
  const entries = withFile(folder, () => readdirSync(join(folder, within), { withFileTypes: true }));
  return entries.flatMap((entry) => {
    const path = posix.join(within, entry.name);
    if (entry.isDirectory()) return filesUnder(folder, path);
    if (entry.isFile()) return path;
    throw errorAt({ file: join(folder, path) }, 'this is not an ordinary file. Move it out of the folder.');
  });
}

export async function digestOfBytes(bytes: Bytes): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest('hex');
}

export async function digestsOnDisk(folder: string, paths: string[]): Promise<Digests> {
  const digests: Digests = new Map();
  for (const path of paths) {
    const file = join(folder, path);
    const digest = await digestOfBytes(createReadStream(file)).catch((error) => {
      throw errorAt({ file }, `this cannot be read (${messageOf(error)}).`);
    });
    digests.set(path, digest);
  }
  return digests;
}

/** A tar that unpacks into a folder of the same name. */
export async function pack(folder: string, paths: string[]): Promise<Bytes> {
  const { Pack } = await import('tar');
  // Without its cache of links, it stores two names of one file as two files.
  const linkCache = Object.assign(new Map(), { get: () => undefined });
  const archive = new Pack({ cwd: folder, prefix: basename(resolve(folder)), portable: true, strict: true, linkCache });
  for (const path of paths) archive.add(path);
  return archive.end();
}

/** Hands each file of a tar to a sink. Links, and paths that lead out of the folder, are refused. */
export async function unpack(bytes: Bytes, file: string, sinkFor: (path: string) => Sink): Promise<void> {
  const { Parser } = await import('tar');
  const parser = new Parser({ strict: true });
  let failure: unknown;
  parser.on('error', (error) => {
    failure ??= error;
  });
  parser.on('entry', (entry) => {
    if (entry.type === 'Directory') return entry.resume();
    if (entry.type !== 'File' || /^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)/.test(entry.path)) {
      throw errorAt(
        { file },
        `this holds ${quoted(entry.path)}, which is no ordinary file of a run, so it is refused.`,
      );
    }
    const sink = sinkFor(posix.normalize(entry.path));
    entry.on('end', () => sink.end()).on('data', (chunk: Buffer) => sink.add(chunk));
  });
  try {
    for await (const chunk of bytes) {
      parser.write(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
      if (failure) throw failure;
    }
    parser.end();
    if (failure) throw failure;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw errorAt({ file }, 'this opens, but what it holds is not a whole run. Check that it is the right file.');
  }
}

export async function digestsIn(bytes: Bytes, file: string): Promise<Digests> {
  const digests: Digests = new Map();
  await unpack(bytes, file, (path) => {
    const hash = createHash('sha256');
    return { add: (chunk) => hash.update(chunk), end: () => digests.set(path, hash.digest('hex')) };
  });
  return digests;
}

/** The folders that all of these paths start with, as in "runs/first/". */
export function sharedRoot(paths: Iterable<string>): string {
  const all = [...paths];
  let root = all[0]?.replace(/[^/]*$/, '') ?? '';
  while (!all.every((path) => path.startsWith(root))) root = root.replace(/[^/]*\/$/, '');
  return root;
}

export function withoutRoot<T>(files: Map<string, T>): Map<string, T> {
  const { length } = sharedRoot(files.keys());
  return new Map(Array.from(files, ([path, value]) => [path.slice(length), value]));
}
