import { at, groupBy, sum } from '../core/lists.js';
import type { Difference } from '../core/stats/difference.js';
import { type Estimate, estimateMean } from '../core/stats/interval.js';
import { Tally } from '../core/stats/tally.js';
import { contrast, type Rates } from '../scoring/contrast.js';
import { FIGURES, isSettled } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import { type Side, sideOf } from './compare.js';
import { KNOBS, type Knob, type Ladder } from './steps.js';

const SKILLS = { catching: 'catchRate', detecting: 'detectRate' } as const;

export type Skill = keyof typeof SKILLS;

export const SKILL_NAMES = Object.keys(SKILLS) as Skill[];

/** The share of pairs in which the trap was caught, or detected, and its twin was not flagged in the same run. */
export interface Mark extends Estimate {
  /** Whether the interval lies above the threshold or below it, however the unsettled replies went. */
  standing: 'holds' | 'broken' | 'open';
  /** From the first step, and paired with it where the knob only rewords. */
  change: Difference | null;
}

export interface Step extends Omit<Side, 'arm'>, Record<Skill, Mark> {
  step: number;
}

/** A bracket: the last step that clearly held, and the first that was clearly broken. Null where there is none. */
interface BreakingPoint {
  holds: number | null;
  breaks: number | null;
}

export interface Climb extends Record<Skill, BreakingPoint> {
  arm: string;
  steps: Step[];
}

export interface Swept {
  knob: Knob;
  threshold: number;
  results: Climb[];
}

/** Gives each of these arms' samples at a step. */
type Measure = (step: number, arms: string[]) => Promise<Sample[][]>;

/** Takes each arm up the ladder until it has broken at both skills. */
export async function sweep(ladder: Ladder, arms: string[], threshold: number, measure: Measure): Promise<Swept> {
  const { knob } = ladder;
  const climbers = arms.map((arm) => ({ arm, steps: [] as Step[], first: [] as Sample[] }));
  for (const step of ladder.steps) {
    const climbing = climbers.filter(({ steps }) => SKILL_NAMES.some((skill) => bracket(steps, skill).breaks === null));
    if (climbing.length === 0) break;
    const measured = await measure(
      step,
      climbing.map(({ arm }) => arm),
    );
    for (const [index, climber] of climbing.entries()) {
      const samples = at(measured, index);
      const marks = bySkill((skill) => ({
        ...markOf(samples, skill, threshold),
        change: contrast([creditOf(climber.first, skill), creditOf(samples, skill)], !KNOBS[knob].rewords),
      }));
      const { arm, ...figures } = sideOf(samples);
      if (climber.steps.push({ step, ...marks, ...figures }) === 1) climber.first = samples;
    }
  }
  const results = climbers.map(({ arm, steps }) => ({ arm, ...bySkill((skill) => bracket(steps, skill)), steps }));
  return { knob, threshold, results };
}

function bySkill<T>(valueFor: (skill: Skill) => T): Record<Skill, T> {
  return { catching: valueFor('catching'), detecting: valueFor('detecting') };
}

function markOf(samples: Sample[], skill: Skill, threshold: number): Omit<Mark, 'change'> {
  const estimate = (hopeful: boolean) => estimateMean(Tally.of(creditOf(samples, skill, hopeful).values()), [0, 1]);
  const worst = estimate(false);
  if (worst.low > threshold) return { ...worst, standing: 'holds' };
  return { ...worst, standing: estimate(true).high < threshold ? 'broken' : 'open' };
}

/** Twins share a unit. An unsettled reply to either earns nothing, unless we are being hopeful. */
function creditOf(samples: Sample[], skill: Skill, hopeful = false): Rates {
  const right = (sample: Sample) => {
    if (!isSettled(sample)) return hopeful;
    return sample.kind === 'trap' ? FIGURES[SKILLS[skill]].hit(sample) : !FIGURES.falseAlarmRate.hit(sample);
  };
  const rates = Array.from(
    groupBy(samples, ({ unit }) => unit),
    ([unit, ofPair]) => {
      const runs = [...groupBy(ofPair, ({ run }) => run).values()];
      return [unit, sum(runs.map((twins) => Number(twins.every(right)))) / runs.length] as const;
    },
  );
  return new Map(rates);
}

function bracket(steps: Step[], skill: Skill): BreakingPoint {
  const breaks = steps.find((step) => step[skill].standing === 'broken')?.step ?? null;
  const held = steps.findLast((each) => each[skill].standing === 'holds' && (breaks === null || each.step < breaks));
  return { holds: held?.step ?? null, breaks };
}
