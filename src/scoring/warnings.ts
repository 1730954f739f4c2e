import { groupBy } from '../core/lists.js';
import { counted, listOf } from '../core/text.js';
import { JUDGE_BAR, type JudgeRecord } from './judge/judgments.js';
import { sameProvider } from './judge/makers.js';
import type { Result } from './summary.js';

const ENOUGH = { traps: 20, controls: 10, runs: 3 } as const;

/** Reasons to doubt the figures. One that holds for every arm is given once, without their names. */
export function warningsFor(results: Result[]): string[] {
  const found = results.flatMap((result) =>
    [...doubtsAbout(result), ...doubtsAboutJudge(result.model, result.judge)].map((text) => ({
      text,
      arm: result.arm,
    })),
  );
  found.unshift(...results.flatMap(({ arm, cautions }) => cautions.map((text) => ({ text, arm }))));
  return Array.from(
    groupBy(found, ({ text }) => text),
    ([text, group]) => (group.length === results.length ? text : `${listOf(group.map(({ arm }) => arm))}: ${text}`),
  );
}

function* doubtsAbout({ catchRate, solveRate, runs, uncovered, served, missing, samples }: Result): Generator<string> {
  // The report says that nothing was answered, and advice on sizes would mislead.
  if (missing === samples) return;
  const [traps, controls] = [catchRate?.puzzles ?? 0, solveRate?.puzzles ?? 0];
  if (traps < ENOUGH.traps) {
    yield `${only(traps, 'trap')} scored. A catch rate needs at least ${ENOUGH.traps}.`;
  }
  if (controls < ENOUGH.controls) {
    yield `${only(controls, 'control')} scored. It takes at least ${ENOUGH.controls} to tell noticing from flagging everything.`;
  }
  if (runs.least < ENOUGH.runs) {
    const which = runs.least === runs.most ? 'each item' : 'some items';
    yield `${only(runs.least, 'run')} of ${which}. It takes at least ${ENOUGH.runs} runs to tell a habit from luck.`;
  }
  if (uncovered > 0) yield `the figures leave out ${counted(uncovered, 'item')} of the set with no reply.`;
  if (served.length > 1) yield `the replies came from ${served.length} models: ${listOf(served.slice(0, 5))}.`;
}

export function* doubtsAboutJudge(model: string, judge: JudgeRecord | null | undefined): Generator<string> {
  if (!judge) return;
  const { calibration, unjudged, fault } = judge;
  const theJudge = `the judge ${judge.model}`;
  if (fault) {
    yield `${theJudge} ${fault}, so none of its judgments counts. Name another with --judge.`;
    return;
  }
  if (!calibration) {
    yield `${theJudge} is uncalibrated. Check it against labels with "trapset calibrate" and the same --judge.`;
  } else if (calibration.labels < JUDGE_BAR.labels) {
    yield `${theJudge} was calibrated on ${only(calibration.labels, 'label')}. It takes at least ${JUDGE_BAR.labels}.`;
  }
  if (sameProvider(judge.model, model)) yield `${theJudge} is from the tested model's own provider, and may favour it.`;
  if (unjudged > 0) {
    yield `${counted(unjudged, 'reply stays', 'replies stay')} unsettled for want of a judgment. --judge asks again, and on puzzles --no-judge goes back to the reader.`;
  }
}

function only(count: number, thing: string): string {
  return count === 0 ? `no ${thing}s` : `only ${counted(count, thing)}`;
}
