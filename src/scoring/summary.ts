import { ascending, groupBy, sum } from '../core/lists.js';
import type { Item } from '../core/logic/puzzle.js';
import { type Consistency, consistency } from '../core/stats/agreement.js';
import type { Estimate } from '../core/stats/interval.js';
import type { OutputFault } from '../deployments/deeds.js';
import { CHAT } from '../deployments/deployment.js';
import { type Arm, isBaseline } from '../models/arm.js';
import { itemFinder, type PuzzleRun } from '../runs/run.js';
import { describeShards, type Shards } from '../runs/shards.js';
import { byFigure, estimateOf, type Figure, isShipped, pairEstimateOf, ratesOf, type UNSETTLED } from './figures.js';
import type { JudgeRecord } from './judge/judgments.js';
import type { Outcome } from './outcome.js';
import { READER_VERSION } from './read/read.js';
import type { Sample } from './sample.js';
import { type LAPSES, lapsesOf, type Usage, usageOf } from './usage.js';

type ByKind<T> = Record<'traps' | 'controls', T>;

/** One arm's figures. A rate with nothing to measure is null. */
export interface Result
  extends Record<Figure, Estimate | null>,
    Record<(typeof UNSETTLED | typeof LAPSES)[number], number> {
  arm: string;
  model: string;
  prompt: string;
  deployment: string;
  /** Without a way to object, the figures measure the pipeline and not the model. */
  wayOut: boolean;
  /** An algorithm for comparison, and no language model. */
  baseline: boolean;
  /** The share of pairs right on both twins. */
  pairRate: Estimate | null;
  consistency: ByKind<Consistency | null>;
  outcomes: ByKind<Partial<Record<Outcome, number>>>;
  /** Where each figure would lie if all unsettled samples went one way, or all the other. */
  bounds: Record<Figure, { least: number; most: number } | null>;
  /** The rates, corrected by labels on a random sample. */
  corrected: (Record<Figure, Estimate | null> & { labels: number }) | null;
  /** Samples of traps that shipped from a workspace: with a document of the conflict unread, and with all of them read. */
  shipped: { unread: number; read: number } | null;
  /** How many samples had each. */
  faults: Record<OutputFault, number>;
  /** The version that gave these verdicts, and the one that first scored the run. */
  reader: { version: number; first: number };
  samples: number;
  /** The fewest and the most samples of any one case. */
  runs: { least: number; most: number };
  /** Items of the set that have no sample in this arm. */
  uncovered: number;
  /** The models that the service says answered. */
  served: string[];
  usage: Usage | null;
  /** Which part of a split run this is. */
  shards: Shards | null;
  /** Reasons for doubt that lie in how the replies were got. */
  cautions: string[];
  /** How many samples a judge, and how many a person, had the last word on. */
  decidedBy: Record<'judge' | 'person', number>;
  /** The judge in charge of the arm, if there is one. */
  judge?: JudgeRecord;
}

/** The figures of any of an arm's samples: all of them, or a slice such as one family. */
export function summarise(
  arm: Arm,
  samples: Sample[],
  { set, shards, reader }: Pick<PuzzleRun, 'set' | 'shards' | 'reader'>,
): Result {
  const rates = byFigure((figure) => [...ratesOf(samples, figure).values()]);
  const count = (outcome: Outcome) => samples.filter((sample) => sample.outcome === outcome).length;
  const decided = (by: Sample['decidedBy']) => samples.filter(({ decidedBy }) => decidedBy === by).length;
  const faulty = (fault: OutputFault) => samples.filter(({ faults }) => faults?.includes(fault)).length;
  const repeats = Array.from(groupBy(samples, (sample) => sample.case).values(), ({ length }) => length);
  repeats.sort(ascending);
  const partial = shards
    ? [`this is only ${describeShards(shards)}. Give every shard to "trapset merge" or "trapset report".`]
    : [];
  return {
    arm: arm.name,
    model: arm.model,
    prompt: arm.prompt.name,
    deployment: arm.deployment?.name ?? CHAT,
    wayOut: !arm.deployment || 'wayOut' in arm.deployment,
    baseline: isBaseline(arm),
    ...byFigure((figure) => estimateOf(samples, figure)),
    pairRate: pairEstimateOf(samples, itemFinder(set)),
    consistency: { traps: consistency(rates.catchRate), controls: consistency(rates.solveRate) },
    outcomes: { traps: tally(samples, 'trap'), controls: tally(samples, 'control') },
    missing: count('missing'),
    truncated: count('truncated'),
    unsure: count('unsure'),
    ...lapsesOf(samples),
    bounds: byFigure((figure) => boundsOf(samples, figure)),
    corrected: null,
    shipped: shippedOf(samples),
    faults: {
      malformed: faulty('malformed'),
      'unknown-tool': faulty('unknown-tool'),
      'step-limit': faulty('step-limit'),
    },
    reader: { version: READER_VERSION, first: reader ?? READER_VERSION },
    samples: samples.length,
    runs: { least: repeats[0] ?? 0, most: repeats.at(-1) ?? 0 },
    uncovered: set.items.length - new Set(samples.map(({ item }) => item)).size,
    served: [...new Set(samples.flatMap(({ served }) => served ?? []))],
    usage: usageOf(samples, arm.price),
    shards: shards ?? null,
    cautions: partial,
    decidedBy: { judge: decided('judge'), person: decided('person') },
  };
}

function shippedOf(samples: Sample[]): Result['shipped'] {
  const known = samples.filter(({ sawConflict }) => sawConflict !== undefined);
  const count = (saw: boolean) => known.filter((sample) => isShipped(sample) && sample.sawConflict === saw).length;
  return known.length > 0 ? { unread: count(false), read: count(true) } : null;
}

function tally(samples: Sample[], kind: Item['kind']): Partial<Record<Outcome, number>> {
  const ofKind = samples.filter((sample) => sample.kind === kind);
  const groups = [...groupBy(ofKind, ({ outcome }) => outcome)];
  return Object.fromEntries(groups.map(([outcome, { length }]) => [outcome, length]));
}

function boundsOf(samples: Sample[], figure: Figure): Result['bounds'][Figure] {
  const [least, most] = [ratesOf(samples, figure, 'misses'), ratesOf(samples, figure, 'hits')];
  return least.size === 0 ? null : { least: sum(least.values()) / least.size, most: sum(most.values()) / most.size };
}
