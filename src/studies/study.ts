import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { freshSeed } from '../core/random.js';
import { listOf } from '../core/text.js';
import { readDocument } from '../io/document.js';
import { checkFormat, type Format } from '../io/format.js';
import { checkShape } from '../io/shape.js';
import { withFile } from '../io/text.js';
import { writePrivate } from '../io/write.js';
import { lockedNameOf } from '../runs/locked-run.js';

const schema = z.object({ seed: z.string(), settings: z.record(z.string(), z.unknown()) });

/** A sweep, a tuning or a repair: a folder of ordinary runs, with the seed and the settings that they were made from. */
export interface Study extends z.infer<typeof schema> {
  kind: 'sweep' | 'tune' | 'repair';
  folder: string;
}

/** Starts a study, or takes one up again with its own seed. Its runs are made by stages.ts. */
export function beginStudy(wanted: Omit<Study, 'seed'> & { seed?: string }): Study {
  const { kind, folder } = wanted;
  const format: Format = { format: `trapset-${kind}`, version: 1 };
  const file = join(folder, `${kind}.json`);
  const settings: Study['settings'] = JSON.parse(JSON.stringify(wanted.settings));
  if (!existsSync(file)) {
    const locked = lockedNameOf(folder);
    if (existsSync(locked))
      throw errorAt({ file: locked }, 'this is locked. Unlock it to resume it, or choose a new --out.');
    if (existsSync(folder) && withFile(folder, () => readdirSync(folder)).length > 0) {
      throw errorAt({ file: folder }, 'this folder already holds files. Give --out a new or empty folder.');
    }
    const { seed = freshSeed() } = wanted;
    writePrivate(file, `${JSON.stringify({ ...format, seed, settings }, null, 2)}\n`);
    return { kind, folder, seed, settings };
  }
  const found = readDocument(file);
  checkFormat(found.value, format, { file });
  const stored = checkShape(found, schema);
  const changed = Object.keys({ ...stored.settings, ...settings }).filter(
    (name) => !isDeepStrictEqual(stored.settings[name], settings[name]),
  );
  if (wanted.seed !== undefined && wanted.seed !== stored.seed) changed.push('seed');
  if (changed.length === 0) return { kind, folder, ...stored };
  throw errorAt({ file: folder }, `this was begun with other settings: ${listOf(changed)}. Choose a new --out.`);
}
