import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { freshSeed } from '../core/random.js';
import { listOf } from '../core/text.js';
import { checkFormat, type Format } from '../io/format.js';
import { jsonOrNothing } from '../io/json.js';
import { readLines } from '../io/lines.js';
import { checkShape, isObject } from '../io/shape.js';
import { readText } from '../io/text.js';
import { writePrivate } from '../io/write.js';
import { type Arm, armSchema } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { RunFolder } from './folder.js';
import { fileIn, pathIn } from './folder.js';
import type { Plan } from './plan.js';
import { CASES } from './plan.js';
import type { Run } from './run.js';
import { scoringSchema } from './run.js';
import { describeShards, shardsSchema } from './shards.js';

const FORMAT: Format = { format: 'trapset-run', version: 2 };
export const MANIFEST = 'run.json';

const manifestSchema = z.object({
  /** The version of trapset that started the run. */
  trapset: z.string(),
  started: z.string(),
  task: z.string(),
  setDigest: z.string().optional(),
  seed: z.string().optional(),
  scoring: scoringSchema.optional(),
  reader: z.int().optional(),
  /** The way from the run's folder to the file that the set was read from. */
  source: z.string().optional(),
  /** The ids of the items that were run, where the run's copy holds more. */
  part: z.array(z.string()).optional(),
  arms: z.array(armSchema),
  shards: shardsSchema.optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Equal for two sets just when they hold the same items. */
export function digestOf({ items }: Pick<PuzzleSet, 'items'>): string {
  const hash = createHash('sha256');
  for (const item of items) hash.update(JSON.stringify(item));
  return hash.digest('hex');
}

export function readManifest(folder: RunFolder): Manifest {
  const file = join(folder.path, MANIFEST);
  const stored = jsonOrNothing(readText(fileIn(folder, MANIFEST) ?? file));
  if (!isObject(stored)) throw errorAt({ file }, 'this is not valid JSON. Restore it from a copy.');
  checkFormat(stored, FORMAT, { file });
  const value = stored.version === 1 ? { ...stored, ...lackedByVersion1(stored.setDigest, folder) } : stored;
  return checkShape({ value, placeOf: () => ({ file }) }, manifestSchema);
}

/** Version 1 named no task. It gave prose an empty set for the sake of its seed, and only strain sealed or tagged cases. */
function lackedByVersion1(setDigest: unknown, folder: RunFolder): Partial<Manifest> {
  function valueAt(name: string, line: number): unknown {
    const source = fileIn(folder, name);
    for (const { text, number } of source ? readLines(source) : []) if (number === line) return jsonOrNothing(text);
    return undefined;
  }
  if (setDigest === digestOf({ items: [] })) {
    const seed = z.object({ seed: z.string() }).safeParse(valueAt('set.jsonl', 1)).data?.seed;
    return { task: 'prose', reader: 1, setDigest: undefined, seed };
  }
  const first = valueAt(CASES, 2);
  return { task: typeof first === 'string' || (isObject(first) && 'tags' in first) ? 'strain' : 'traps', reader: 1 };
}

export function writeManifest(folder: RunFolder, manifest: Manifest): void {
  writePrivate(pathIn(folder, MANIFEST), `${JSON.stringify({ ...FORMAT, ...manifest }, null, 2)}\n`);
}

export function newManifest(run: Omit<Run, 'cases' | 'calls'>): Manifest {
  const { task, set, seed = freshSeed(), arms, shards, scoring, reader } = run;
  const source = set ? { setDigest: digestOf(set) } : { seed };
  return { trapset: VERSION, started: new Date().toISOString(), task, ...source, scoring, reader, arms, shards };
}

/**
 * A plan may take up some of a run's arms, or name them all and add more. Anything else is more likely a changed
 * command with an old --out, and is refused.
 */
export function resumeManifest(manifest: Manifest, plan: Plan, folder: string): Manifest {
  const refuse = (cause: string) => errorAt({ file: folder }, `${cause} To start another run, choose a new --out.`);
  if (manifest.task !== plan.task.name)
    throw refuse(`this run is of ${manifest.task}, and cannot hold cases of ${plan.task.name}.`);
  if (manifest.setDigest !== (plan.set && digestOf(plan.set))) throw refuse('this run is of another set.');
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
  return { ...manifest, scoring: manifest.scoring ?? plan.scoring, arms: [...repriced, ...added] };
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
  if (!isDeepStrictEqual(before.deployment, now.deployment)) changes.push('the deployment has changed');
  return before.prompt.text === now.prompt.text ? changes : [...changes, 'the text of the prompt has changed'];
}
