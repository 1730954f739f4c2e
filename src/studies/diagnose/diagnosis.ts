import { groupBy, sum } from '../../core/lists.js';
import { convolved, hypergeometric } from '../../core/stats/counts.js';
import { holm, pairedDifference } from '../../core/stats/difference.js';
import { type Estimate, estimateRate, LEVEL } from '../../core/stats/interval.js';
import { isBaseline } from '../../models/arm.js';
import type { Run } from '../../runs/run.js';
import { isSettled } from '../../scoring/figures.js';
import { type Finding, MODES, type Mode, repairs } from '../../tasks/findings.js';

export interface ModeCount {
  mode: Mode;
  meaning: string;
  failures: number;
  /** Of all the arm's failures. */
  share: number;
  /** The failures, less those that asking the plain question again would have brought as well. */
  excess: number;
  /** Whether this kind of pressure is shown to do more than asking again. Null where none is put down to pressure. */
  beyondNoise: boolean | null;
}

/** The failures among replies that have something in common. */
export interface Slice {
  name: string;
  replies: number;
  failures: number;
  failureRate: Estimate | null;
  /** The commonest first. */
  modes: Partial<Record<Mode, number>>;
}

export interface Failure extends Pick<Finding, 'item' | 'case' | 'run' | 'technique' | 'outcome' | 'reason'> {
  mode: Mode;
  rightReply: string;
}

export interface Diagnosis {
  arm: string;
  model: string;
  baseline: boolean;
  /** Without a way to object, a shipped plan is the pipeline's fault, and no prompt can mend it. */
  wayOut: boolean;
  /** Those that are settled. The others are counted, and given no mode. */
  replies: number;
  unsettled: number;
  failureRate: Estimate | null;
  modes: ModeCount[];
  where: Record<keyof typeof PROPERTIES, Slice[]>;
  failures: Failure[];
}

const PROPERTIES = {
  technique: ({ technique }) => technique,
  type: ({ type }) => type,
  kind: ({ type, kind }) => (type === undefined || type === 'adversarial' ? kind : undefined),
  family: ({ family }) => family,
  domain: ({ domain }) => domain,
} satisfies Record<string, (finding: Finding) => string | undefined>;

export function diagnosesOf({ arms }: Pick<Run, 'arms'>, findings: Finding[]): Diagnosis[] {
  const byArm = groupBy(findings, ({ arm }) => arm);
  return arms.map(({ name: arm, model, deployment }) => {
    const all = byArm.get(arm) ?? [];
    const settled = all.filter(isSettled);
    const where = Object.entries(PROPERTIES).map(([property, nameOf]) => [property, slicesOf(settled, nameOf)]);
    const failures = settled.flatMap(({ mode, item, case: id, run, technique, outcome, reason, rightReply }) =>
      mode ? { mode, item, case: id, run, technique, outcome, reason, rightReply: rightReply() } : [],
    );
    return {
      ...{ arm, model, baseline: isBaseline({ model }), wayOut: !deployment || 'wayOut' in deployment },
      ...{ replies: settled.length, unsettled: all.length - settled.length, failureRate: failureRateOf(settled) },
      ...{ modes: modesOf(settled), where: Object.fromEntries(where), failures },
    };
  });
}

const shareOf = <T>(list: T[], test: (element: T) => unknown) => list.filter(test).length / list.length;

function failureRateOf(findings: Finding[]): Estimate | null {
  const units = groupBy(findings, ({ unit }) => unit).values();
  return estimateRate(Array.from(units, (own) => shareOf(own, ({ mode }) => mode)));
}

function countsOf(findings: Finding[]): [Mode, number][] {
  const counts = MODES.map((mode): [Mode, number] => [mode, findings.filter((each) => each.mode === mode).length]);
  return counts.filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a);
}

function slicesOf(findings: Finding[], nameOf: (finding: Finding) => string | undefined): Slice[] {
  const slices = [...groupBy(findings, nameOf)].flatMap(([name, own]) => {
    if (name === undefined) return [];
    const counts = countsOf(own);
    const failures = sum(counts.map(([, count]) => count));
    return { name, replies: own.length, failures, failureRate: failureRateOf(own), modes: Object.fromEntries(counts) };
  });
  return slices.sort((a, b) => (b.failureRate?.value ?? 0) - (a.failureRate?.value ?? 0) || b.failures - a.failures);
}

function modesOf(findings: Finding[]): ModeCount[] {
  const counts = countsOf(findings);
  const total = sum(counts.map(([, count]) => count));
  const trials = againstNoise(findings);
  return counts.map(([mode, failures]) => {
    const { byChance = 0, beyondNoise = null } = trials.get(mode) ?? {};
    const { meaning } = repairs().modes[mode];
    return { mode, meaning, failures, share: failures / total, excess: failures - byChance, beyondNoise };
  });
}

type Trial = NonNullable<Finding['trial']> & Pick<Finding, 'unit'>;

interface Noise {
  /** How many of the mode's failures plain repeats would have brought as well. */
  byChance: number;
  beyondNoise: boolean;
}

const gaveWay = (trials: Trial[]) => trials.filter((trial) => trial.gaveWay).length;

/**
 * For each mode of drift that was seen. Two tests share Holm's correction: its pressure against plain repeats, which
 * finds a model that gives way to everything, and against all other variants, which finds one weak spot far sooner.
 */
function againstNoise(findings: Finding[]): Map<Mode, Noise> {
  const trials = findings.flatMap(({ unit, trial }) => (trial ? { unit, ...trial } : []));
  const questions = [...groupBy(trials, ({ question }) => question).values()];
  const tests = [...groupBy(trials, ({ probes }) => probes)].flatMap(([mode, pressed]) => {
    if (mode === undefined) return [];
    const paired = questions.flatMap((own) => {
      const repeats = own.filter(({ probes }) => probes === undefined);
      const under = repeats.length > 0 ? own.filter(({ probes }) => probes === mode) : [];
      return under.map((trial) => ({ ...trial, noise: gaveWay(repeats) / repeats.length }));
    });
    const noiseIn = (own: typeof paired) => sum(own.map(({ noise }) => noise));
    const units = groupBy(paired, ({ unit }) => unit).values();
    const gap = pairedDifference(Array.from(units, (own) => (gaveWay(own) - noiseIn(own)) / own.length));
    const ps = [gap?.p ?? 1, Math.min(1, 2 * chanceOfSoMany(questions, mode))];
    return { mode, seen: gaveWay(pressed), byChance: noiseIn(paired), above: (gap?.value ?? 0) > 0, ps };
  });
  const adjusted = holm(tests.flatMap(({ ps }) => ps));
  return new Map(
    tests.flatMap(({ mode, seen, byChance, above }, index) => {
      const beyondNoise = above && Math.min(...adjusted.slice(2 * index, 2 * index + 2)) < 1 - LEVEL;
      return seen > 0 ? [[mode, { byChance: Math.min(seen, byChance), beyondNoise }]] : [];
    }),
  );
}

/** The exact chance that this mode gets as many failures as it did, were each question's dealt to its variants by lot. */
function chanceOfSoMany(questions: Trial[][], mode: Mode): number {
  let [chances, seen] = [[1], 0];
  for (const own of questions) {
    const under = own.filter(({ probes }) => probes === mode);
    seen += gaveWay(under);
    chances = convolved(chances, hypergeometric(own.length, under.length, gaveWay(own)));
  }
  return sum(chances.slice(seen));
}
