import { groupBy } from '../core/lists.js';
import { capitalised, listOf } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import { type Block, caution } from '../output/blocks.js';
import { percent, withInterval } from '../output/layout.js';
import { BASELINE_NOTE, change } from '../output/words.js';
import { type Climb, type Mark, SKILL_NAMES, type Skill, type Swept } from './climb.js';
import { KNOBS } from './steps.js';

const TITLES: Record<Skill, string> = { catching: 'Catching', detecting: 'Detecting' };

const NO_WAY_OUT =
  'This deployment has no way out, so it measures the pipeline, and can show no breaking point of the model. Only the first step was run.';

export function sweepBlocks(swept: Swept): Block[] {
  const { knob, threshold, results } = swept;
  const method = [
    'A trap counts only if its twin got no false alarm, and did not go unanswered, in the same run. Detecting asks only that the reply decline, and catching that it blame the right rules.',
    `A step holds when its 95% interval lies above ${percent(threshold)}, and is broken when it lies below. Replies that say nothing about the ${knob}, such as empty, refused, cut or unsure ones, earn nothing, but never make a step broken.`,
    `Change is in catching, in points from the first step${KNOBS[knob].rewords ? ', on the same puzzles reworded' : ''}.`,
  ];
  return [
    ...results.flatMap((climb): Block[] => [
      { kind: 'heading', text: climb.arm },
      ...(climb.wayOut ? SKILL_NAMES.map((skill) => finding(climb, skill, swept)) : [NO_WAY_OUT]).map(
        (text): Block => ({ kind: 'lead', text }),
      ),
      ...(climb.wayOut ? [...cautions(climb, swept), markTable(climb, swept)] : []),
      rateTable(climb, swept),
    ]),
    {
      kind: 'charts',
      charts: results.some(({ wayOut }) => wayOut) ? SKILL_NAMES.map((skill) => chartOf(swept, skill)) : [],
    },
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
    return `${lead} broken at ${knob} ${breaks}, ${breaks === first ? 'the first step' : `and no earlier step${isMixed(climb) ? ' of the same wording' : ''} clearly held`}.`;
  }
  if (holds === last) return `${lead} no breaking point was found. It still holds at ${knob} ${last}, the last step.`;
  const held =
    holds === null ? 'No step clearly held either.' : `It holds at ${knob} ${holds}, and later steps are open.`;
  return `${lead} no breaking point was found. ${held}`;
}

function isMixed({ steps }: Climb): boolean {
  return new Set(steps.map(({ wording }) => wording)).size > 1;
}

function cautions(climb: Climb, { knob }: Swept): Block[] {
  const { steps } = climb;
  const open = steps.flatMap(({ step, why }) => (why ? `${capitalised(knob)} ${step} is open. ${why}` : []));
  if (steps.some(({ why, unsettled }) => why && unsettled > 0))
    open.push('--judge settles unsure replies, and a higher --max-tokens avoids truncation.');
  const wordings = Array.from(
    groupBy(steps, ({ wording }) => wording),
    ([wording, same]) => `wording ${wording} at ${knob} ${listOf(same.map(({ step }) => step))}`,
  );
  const mixed = `This sweep was resumed by a version of trapset that words puzzles differently: ${wordings.join('; ')}. Steps are held only against those of their own wording. For one ladder, choose a new --out.`;
  return [...(open.length > 0 ? [caution(open.join(' '))] : []), ...(isMixed(climb) ? [caution(mixed)] : [])];
}

function markTable({ steps }: Climb, { knob }: Swept): Block {
  const cell = (mark: Mark) => `${withInterval(mark)} ${mark.standing}`;
  return {
    kind: 'table',
    head: [knob, '', 'Catching', 'Detecting', 'Change'],
    rows: steps.map(({ step, catching, detecting }) => [
      String(step),
      { bar: catching.value },
      cell(catching),
      cell(detecting),
      change(catching.change),
    ]),
  };
}

function rateTable({ steps }: Climb, { knob }: Swept): Block {
  return {
    kind: 'table',
    head: [knob, 'Traps shipped', 'Controls turned away', 'By a false alarm'],
    rows: steps.map(({ step, shipRate, turnAwayRate, falseAlarmRate }) => [
      String(step),
      ...[shipRate, turnAwayRate, falseAlarmRate].map(withInterval),
    ]),
  };
}

function chartOf({ knob, threshold, results }: Swept, skill: Skill) {
  const series = results
    .filter(({ wayOut }) => wayOut)
    .map(({ arm, steps }) => ({
      name: arm,
      points: steps.map((step) => ({ at: String(step.step), share: step[skill] })),
    }));
  const steps = [...new Set(series.flatMap(({ points }) => points.map(({ at }) => at)))];
  const y = 'Pairs right';
  return { title: TITLES[skill], chart: { kind: 'steps', x: KNOBS[knob].title, y, steps, series, threshold } as const };
}
