import { digestOf } from '../../../runs/manifest.js';
import { type NamedRun, withShardsMerged } from '../../../runs/merge.js';
import type { Run } from '../../../runs/run.js';
import type { ScoreOptions } from '../../../scoring/sample.js';
import { type Scores, scoreRun } from '../../../scoring/scores.js';
import type { Result } from '../../../scoring/summary.js';
import { warningsFor } from '../../../scoring/warnings.js';

/** Several runs' scores side by side. Shards count as one run, and arms that share a name are told apart as `RUN:ARM`. */
export function scoreRuns(given: NamedRun[], options: ScoreOptions = {}): Scores {
  const runs = withShardsMerged(given);
  const nameOf = armNamer(runs.map(({ run }) => run));
  const scored = runs.map(({ name, run }) => {
    const rename = <T extends { arm: string }>(each: T): T =>
      nameOf(name, each.arm) === each.arm ? each : { ...each, arm: nameOf(name, each.arm) };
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

/** Calls an arm `RUN:ARM` where another of these runs has one of the same name. */
export function armNamer(runs: Pick<Run, 'arms'>[]): (address: string, arm: string) => string {
  const names = runs.flatMap(({ arms }) => arms.map(({ name }) => name));
  return (address, arm) => {
    if (names.indexOf(arm) === names.lastIndexOf(arm)) return arm;
    return address.endsWith(`:${arm}`) ? address : `${address}:${arm}`;
  };
}
