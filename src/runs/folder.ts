import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { errorAt } from '../core/errors.js';
import type { Format } from '../io/format.js';
import { readStoredLines } from '../io/stored-lines.js';
import type { Source } from '../io/text.js';

/** Where a run's files are: in a folder, or in memory for a run that is locked. */
export interface RunFolder {
  path: string;
  files?: ReadonlyMap<string, Uint8Array>;
}

/**
 * One of the run's files to read, if it has that.
 * @internal The library's types must compile without Node's.
 */
export function fileIn({ path, files }: RunFolder, name: string): Source | undefined {
  const file = join(path, name);
  if (!files) return existsSync(file) ? file : undefined;
  const bytes = files.get(name);
  return bytes && { file, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
}

/** The path at which to write one of the run's files. */
export function pathIn(folder: RunFolder, name: string): string {
  refuseLocked(folder);
  return join(folder.path, name);
}

export function refuseLocked({ path, files }: RunFolder): void {
  if (files)
    throw errorAt({ file: path }, `a locked run can only be read. To add to it, first: trapset unlock ${path}`);
}

/** The rows of a file that a run, or each of its shards, may have. `advice` says what to do about a damaged line. */
export function* rowsIn<Row>(
  folders: readonly RunFolder[],
  { name, format, row, advice }: { name: string; format: Format; row: z.ZodType<Row>; advice: string },
): Generator<Row> {
  for (const source of folders.flatMap((folder) => fileIn(folder, name) ?? [])) {
    for (const { value, place } of readStoredLines(source, format)) {
      const parsed = row.safeParse(value);
      if (!parsed.success) throw errorAt(place, `this line is damaged. ${advice}`);
      yield parsed.data;
    }
  }
}
