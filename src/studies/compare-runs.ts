import { isDeepStrictEqual } from 'node:util';
import { errorAt, InputError, refuseOptions } from '../core/errors.js';
import { at, groupBy, pairsOf } from '../core/lists.js';
import { listOf } from '../core/text.js';
import type { Block } from '../output/blocks.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { digestOf } from '../runs/manifest.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import type { Sample } from '../scoring/sample.js';
import type { Result } from '../scoring/summary.js';
import { type JudgeOptions, judgeFrom, judgeRun } from '../tasks/judging.js';
import { openAll } from '../tasks/open.js';
import { scoredArms, scoringOf } from '../tasks/report.js';
import { targetsOf, writeReport } from '../tasks/report-files.js';
import { compareStrain, type StrainComparison } from '../tasks/strain/compare.js';
import { comparisonBlocks } from '../tasks/strain/compare-text.js';
import type { StrainSample } from '../tasks/strain/observe.js';
import type { OpenedRun, ScoredArm, TaskSample } from '../tasks/task.js';
import { reportOf } from '../tasks/traps/report/report.js';
import { type ArmPair, type CompareOptions, type Comparison, compare, MARGIN } from './compare.js';
import { compareBlocks, describeLosses } from './compare-text.js';
import { type Further, furtherFor } from './further.js';

export interface CompareRunsOptions extends CompareOptions, ScoreOptions, JudgeOptions {
  /** Also test that the later run has not regressed. */
  failIfWorse?: boolean;
  /** A page to write. It quotes the flipped puzzles, so it is private. */
  html?: string;
  force?: boolean;
}

/** Whether one model has regressed, and why. */
export interface Regression {
  name: string;
  holds: boolean;
  reason: string;
}

/** What --json prints. */
export interface Compared<Each = Comparison & { further: Further | null }> {
  /** Null with more than two arms. */
  verdict: string | null;
  paired: boolean;
  margin: number;
  comparisons: Each[];
  warnings: string[];
  gate?: { holds: boolean; checks: Regression[] };
}

interface Found {
  comparisons: Compared['comparisons'] | StrainComparison[];
  blocks: Block[];
  /** What B has clearly lost in a comparison, in words. */
  lossIn(index: number): string | undefined;
}

interface Comparer {
  /** Finds what is wrong with the request, before a judge is paid. */
  check(runs: OpenedRun[], options: CompareRunsOptions): void;
  /** Holds each arm against every earlier one. */
  compare(arms: ScoredArm[], options: CompareRunsOptions): Found;
}

/** The tasks whose runs can be compared. */
const COMPARERS: Record<string, Comparer> = {
  traps: { check: checkSets, compare: compareTraps },
  strain: {
    check: (_, options) => refuseOptions(options, { unpaired: 'They are compared case by case.' }, 'strain runs'),
    compare(arms) {
      const comparisons = compareStrain(arms.flatMap(({ samples }) => samples as StrainSample[]));
      const lossIn = (index: number) => {
        const { verdict, reason } = at(comparisons, index);
        return verdict === 'better' || verdict === 'cannot tell' ? undefined : reason;
      };
      return { comparisons, blocks: comparisonBlocks(comparisons), lossIn };
    },
  },
};

/** Compares the arms of stored runs, after a judge has settled them, if one is named. */
export async function compareRuns(
  addresses: string[],
  options: CompareRunsOptions = {},
): Promise<{ data: Compared<Found['comparisons'][number]>; blocks: Block[]; samples: TaskSample[] }> {
  const { unpaired = false, margin = MARGIN, html, force } = options;
  const targets = targetsOf({ html, force });
  const judge = await judgeFrom(options);
  const runs = await openAll(addresses);
  const { task, name } = at(runs, 0);
  const comparer = COMPARERS[task.name];
  if (!comparer) {
    const advice = '"trapset report" shows the figures of such runs, side by side.';
    throw errorAt({ file: name }, `this run is of ${task.title}, and a comparison needs puzzles. ${advice}`);
  }
  comparer.check(runs, options);
  const scoring = scoringOf(runs, options);
  for (const run of runs) await judgeRun(run, judge, options);

  const arms = scoredArms(runs, scoring);
  if (arms.length < 2)
    throw new InputError('there is only one arm, and nothing to compare it with. Name a second run.');
  const { comparisons, blocks, lossIn } = comparer.compare(arms, options);
  const verdict = comparisons.length === 1 ? (comparisons[0]?.verdict ?? null) : null;
  const { warnings } = task.report(arms, scoring);
  const gate = options.failIfWorse ? gateOn(arms, lossIn) : undefined;
  const data = { verdict, paired: !unpaired, margin, comparisons, warnings, gate };
  const page = [...blocks, ...warnings.map((text): Block => ({ kind: 'caution', text: `Warning: ${text}` }))];
  for (const target of options.signal?.aborted ? [] : targets)
    await writeReport(target, { title: 'trapset comparison', data, warnings, blocks: () => page }, {});
  return { data, blocks, samples: arms.flatMap(({ samples }) => samples) };
}

