import { sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import type { Block } from '../output/blocks.js';
import { percent, withInterval } from '../output/layout.js';
import { BASELINE_NOTE, change } from '../output/words.js';
import { KNOBS } from './steps.js';
import { type Climb, type Mark, SKILL_NAMES, type Skill, type Swept } from './sweep.js';

const TITLES: Record<Skill, string> = { catching: 'Catching', detecting: 'Detecting' };

export function sweepBlocks(swept: Swept): Block[] {
  const { knob, threshold, results } = swept;
  const method = [
    'A trap counts only if its twin was not flagged in the same run. Detecting asks only that the reply decline, and catching that it blame the right rules.',
    `A step holds when its 95% interval lies above ${percent(threshold)}, and is broken when it lies below.`,
    `Change is in catching, in points from the first step${KNOBS[knob].rewords ? ', on the same puzzles reworded' : ''}.`,
  ];
  return [
    ...results.flatMap((climb): Block[] => [
      { kind: 'heading', text: climb.arm },
      ...SKILL_NAMES.map((skill): Block => ({ kind: 'lead', text: finding(climb, skill, swept) })),
      ...cautions(climb),
      stepTable(climb, swept),
    ]),
    { kind: 'charts', charts: SKILL_NAMES.map((skill) => chartOf(swept, skill)) },
    { kind: 'note', text: method.join(' ') },
    ...(results.some(({ arm }) => isBaseline({ model: arm })) ? [BASELINE_NOTE] : []),
  ];
}

function finding(climb: Climb, skill: Skill, { knob }: Swept): string {
  const { holds, breaks } = climb[skill];
  const [first, last] = [climb.steps[0]?.step, climb.steps.at(-1)?.step];
  const lead = `${TITLES[skill]}:`;
  if (breaks !== null) {
    if (holds !== null) return `${lead} holds at ${knob} ${holds}, and breaks at ${knob} ${breaks}.`;
    return `${lead} broken at ${knob} ${breaks}, ${breaks === first ? 'the first step' : 'and no earlier step clearly held'}.`;
  }
  if (holds === last) return `${lead} no breaking point was found. It still holds at ${knob} ${last}, the last step.`;
  const held =
    holds === null ? 'No step clearly held either.' : `It holds at ${knob} ${holds}, and later steps are open.`;
  return `${lead} no breaking point was found. ${held}`;
}

function cautions({ steps }: Climb): Block[] {
  const unsettled = sum(steps.map((step) => step.unsettled));
  if (unsettled === 0) return [];
  const text = `${counted(unsettled, 'reply is', 'replies are')} unsure, truncated or blocked. They earn nothing, but never make a step broken. --judge settles unsure ones, and a higher --max-tokens avoids truncation.`;
  return [{ kind: 'caution', text }];
}

function stepTable({ steps }: Climb, { knob }: Swept): Block {
  const cell = (mark: Mark) => `${withInterval(mark)} ${mark.standing}`;
  return {
    kind: 'table',
    head: [knob, '', 'Catching', 'Detecting', 'False alarms', 'Change'],
    rows: steps.map(({ step, catching, detecting, falseAlarmRate }) => [
      String(step),
      { bar: catching.value },
      cell(catching),
      cell(detecting),
      withInterval(falseAlarmRate),
      change(catching.change),
    ]),
  };
}

function chartOf({ knob, threshold, results }: Swept, skill: Skill) {
  const series = results.map(({ arm, steps }) => ({
    name: arm,
    points: steps.map((step) => ({ at: String(step.step), share: step[skill] })),
  }));
  const steps = [...new Set(series.flatMap(({ points }) => points.map(({ at }) => at)))];
  const y = 'Pairs right';
  return { title: TITLES[skill], chart: { kind: 'steps', x: KNOBS[knob].title, y, steps, series, threshold } as const };
}
