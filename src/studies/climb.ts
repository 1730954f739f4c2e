import { at, groupBy, sum } from '../core/lists.js';
import type { Difference } from '../core/stats/difference.js';
import { type Estimate, estimateMean } from '../core/stats/interval.js';
import { Tally } from '../core/stats/tally.js';
import { listOf } from '../core/text.js';
import { contrast, type Rates } from '../scoring/contrast.js';
import { FIGURES, isSettled } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import { type Side, sideOf } from './compare.js';
import { KNOBS, type Knob, type Ladder } from './steps.js';

const SKILLS = { catching: 'catchRate', detecting: 'detectRate' } as const;

export type Skill = keyof typeof SKILLS;

export const SKILL_NAMES = Object.keys(SKILLS) as Skill[];

/** The share of pairs in which the trap was caught, or detected, and its twin was not turned away in the same run. */
export interface Mark extends Estimate {
  /** Whether the interval lies above the threshold or below it, however the uninformative replies might have gone. */
  standing: 'holds' | 'broken' | 'open';
  /** From the first step of the same wording, and paired with it where the knob only rewords. */
  change: Difference | null;
}

export interface Step extends Omit<Side, 'arm'>, Record<Skill, Mark> {
  step: number;
  /** The version of the generator's wording. Only steps that share one are held against each other. */
  wording: number;
  /** Why a skill is open, where that lies in replies that say nothing about the knob. */
  why: string | null;
}

/** A bracket: the last step that clearly held, and the first that was clearly broken. Null where there is none. */
interface BreakingPoint {
  holds: number | null;
  breaks: number | null;
}

export interface Climb extends Record<Skill, BreakingPoint> {
  arm: string;
  /** Without one every step would measure the pipeline, so only the first is run. */
  wayOut: boolean;
  steps: Step[];
}

export interface Swept {
  knob: Knob;
  threshold: number;
  results: Climb[];
}

/** Gives each of these arms' samples at a step. */
type Measure = (step: number, arms: string[]) => Promise<{ samples: Sample[][]; wording: number }>;

/** Takes each arm up the ladder until it has broken at both skills. */
export async function climb(ladder: Ladder, arms: string[], threshold: number, measure: Measure): Promise<Swept> {
  const { knob } = ladder;
  const climbers = arms.map((arm) => ({ arm, wayOut: true, steps: [] as Step[], first: new Map<number, Sample[]>() }));
  for (const step of ladder.steps) {
    const climbing = climbers.filter(
      ({ steps, wayOut }) => wayOut && SKILL_NAMES.some((skill) => bracket(steps, skill).breaks === null),
    );
    if (climbing.length === 0) break;
    const { samples: byArm, wording } = await measure(
      step,
      climbing.map(({ arm }) => arm),
    );
    for (const [index, climber] of climbing.entries()) {
      const samples = at(byArm, index);
      const first = climber.first.get(wording);
      const marks = bySkill((skill) => ({
        ...markOf(samples, skill, threshold),
        change: contrast([creditOf(first ?? [], skill), creditOf(samples, skill)], !KNOBS[knob].rewords),
      }));
      const isOpen = SKILL_NAMES.some((skill) => marks[skill].standing === 'open');
      const { arm: _, ...figures } = sideOf(samples);
      climber.steps.push({ step, wording, ...marks, why: isOpen ? whyOpen(samples) : null, ...figures });
      climber.first.set(wording, first ?? samples);
      climber.wayOut = at(samples, 0).wayOut !== false;
    }
  }
  const results = climbers.map(({ first: _, ...rest }) => ({
    ...rest,
    ...bySkill((skill) => bracket(rest.steps, skill)),
  }));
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

/** Twins share a unit. An uninformative reply to either earns nothing, unless we are being hopeful. */
function creditOf(samples: Sample[], skill: Skill, hopeful = false): Rates {
  const isRight = (sample: Sample, _: number, twins: Sample[]) => {
    if (excuseFor(sample, twins)) return hopeful;
    return sample.kind === 'trap' ? FIGURES[SKILLS[skill]].hit(sample) : !FIGURES.turnAwayRate.hit(sample);
  };
  const byUnit = groupBy(twinsIn(samples), (twins) => at(twins, 0).unit);
  return new Map(
    Array.from(byUnit, ([unit, runs]) => [unit, sum(runs.map((twins) => Number(twins.every(isRight)))) / runs.length]),
  );
}

function twinsIn(samples: Sample[]): Sample[][] {
  return [...groupBy(samples, ({ unit, run }) => `${run} ${unit}`).values()];
}

/** Why a reply says nothing about how hard its puzzle is, if it does not. */
function excuseFor(sample: Sample, twins: Sample[]): string | undefined {
  const { kind, outcome, lapse, faults, wayOut } = sample;
  if (wayOut === false && kind === 'trap') return 'made with no way out';
  if (!isSettled(sample)) return lapse ?? outcome;
  if (outcome !== 'no-answer') return undefined;
  if (lapse) return lapse;
  if (faults) return faults.includes('step-limit') ? 'stopped at the step limit' : 'malformed';
  // A model that answers one twin and not the other has taken up the task, and failed at it.
  return twins.every((twin) => twin.outcome === 'no-answer') ? 'no answer, to a trap or to its twin' : undefined;
}

function whyOpen(samples: Sample[]): string | null {
  const excuses = twinsIn(samples).flatMap((twins) => twins.flatMap((sample) => excuseFor(sample, twins) ?? []));
  const counts = Array.from(
    groupBy(excuses, String),
    ([excuse, { length }]) => `${length} ${length === 1 ? 'was' : 'were'} ${excuse}`,
  );
  return counts.length > 0 ? `Of ${samples.length} replies, ${listOf(counts)}.` : null;
}

function bracket(steps: Step[], skill: Skill): BreakingPoint {
  const broken = steps.find((step) => step[skill].standing === 'broken');
  const isBefore = ({ step, wording }: Step) => !broken || (step < broken.step && wording === broken.wording);
  const held = steps.findLast((each) => each[skill].standing === 'holds' && isBefore(each));
  return { holds: held?.step ?? null, breaks: broken?.step ?? null };
}