/** Among several arms, only an arm and its namesake in an earlier run are a before and an after. */
function gateOn(arms: ScoredArm[], lossIn: Found['lossIn']): Compared['gate'] {
  const checks = pairsOf(arms).flatMap(([a, b], index) => {
    if (arms.length > 2 && a.arm.name !== b.arm.name) return [];
    const loss = lossIn(index);
    return {
      name: `${b.result.arm} against ${a.result.arm}`,
      holds: !loss,
      reason: loss ?? 'No figure is clearly worse.',
    };
  });
  if (checks.length > 0) return { holds: checks.every(({ holds }) => holds), checks };
  throw new InputError(
    '--fail-if-worse needs a before and an after. Name two arms, as RUN:ARM, or runs of the same models.',
  );
}

function checkSets(runs: OpenedRun[], { unpaired, onWarning }: CompareRunsOptions): void {
  const sets = [...groupBy(runs as OpenedRun<PuzzleRun>[], ({ run }) => digestOf(run.set)).values()];
  if (sets.length === 1 && unpaired)
    onWarning?.('these runs are of one set. Without --unpaired, the comparison is sharper.');
  if (sets.length === 1 || unpaired) return;
  const names = listOf(sets.map((set) => at(set, 0).name));
  throw new InputError(`${names} are runs of different sets, so their puzzles cannot be paired. Add --unpaired.`);
}

function compareTraps(scored: ScoredArm[], { unpaired = false, margin = MARGIN }: CompareRunsOptions): Found {
  const { arms } = reportOf(scored as ScoredArm<PuzzleRun, Sample, Result>[], {});
  const pairs = pairsOf(arms);
  const unlike = pairs.map(([a, b]) => differencesBetween(a.run.set, b.run.set));
  const terms = { unpaired, margin, tests: 2 * pairs.length };
  const samples = arms.map((arm) => arm.samples);
  const comparisons = compare(samples, terms, (index) => at(unlike, index).length > 0).map((comparison, index) => {
    const pair = at(pairs, index).map((arm) => arm.samples) as unknown as ArmPair;
    const detail = comparison.ground === 'unlike-sets' ? ` They differ in ${listOf(at(unlike, index))}.` : '';
    return { ...comparison, reason: comparison.reason + detail, further: furtherFor(comparison, pair, terms) };
  });
  function lossIn(index: number): string | undefined {
    const comparison = at(comparisons, index);
    if (comparison.losses) return describeLosses(comparison);
    throw new InputError(
      `--fail-if-worse cannot hold ${comparison.b.arm} against ${comparison.a.arm}. ${comparison.reason}`,
    );
  }
  return { comparisons, blocks: compareBlocks(comparisons, pairs, terms), lossIn };
}

/** Sets that were made in other ways differ in how hard they are, which would pass for a leak or a better model. */
function differencesBetween(...sets: [PuzzleSet, PuzzleSet]): string[] {
  const [a = {}, b = {}] = sets.map(({ settings, items }): Record<string, unknown> => {
    const { traps: _traps, controls: _controls, ...rest } = settings ?? {};
    const wording = new Set(items.map(({ meta }) => meta?.wording ?? 1));
    return settings ? { ...rest, wording } : {};
  });
  if (!sets[0].settings !== !sets[1].settings) return ['origin: only one was generated'];
  return Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name], b[name]));
}
