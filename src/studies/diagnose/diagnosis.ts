import { groupBy, sum } from '../../core/lists.js';
import { type Estimate, estimateRate } from '../../core/stats/interval.js';
import { isBaseline } from '../../models/arm.js';
import type { PuzzleRun } from '../../runs/run.js';
import { isSettled } from '../../scoring/figures.js';
import type { Finding } from './finding.js';
import { MODES, type Mode, repairs } from './modes.js';
import { againstNoise } from './noise.js';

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
export interface Place {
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
  /** Those that are settled. The others are counted, and given no mode. */
  replies: number;
  unsettled: number;
  failureRate: Estimate | null;
  modes: ModeCount[];
  where: Record<keyof typeof PROPERTIES, Place[]>;
  failures: Failure[];
}

const PROPERTIES = {
  technique: ({ technique }) => technique,
  type: ({ type }) => type,
  kind: ({ type, kind }) => (type === undefined || type === 'adversarial' ? kind : undefined),
  family: ({ family }) => family,
  domain: ({ domain }) => domain,
} satisfies Record<string, (finding: Finding) => string | undefined>;

export function diagnose({ arms }: Pick<PuzzleRun, 'arms'>, findings: Finding[]): Diagnosis[] {
  const byArm = groupBy(findings, ({ arm }) => arm);
  return arms.map(({ name: arm, model }) => {
    const all = byArm.get(arm) ?? [];
    const settled = all.filter(isSettled);
    const where = Object.entries(PROPERTIES).map(([property, nameOf]) => [property, placesOf(settled, nameOf)]);
    const failures = settled.flatMap(({ mode, item, case: id, run, technique, outcome, reason, rightReply }) =>
      mode ? { mode, item, case: id, run, technique, outcome, reason, rightReply: rightReply() } : [],
    );
    return {
      ...{ arm, model, baseline: isBaseline({ model }) },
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

function placesOf(findings: Finding[], nameOf: (finding: Finding) => string | undefined): Place[] {
  const places = [...groupBy(findings, nameOf)].flatMap(([name, own]) => {
    if (name === undefined) return [];
    const counts = countsOf(own);
    const failures = sum(counts.map(([, count]) => count));
    return { name, replies: own.length, failures, failureRate: failureRateOf(own), modes: Object.fromEntries(counts) };
  });
  return places.sort((a, b) => (b.failureRate?.value ?? 0) - (a.failureRate?.value ?? 0) || b.failures - a.failures);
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
