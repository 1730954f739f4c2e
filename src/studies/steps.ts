import { InputError } from '../core/errors.js';
import { ascending, at, range } from '../core/lists.js';
import { LEVELS } from '../puzzles/plant/levels.js';
import { recipeOf, type SetOptions } from '../puzzles/sets/settings.js';

/** What a sweep can climb. A knob that only rewords keeps the same logic at every step. */
export const KNOBS = {
  level: { title: 'Level', steps: range(1, LEVELS.length), rewords: false },
  depth: { title: 'Rules in the conflict', steps: [2, 3, 4, 6, 8, 12], rewords: false },
  padding: { title: 'Words of padding', steps: [0, 500, 2000, 8000, 32_000], rewords: true },
  distance: { title: 'Distance in rules', steps: [1, 2, 4, 8, 16], rewords: true },
  position: { title: 'Position of the planted rule', steps: [0, 0.25, 0.5, 0.75, 1], rewords: true },
};

export type Knob = keyof typeof KNOBS;

export const KNOB_NAMES = Object.keys(KNOBS) as Knob[];

export interface Ladder {
  knob: Knob;
  /** Ascending. */
  steps: number[];
  /** What every step has in common. */
  settings: SetOptions;
}

/** Refuses at once a step that cannot be built, so that no sweep fails halfway. */
export function ladderOf(knob: Knob, given: number[] | undefined, pairs: number, options: SetOptions): Ladder {
  if (options[knob] !== undefined) throw new InputError(`the sweep sets --${knob} itself. Give its values to --steps.`);
  const steps = [...new Set(given ?? KNOBS[knob].steps)].sort(ascending);
  const farthest = knob === 'distance' ? steps.at(-1) : options.distance;
  // Left free, the number of rules would follow the distance, and the logic would change with it.
  const pinned = KNOBS[knob].rewords && farthest !== undefined ? { rules: rulesFor(farthest, options) } : {};
  const settings = { ...pinned, ...options, traps: pairs, controls: pairs };
  for (const step of steps) {
    try {
      recipeOf({ ...settings, [knob]: step }, '');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `the step ${knob} ${step} cannot be built: ${error.message} To stop short of it, give --steps.`,
      );
    }
  }
  return { knob, steps, settings };
}

function rulesFor(distance: number, { level = 1, depth, position = 1 }: SetOptions): number {
  const usual = at(LEVELS, level - 1);
  const reach = distance + (depth ?? usual.depth[1]);
  return Math.max(usual.rules[1], 3 * (depth ?? 0), Math.ceil(reach / Math.max(position, 1 - position)));
}
