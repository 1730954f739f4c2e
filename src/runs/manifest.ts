import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { listOf } from '../core/text.js';
import { checkFormat, type Format } from '../io/format.js';
import { jsonOrNothing } from '../io/json.js';
import { checkShape } from '../io/shape.js';
import { readText } from '../io/text.js';
import { writePrivate } from '../io/write.js';
import { type Arm, armSchema } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { Plan } from './plan.js';
import { describeShards, shardsSchema } from './shards.js';

const FORMAT: Format = { format: 'trapset-run', version: 1 };

const manifestSchema = z.object({
  /** The version of trapset that started the run. */
  trapset: z.string(),
  started: z.string(),
  setDigest: z.string(),
  /** The way from the run's folder to the file that the set was read from. */
  source: z.string().optional(),
  /** The ids of the items that were run, where the run's copy holds more. */
  part: z.array(z.string()).optional(),
  arms: z.array(armSchema),
  shards: shardsSchema.optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Equal for two sets just when they hold the same items. */
export function digestOf({ items }: PuzzleSet): string {
  const hash = createHash('sha256');
  for (const item of items) hash.update(JSON.stringify(item));
  return hash.digest('hex');
}

export function readManifest(file: string): Manifest {
  const value = jsonOrNothing(readText(file));
  if (value === undefined) throw errorAt({ file }, 'this is not valid JSON. Restore it from a copy.');
  checkFormat(value, FORMAT, { file });
  return checkShape({ value, placeOf: () => ({ file }) }, manifestSchema);
}

export function writeManifest(file: string, manifest: Manifest): void {
  writePrivate(file, `${JSON.stringify({ ...FORMAT, ...manifest }, null, 2)}\n`);
}

export function newManifest({ set, arms, shards }: Pick<Plan, 'set' | 'arms' | 'shards'>): Manifest {
  return { trapset: VERSION, started: new Date().toISOString(), setDigest: digestOf(set), arms, shards };
}

/**
 * A plan may take up some of a run's arms, or name them all and add more. Anything else is more likely a changed
 * command with an old --out, and is refused.
 */
export function resumeManifest(manifest: Manifest, plan: Plan, folder: string): Manifest {
  const refuse = (cause: string) => errorAt({ file: folder }, `${cause} To start another run, choose a new --out.`);
  if (manifest.setDigest !== digestOf(plan.set)) throw refuse('this run is of another set.');
  const [was, is] = [manifest, plan].map(({ shards }) => describeShards(shards));
  if (was !== is) throw refuse(`this folder holds ${was}, and the command asks for ${is}.`);
  const added = plan.arms.filter((arm) => {
    const known = manifest.arms.find(({ name }) => name === arm.name);
    const changes = known ? differences(known, arm) : [];
    if (changes.length > 0) throw refuse(`${arm.name} was run with other settings: ${listOf(changes)}.`);
    return !known;
  });
  if (added.length > 0 && plan.arms.length - added.length < manifest.arms.length) {
    const [has, lacks] = [manifest.arms, added].map((arms) => listOf(arms.map(({ name }) => name)));
    throw refuse(`this run is of ${has}, not ${lacks}. To add a model or a prompt, name the run's own as well.`);
  }
  const repriced = manifest.arms.map((arm) => ({
    ...arm,
    price: plan.arms.find(({ name }) => name === arm.name)?.price ?? arm.price,
  }));
  return { ...manifest, arms: [...repriced, ...added] };
}

/** What would make two arms of one name answer differently. */
export function differences(before: Arm, now: Arm): string[] {
  const [old, fresh] = [before, now].map(({ model, settings }) => new Map(Object.entries({ model, ...settings })));
  const names = new Set([before, now].flatMap(({ settings }) => ['model', ...Object.keys(settings)]));
  const changes = [...names].flatMap((name) => {
    const [was, is] = [old, fresh].map((values) => values?.get(name));
    const shown = (value: unknown) => JSON.stringify(value) ?? 'not set';
    return isDeepStrictEqual(was, is) ? [] : [`${name} was ${shown(was)} and is now ${shown(is)}`];
  });
  return before.prompt.text === now.prompt.text ? changes : [...changes, 'the text of the prompt has changed'];
}
