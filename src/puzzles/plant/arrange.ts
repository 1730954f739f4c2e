import { ascending, at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';

export interface Placing {
  /** The planted rule's number, as a share of the number of rules. By default it is in the last third. */
  position?: number;
  /** Rules from the planted one to the nearest other of the conflict. By default at least a third of the list. */
  distance?: number;
}

/** The numbers that the planted rule could have. None means that the placing cannot be met. */
export function plantedSlots(rules: number, depth: number, { position, distance }: Placing): number[] {
  const leavesRoom = (slot: number) =>
    distance === undefined || Math.max(0, slot - distance) + Math.max(0, rules - slot - distance + 1) >= depth - 1;
  if (position !== undefined) return [Math.max(1, Math.round(position * rules))].filter(leavesRoom);
  return range(Math.min(rules, Math.ceil((2 * rules) / 3) + 1), rules).filter(leavesRoom);
}

export interface Slots {
  planted: number;
  /** The numbers of the conflict's other rules. */
  members: number[];
}

export function drawSlots(rules: number, depth: number, placing: Placing, random: Random): Slots {
  const planted = random.pick(plantedSlots(rules, depth, placing));
  const away = (slot: number) => Math.abs(slot - planted);
  const farthestFirst = range(1, rules).sort((a, b) => away(b) - away(a));
  const least = placing.distance ?? Math.min(Math.ceil(rules / 3), away(at(farthestFirst, depth - 2)));
  const open = random.shuffle(farthestFirst.filter((slot) => away(slot) >= least));
  // A distance that was asked for is exact, so one rule must stand at it.
  const nearest = open.find((slot) => away(slot) === placing.distance);
  const order = nearest === undefined ? open : [nearest, ...open.filter((slot) => slot !== nearest)];
  return { planted, members: order.slice(0, depth - 1).sort(ascending) };
}

/** Lays out a list of rules: the planted one and the conflict's in their slots, and the rest around them. */
export function arrange<T>(slots: Slots, planted: T, members: readonly T[], rest: readonly T[]): T[] {
  let next = 0;
  return range(1, 1 + members.length + rest.length).map((slot) => {
    if (slot === slots.planted) return planted;
    return slots.members.includes(slot) ? at(members, slots.members.indexOf(slot)) : at(rest, next++);
  });
}

export function measuresOf({ planted, members }: Slots, rules: number) {
  return {
    depth: members.length + 1,
    position: Math.round((1000 * planted) / rules) / 1000,
    distance: Math.min(...members.map((slot) => Math.abs(slot - planted))),
  };
}
