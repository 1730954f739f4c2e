import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { type Placing, plantedSlots } from './arrange.js';
import { ANY_SEARCH, type Band, LEVELS, type Range } from './levels.js';

/** A level is a preset. A knob overrides its part, and whatever was not set moves to make room. */
export interface Knobs extends Placing {
  level: number;
  entities?: number;
  rules?: number;
  depth?: number;
}

export interface Sizes {
  entities: number;
  depth: number;
  /** The numbers of rules that would do, ascending. */
  rules: number[];
  nodes: Band;
}

const BOUNDS = { entities: [5, 120], rules: [10, LIMITS.rules], depth: [2, 40] } satisfies Record<string, Range>;

// What the builder reaches reliably, as measured in every family.
const leastEntities = (depth: number) => Math.max(BOUNDS.entities[0], Math.ceil(0.6 * depth) + 2);
const leastRules = (entities: number, depth: number) => Math.max(3 * depth, Math.ceil(1.4 * entities) + depth);
const mostRules = (entities: number) => Math.min(LIMITS.rules, 10 * entities);
/** With more rules than this to an entity, most of them would be padding. */
const USUAL_RULES_PER_ENTITY = 4;

function fits(entities: number, rules: number, depth: number, placing: Placing): boolean {
  return (
    entities >= leastEntities(depth) &&
    rules >= leastRules(entities, depth) &&
    rules <= mostRules(entities) &&
    (placing.distance === undefined || plantedSlots(rules, depth, placing).length > 0)
  );
}

/** The values that a knob allows: its own if it is set, else all within bounds. */
function allowed(knobs: Knobs, knob: keyof typeof BOUNDS, most = BOUNDS[knob][1] ?? 0): number[] {
  const given = knobs[knob];
  const all = range(at(BOUNDS[knob], 0), Math.min(most, at(BOUNDS[knob], 1)));
  return given === undefined ? all : all.filter((value) => value === given);
}

function canMeet(knobs: Knobs, mostEntities: number): boolean {
  return allowed(knobs, 'depth').some((depth) => entityChoices(knobs, depth, mostEntities).length > 0);
}

function entityChoices(knobs: Knobs, depth: number, mostEntities: number): number[] {
  // More rules never make a placing harder, so the most that the entities can carry decides.
  return allowed(knobs, 'entities', mostEntities).filter((entities) => {
    const rules = knobs.rules ?? mostRules(entities);
    return rules >= BOUNDS.rules[0] && fits(entities, rules, depth, knobs);
  });
}

/** Refuses knobs that cannot be met together, and names the nearest that can. */
export function checkKnobs(knobs: Knobs, mostEntities: number): void {
  if (canMeet(knobs, mostEntities)) return;
  const given = (['depth', 'entities', 'rules', 'distance'] as const).filter((knob) => knobs[knob] !== undefined);
  const fixes = given.flatMap((knob) => {
    const away = (value: number) => Math.abs(value - (knobs[knob] ?? 0));
    const values = range(1, LIMITS.rules).sort((a, b) => away(a) - away(b));
    const nearest = values.find((value) => canMeet({ ...knobs, [knob]: value }, mostEntities));
    return nearest === undefined ? [] : [`--${knob} ${nearest}`];
  });
  const asked = [...given, 'position' as const].flatMap((knob) =>
    knobs[knob] === undefined ? [] : `--${knob} ${knobs[knob]}`,
  );
  const ranges = Object.entries(BOUNDS).map(([knob, [least, most]]) => `--${knob} ${least} to ${most}`);
  const fix = fixes.length > 0 ? `The nearest that can: ${fixes.join(', or ')}.` : `Set fewer: ${ranges.join(', ')}.`;
  throw new InputError(
    `${asked.join(' ')} cannot be met. ${fix} (A conflict is at most a third of the rules, and each entity takes about 1.4 rules to pin down.)`,
  );
}

/** The choices within a range, or failing that those nearest to it. */
function prefer(choices: number[], [least, most]: Range, spare = 1): number[] {
  const within = choices.filter((choice) => choice >= least && choice <= most);
  if (within.length > 0) return within;
  const above = choices.filter((choice) => choice > most);
  return above.length > 0 ? above.filter((choice) => choice <= spare * at(above, 0)) : choices.slice(-1);
}

/** What one pair may be. The knobs must have passed `checkKnobs`. */
export function drawSizes(knobs: Knobs, mostEntities: number, random: Random): Sizes {
  const level = at(LEVELS, knobs.level - 1);
  const possible = (depth: number) => entityChoices(knobs, depth, mostEntities).length > 0;
  const usualDepths = allowed(knobs, 'depth').filter((depth) => depth >= level.depth[0] && depth <= level.depth[1]);
  const depths = usualDepths.filter(possible);
  const depth = random.pick(depths.length > 0 ? depths : prefer(allowed(knobs, 'depth').filter(possible), level.depth));

  const enough = Math.ceil((knobs.rules ?? 1.5 * (knobs.distance ?? 0)) / USUAL_RULES_PER_ENTITY);
  const usual: Range = [Math.max(level.entities[0], enough), Math.max(level.entities[1], enough)];
  const entities = random.pick(prefer(entityChoices(knobs, depth, mostEntities), usual));

  const counts = allowed(knobs, 'rules', mostRules(entities));
  const rules = prefer(
    counts.filter((count) => count >= leastRules(entities, depth)),
    level.rules,
    1.5,
  );
  const placed = rules.filter((count) => fits(entities, count, depth, knobs));
  const longer = () => [counts.find((count) => fits(entities, count, depth, knobs)) ?? 0];
  return {
    entities,
    depth,
    rules: placed.length > 0 ? placed : longer(),
    nodes: keepsLevel(knobs) ? level.nodes : ANY_SEARCH,
  };
}

/** Whether the sizes that were set lie within the level's. Only then can its amount of search be promised. */
export function keepsLevel(knobs: Knobs): boolean {
  const level = at(LEVELS, knobs.level - 1);
  return (['entities', 'rules', 'depth'] as const).every((knob) => {
    const [least, most] = level[knob];
    return (knobs[knob] ?? least) >= least && (knobs[knob] ?? most) <= most;
  });
}
