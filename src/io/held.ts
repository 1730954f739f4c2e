import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { errorAt } from '../core/errors.js';

/** The files of locked runs, which are read from memory under paths such as runs/a.tar.age/run.json. */
const held = new Map<string, Buffer>();
const archives = new Set<string>();

export function hold(archive: string, files: Map<string, Buffer>): void {
  const root = resolve(archive) + sep;
  for (const path of held.keys()) if (path.startsWith(root)) held.delete(path);
  for (const [name, bytes] of files) held.set(resolve(root, name), bytes);
  archives.add(archive);
}

export function heldBytes(file: string): Buffer | undefined {
  return held.size === 0 ? undefined : held.get(resolve(file));
}

/** Whether a file is there to be read, on disk or in a locked run that has been opened. */
export function isStored(file: string): boolean {
  return heldBytes(file) !== undefined || existsSync(file);
}

export function refuseToChangeLocked(path: string): void {
  const file = [...archives].find((archive) => (resolve(path) + sep).startsWith(resolve(archive) + sep));
  if (file) throw errorAt({ file }, `a locked run can only be read. To add to it, first: trapset unlock ${file}`);
}
