import type { Hooks } from '../core/hooks.js';
import { sum } from '../core/lists.js';
import { type Arm, isBaseline } from '../models/arm.js';
import { dollars } from '../models/cost.js';
import type { SetOptions } from '../puzzles/sets/settings.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { forecast } from '../runs/forecast.js';
import { planOf } from '../runs/runner.js';
import { previewRun } from '../runs/store.js';
import { TRAPS } from '../tasks/traps/task.js';
import { buildSet } from './stages.js';

/** A study's sets may take minutes to build, so a few pairs stand for each. */
const SAMPLE_PAIRS = 3;

export interface Work {
  calls: number;
  /** In dollars. Null if a model has no price. */
  cost: number | null;
}

/** The most that a study will send, if every stage is reached. */
export interface StudyForecast extends Work {
  /** At most, if there is a judge. */
  judgeCalls?: number;
}

/** What each arm takes to answer one item of a set, or of sets with these settings. */
export async function workAnItem(source: PuzzleSet | SetOptions, arms: Arm[], hooks: Hooks): Promise<Work[]> {
  if (arms.every(({ price, deployment }) => !price && !deployment))
    return arms.map((arm) => ({ calls: 1, cost: isBaseline(arm) ? 0 : null }));
  const sample = { traps: SAMPLE_PAIRS, controls: SAMPLE_PAIRS, seed: 'forecast' };
  const set = 'items' in source ? source : await buildSet({ ...source, ...sample }, hooks);
  const plan = planOf({ ...(await TRAPS.cases({ set }, arms)), task: TRAPS, runs: 1 }, arms);
  return forecast(previewRun(undefined, plan), plan).map((work) => times(work, 1 / set.items.length));
}

export function times({ calls, cost }: Work, factor: number): Work {
  return { calls: calls * factor, cost: cost && cost * factor };
}

export function total(parts: Work[]): Work {
  const costs = parts.flatMap(({ cost }) => cost ?? []);
  return {
    calls: Math.round(sum(parts.map(({ calls }) => calls))),
    cost: costs.length < parts.length ? null : sum(costs),
  };
}

/** "at most 1,200 calls, for about $3.10". With tools, the number of steps is the model's choice. */
export function describeWork({ calls, cost }: Work, arms: Arm[]): string {
  const count = `${calls.toLocaleString('en-US')} calls`;
  const hasSteps = arms.some(({ deployment }) => deployment?.tools);
  const amount = hasSteps ? `up to about ${count}, if the model takes no needless step` : `at most ${count}`;
  return cost ? `${amount}, for about ${dollars(cost)}` : amount;
}
