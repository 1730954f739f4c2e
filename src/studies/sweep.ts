import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import { derive } from '../core/random.js';
import { counted, listOf } from '../core/text.js';
import { percent } from '../output/layout.js';
import { DEFAULTS } from '../runs/runner.js';
import { puzzlesFor } from '../scoring/gate.js';
import { type Contender, contendersOf } from '../tasks/arms.js';
import { TRAPS } from '../tasks/traps/task.js';
import { climb, type Swept } from './climb.js';
import { describeWork, type StudyForecast, times, total, type Work, workAnItem } from './forecast.js';
import { runStage, stageFolder, stageSet, withPacksRead } from './stages.js';
import { KNOBS, type Knob, type Ladder, ladderOf } from './steps.js';
import { sweepBlocks } from './sweep-text.js';
import { knobsIn, type StudyOptions, startStudy, writePage } from './workflow.js';

export const SWEEP_DEFAULTS = { knob: 'level', pairs: 20, threshold: 0.5 } as const;

export interface SweepOptions extends StudyOptions {
  /** What to climb. By default, the level. */
  knob?: Knob;
  /** The knob's values. By default, five or six that span it. */
  steps?: number[];
  /** Traps at each step, each with its twin. */
  pairs?: number;
  /** A model has broken when it is clearly below this share of pairs. */
  threshold?: number;
}

interface SweepForecast extends StudyForecast {
  knob: Knob;
  steps: number[];
  /** At the step that takes most. */
  callsAStep: number;
}

/** All that a sweep may ask, of whom. Nothing has been sent or written. */
interface PreparedSweep {
  ladder: Ladder;
  contenders: Contender[];
  forecast: SweepForecast;
  outline: string;
}

export async function prepareSweep(options: SweepOptions): Promise<PreparedSweep> {
  const { knob = SWEEP_DEFAULTS.knob, pairs = SWEEP_DEFAULTS.pairs, runs = DEFAULTS.runs } = options;
  refuseHopeless(pairs, options.threshold ?? SWEEP_DEFAULTS.threshold);
  const ladder = ladderOf(knob, options.steps, pairs, withPacksRead(knobsIn(options)));
  const { steps, settings } = ladder;
  const contenders = contendersOf(options);
  const arms = contenders.flatMap((each) => each.arms);
  const byStep: Work[] = [];
  for (const step of steps) {
    const each = await workAnItem({ ...settings, [knob]: step }, arms, options);
    byStep.push(total(each.map((work) => times(work, 2 * pairs * runs))));
  }
  const work = total(byStep);
  const callsAStep = Math.max(...byStep.map(({ calls }) => calls));
  const judgeCalls = options.judge ? 2 * pairs * runs * arms.length * steps.length : undefined;
  const outline = `The sweep makes ${describeWork(work, arms)}: up to ${callsAStep.toLocaleString('en-US')} at each of ${knob} ${listOf(steps)}. It stops once a model has clearly broken.`;
  return { ladder, contenders, outline, forecast: { knob, steps, callsAStep, ...work, judgeCalls } };
}

/** Makes the puzzles harder until each model breaks. */
export async function sweep(options: SweepOptions): Promise<Swept> {
  const { ladder, contenders, outline } = await prepareSweep(options);
  const { knob, settings } = ladder;
  const study = await startStudy('sweep', { knob, ...settings, domain: options.domain }, contenders, options);
  options.onNote?.(outline);
  const names = contenders.flatMap(({ arms }) => arms.map(({ name }) => name));
  const swept = await climb(ladder, names, options.threshold ?? SWEEP_DEFAULTS.threshold, async (step, climbing) => {
    const out = stageFolder(study, `${knob}-${step}`);
    const seed = derive(study.seed, knob, KNOBS[knob].rewords ? 'all' : step).slice(0, 32);
    const set = await stageSet(out, { ...settings, [knob]: step, seed }, options);
    const left = contenders.map((each) => ({ ...each, arms: each.arms.filter(({ name }) => climbing.includes(name)) }));
    const onProgress = (done: number, all: number, stage: string) =>
      options.onProgress?.(done, all, `${stage} ${knob} ${step}`);
    const { samples } = await runStage(study, TRAPS, left, { ...options, set, out, onProgress });
    return { samples, wording: Number(at(set.items, 0).meta?.wording ?? 1) };
  });
  await writePage(`Sweep of ${knob}`, sweepBlocks(swept), options);
  return swept;
}

/** Too few pairs could neither hold nor break. */
function refuseHopeless(pairs: number, threshold: number): void {
  const needed = puzzlesFor(Math.max(threshold, 1 - threshold));
  if (needed === null) throw new InputError('--threshold must lie between 0 and 100%, such as 50%.');
  if (pairs >= needed) return;
  const cause = `${counted(pairs, 'pair')} cannot show a rate to lie on either side of ${percent(threshold)}.`;
  throw new InputError(`${cause} Give --pairs ${needed} or more.`);
}
