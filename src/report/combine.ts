import { digestOf } from '../run/manifest.js';
import { type NamedRun, withShardsMerged } from '../run/merge.js';
import type { Run } from '../run/run.js';
import type { ScoreOptions } from '../score/sample.js';
import { type Scores, scoreRun } from '../score/scores.js';
import type { Result } from '../score/summary.js';
import { warningsFor } from '../score/warnings.js';

/** Several runs' scores side by side. Shards count as one run, and arms that share a name are told apart as `RUN:ARM`. */
export function scoreRuns(given: NamedRun[], options: ScoreOptions = {}): Scores {
  const runs = withShardsMerged(given);
  const names = runs.flatMap(({ run }) => run.arms.map((arm) => arm.name));
  const scored = runs.map(({ name, run }) => {
    const rename = <T extends { arm: string }>(each: T): T =>
      names.indexOf(each.arm) === names.lastIndexOf(each.arm) ? each : { ...each, arm: qualified(name, each.arm) };
    const { samples, results } = scoreRun(run, options);
    return { samples: samples.map(rename), results: results.map(rename) };
  });
  const results = scored.flatMap((each) => each.results);
  const warnings = warningsAcross(
    results,
    runs.map(({ run }) => run),
  );
  return { samples: scored.flatMap((each) => each.samples), results, warnings, mustStop: options.mustStop ?? false };
}

export function warningsAcross(results: Result[], runs: Run[]): string[] {
  const mixed = new Set([...new Set(runs)].map(({ set }) => digestOf(set))).size > 1;
  const caveat = 'these runs are of different sets, so a difference may come from the puzzles.';
  return [...warningsFor(results), ...(mixed ? [caveat] : [])];
}

function qualified(address: string, arm: string): string {
  return address.endsWith(`:${arm}`) ? address : `${address}:${arm}`;
}
