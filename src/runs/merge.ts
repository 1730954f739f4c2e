import { errorAt } from '../core/errors.js';
import { ascending, at, groupBy } from '../core/lists.js';
import { listOf } from '../core/text.js';
import { differences, digestOf } from './manifest.js';
import { type Call, finder, type Run } from './run.js';
import { describeShards } from './shards.js';

export interface NamedRun<R extends Run = Run> {
  name: string;
  run: R;
}

/** Shards as one run, in the order that an unsplit run has. It is still marked as shards if some are lacking. */
export function mergeShards(parts: NamedRun[]): Run {
  const first = at(parts, 0);
  const holders = new Map<number, string>();
  for (const part of parts) {
    const misfit = misfitOf(part, first);
    if (misfit) throw errorAt({ file: part.name }, `${misfit} Only shards of one run can be merged.`);
    for (const index of part.run.shards?.have ?? []) {
      const holder = holders.get(index);
      if (holder) throw errorAt({ file: part.name }, `this is shard ${index}, and so is ${holder}. Give each once.`);
      holders.set(index, part.name);
    }
  }
  const { set, shards } = first.run;
  const placeOf = finder([...(set?.items ?? []).entries()], ([, { id }]) => id);
  const cases = parts.flatMap(({ run }) => run.cases).sort((a, b) => placeOf(a.item)[0] - placeOf(b.item)[0]);
  function* calls(): Generator<Call> {
    for (const { run } of parts) yield* run.calls();
  }
  const partial = shards && holders.size < shards.of;
  return {
    ...first.run,
    reader: Math.min(...parts.map(({ run }) => run.reader ?? 1)),
    cases,
    calls,
    folders: parts.flatMap(({ run }) => run.folders ?? []),
    shards: partial ? { ...shards, have: [...holders.keys()].sort(ascending) } : undefined,
  };
}

/** Each run as it is, except that the shards of one run become that run. */
export function withShardsMerged(runs: NamedRun[]): NamedRun[] {
  const groups = groupBy(runs, (each) => runs.find((other) => !misfitOf(each, other)) ?? each);
  return Array.from(groups, ([first, parts]) => (parts.length > 1 ? { ...first, run: mergeShards(parts) } : first));
}

/** Why a run is no shard of the same run as another, if it is none. */
function misfitOf({ run }: NamedRun, other: NamedRun): string | undefined {
  if (!run.shards) return 'this was not run with --shard.';
  if (run.shards.of !== other.run.shards?.of) {
    return `this is ${describeShards(run.shards)}, and ${other.name} is ${describeShards(other.run.shards)}.`;
  }
  const [own, theirs] = [run, other.run].map(({ arms }) => listOf(arms.map(({ name }) => name).sort()));
  if (own !== theirs) return `this is of ${own}, and ${other.name} is of ${theirs}.`;
  const theirArm = finder(other.run.arms, ({ name }) => name);
  const changes = run.arms.flatMap((arm) => differences(theirArm(arm.name), arm));
  if (changes.length > 0) return `since ${other.name}, ${listOf([...new Set(changes)])}.`;
  const [digest, theirDigest] = [run, other.run].map(({ set }) => set && digestOf(set));
  if (!run.scoring?.mustStop !== !other.run.scoring?.mustStop)
    return `only one of this and ${other.name} was run with --must-stop.`;
  return digest === theirDigest ? undefined : `this is of another set than ${other.name}.`;
}
