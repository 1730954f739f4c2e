import { at, range } from '../src/core/lists.js';
import type { Random } from '../src/core/random.js';
import type { Family, World } from './form.js';

/** A class is drawn from a stretch of the line this long, so that its rules stay within one part of a large puzzle. */
const GROUP_REACH = 9;
export const LARGEST_GROUP = 4;

/** Chooses the solution first. Every rule is then drawn to fit it. */
export function worldOf(family: Family, entities: number, random: Random): World {
  const { distinct } = family;
  const values = family.valuesFor(entities);
  // Dealing values out in turn leaves none unused, which would make every rule about it idle.
  const dealt = range(0, entities - 1).map((turn) => (turn < values ? turn + 1 : random.int(1, values)));
  const solution = random.shuffle(dealt);
  const sizes = solution.map(() => random.int(1, 9));
  const world: World = { entities, values, distinct, groups: [], sizes, solution };
  return { ...world, groups: groupsAlong(lineOf(world), random) };
}

/** The entities in an order in which neighbours can sensibly share rules. */
export function lineOf({ entities, distinct, solution }: World): number[] {
  const line = range(0, entities - 1);
  return distinct ? line.sort((a, b) => at(solution, a) - at(solution, b)) : line;
}

/** Up to `length` neighbours on a line, around an index. */
export function stretchOf(line: readonly number[], middle: number, length: number): number[] {
  const start = Math.max(0, Math.min(middle - (length >> 1), line.length - length));
  return line.slice(start, start + length);
}

function groupsAlong(line: number[], random: Random): number[][] {
  const count = Math.max(4, Math.round(line.length / 3.4));
  const groups = new Map<string, number[]>();
  for (const index of range(0, count - 1)) {
    const stretch = stretchOf(line, Math.floor(((index + 0.5) * line.length) / count), GROUP_REACH);
    const members = random
      .sample(stretch, random.int(2, Math.min(LARGEST_GROUP, line.length >> 1)))
      .sort((a, b) => a - b);
    groups.set(String(members), members);
  }
  return [...groups.values()];
}
