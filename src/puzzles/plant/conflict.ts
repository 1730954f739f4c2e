import { twinsOf } from '../../../controls/twins.js';
import { drawRule, type Focus } from '../../../generators/draw.js';
import { type DraftRule, type Form, isAboutGroup } from '../../../generators/form.js';
import { at } from '../../core/lists.js';
import { holds } from '../../core/logic/evaluate.js';
import { type Assignment, entitiesOf } from '../../core/logic/expr.js';
import type { Query } from '../../core/solve/search.js';
import { type Builder, shortfall } from './builder.js';
import type { Window } from './window.js';

/** A rule of the conflict, and an assignment that breaks it alone. */
export interface Member {
  rule: DraftRule;
  witness: Assignment;
}

export interface Conflict {
  /** False in the solution, which is therefore its witness. */
  planted: DraftRule;
  /** What stands in the planted rule's place in the twin. */
  harmless: DraftRule;
  /** The other rules. All are true in the solution. */
  members: Member[];
  /** The guesses that it takes to refute these rules alone. */
  nodes: number;
}

export interface ConflictGoal {
  depth: number;
  /** The least that `Conflict.nodes` may be. */
  nodes: number;
  indirection: boolean;
  blatant: boolean;
  /** If set, the last rule of the conflict. The others need only clash inside it. */
  window?: Window;
}

const TRIES = { plants: 12, plantDraws: 30, closers: 4, additions: 6, forms: 25, stepsPerRule: 60 };

/** A conflict that takes far more search than was asked for only slows every later step. */
const budget = ({ nodes, window }: ConflictGoal): Query => ({ nodes: 60 + 3 * nodes, within: window?.values });

/**
 * Builds the conflict before the rest of the puzzle, since in a finished base it would swallow nearly every rule.
 * It starts as a pair. Each step takes a rule out and closes the gap with others, so it is minimal throughout.
 */
export function buildConflict(builder: Builder, focus: Focus, goal: ConflictGoal): Conflict | undefined {
  let conflict = firstPair(builder, focus, goal);
  for (let step = 0; conflict && step < TRIES.stepsPerRule * (goal.depth - 1); step++) {
    const gap = gapOf(conflict, goal);
    const finished = gap === 0 && (goal.window ? withWindow(builder, conflict, goal.window) : conflict);
    if (finished) return finished;
    const next = rebuild(builder, focus, conflict, goal);
    if (next && gapOf(next, goal) <= gap) conflict = next;
  }
  return undefined;
}

const membersWanted = ({ depth, window }: ConflictGoal) => depth - (window ? 2 : 1);

/** The window joins the conflict if the other rules can hold outside it. */
function withWindow(builder: Builder, conflict: Conflict, { rule }: Window): Conflict | undefined {
  const outside = builder.solve(rulesOf(conflict));
  if (outside.kind !== 'solved' || !builder.isFresh(rule, [conflict.harmless, ...rulesOf(conflict)])) return undefined;
  return { ...conflict, members: [...conflict.members, { rule, witness: outside.assignment }] };
}

function gapOf({ planted, members, nodes }: Conflict, goal: ConflictGoal): number {
  const hidden = !goal.indirection || isAboutGroup(planted) || members.some(({ rule }) => isAboutGroup(rule));
  return membersWanted(goal) - members.length + shortfall(nodes, goal.nodes) + (hidden ? 0 : 2);
}

function firstPair(builder: Builder, focus: Focus, goal: ConflictGoal): Conflict | undefined {
  // One form gets all the tries, or the few forms that clash most easily would make up every set.
  const form = builder.anyForm();
  for (let plant = 0; plant < TRIES.plants; plant++) {
    const start = drawPlant(builder, focus, form, goal);
    if (!start) return undefined;
    const pair = close(builder, focus, start, goal);
    if (pair) return pair;
  }
  return undefined;
}

function drawPlant(builder: Builder, focus: Focus, form: Form, { depth, blatant }: ConflictGoal): Conflict | undefined {
  const { world, random } = builder;
  for (let draw = 0; draw < TRIES.plantDraws; draw++) {
    const planted = drawRule(form, focus, world, random);
    if (!planted || holds(planted.expr, world.solution)) continue;
    // A rule that most assignments satisfy seldom clashes with one other rule, and the search for it is long.
    if (depth === 2 && !blatant && builder.looseness(planted) > 0.65) continue;
    // The matched twin of a literal reversal would repeat the rule that it reverses, so any rule of the form will do.
    const twins = blatant ? [drawRule(form, focus, world, random) ?? []].flat() : twinsOf(planted, focus.values, world);
    const harmless = random.shuffle(twins).find((rule) => holds(rule.expr, world.solution));
    if (harmless && builder.isFresh(harmless, [])) return { planted, harmless, members: [], nodes: 0 };
  }
  return undefined;
}

function rebuild(builder: Builder, focus: Focus, conflict: Conflict, goal: ConflictGoal): Conflict | undefined {
  const members = builder.random.shuffle(conflict.members).slice(builder.random.chance(0.8) ? 1 : 2);
  return close(builder, focus, { ...conflict, members }, goal);
}

/** Adds a few rules, each against the solutions that remain, until none does. */
function close(builder: Builder, focus: Focus, open: Conflict, goal: ConflictGoal): Conflict | undefined {
  const members = [...open.members];
  const first = builder.solve(rulesOf(open), budget(goal));
  if (first.kind !== 'solved') return undefined;
  let survivor: Assignment | undefined = first.assignment;
  const room = Math.min(membersWanted(goal) - members.length, TRIES.additions);
  for (let added = 0; survivor && added < room; added++) {
    // A first rule that closed the gap alone would leave the conflict no larger.
    const rounds = added === 0 && room > 1 ? 1 : TRIES.closers;
    const step = tighten(builder, focus, { ...open, members }, survivor, rounds, goal);
    if (!step) return undefined;
    members.push({ rule: step.rule, witness: survivor });
    survivor = step.survivor;
  }
  return survivor ? undefined : minimise(builder, { ...open, members }, goal);
}

/** The strongest rule found: each round asks for one that also rules out what the last one let through. */
function tighten(
  builder: Builder,
  focus: Focus,
  open: Conflict,
  survivor: Assignment,
  rounds: number,
  goal: ConflictGoal,
) {
  const rules = rulesOf(open);
  const accept = (rule: DraftRule) =>
    (goal.depth > 2 || isLiteral(rule, open.planted) === goal.blatant) &&
    // A rule that breaks many witnesses is likely to make their rules needless.
    open.members.filter(({ witness }) => !holds(rule.expr, witness)).length <= 1 + rules.length * 0.15 &&
    builder.isFresh(rule, [open.harmless, ...rules]);
  const survivors = [survivor];
  let best: { rule: DraftRule; survivor?: Assignment } | undefined;
  while (survivors.length <= rounds) {
    const rule = drawAgainst(builder, focus, survivors, accept);
    if (!rule) break;
    const answer = builder.solve([...rules, rule], budget(goal));
    if (answer.kind === 'unknown') break;
    if (answer.kind !== 'solved') return { rule };
    best = { rule, survivor: answer.assignment };
    survivors.push(answer.assignment);
  }
  return best;
}

export function rulesOf({ planted, members }: Pick<Conflict, 'planted' | 'members'>): DraftRule[] {
  return [planted, ...members.map(({ rule }) => rule)];
}

function drawAgainst(builder: Builder, focus: Focus, survivors: Assignment[], accept: (rule: DraftRule) => boolean) {
  const against = at(survivors, survivors.length - 1);
  const moved = focus.entities.filter((entity) => against[entity] !== builder.world.solution[entity]);
  return builder.draw(
    { ...focus, against, anchor: builder.random.pick(moved) },
    TRIES.forms,
    (rule) => survivors.every((survivor) => !holds(rule.expr, survivor)) && accept(rule),
  );
}

/** Two rules that name the same one or two entities, so that the clash shows in the words alone. */
function isLiteral(a: DraftRule, b: DraftRule): boolean {
  const [first, second] = [entitiesOf(a.expr), entitiesOf(b.expr)];
  const same = first.length === second.length && first.every((entity) => second.includes(entity));
  return same && first.length <= 2 && !isAboutGroup(a) && !isAboutGroup(b);
}

/** Finds a witness for each rule, and drops those that have none because the conflict does not need them. */
function minimise(builder: Builder, conflict: Conflict, goal: ConflictGoal): Conflict | undefined {
  let { members } = conflict;
  for (const member of conflict.members) {
    const others = members.filter((other) => other !== member);
    if (others.every(({ rule }) => holds(rule.expr, member.witness))) continue;
    const answer = builder.solve(rulesOf({ ...conflict, members: others }), budget(goal));
    if (answer.kind === 'unknown') return undefined;
    members = answer.kind === 'solved' ? [...others, { rule: member.rule, witness: answer.assignment }] : others;
  }
  const refutation = builder.solve(rulesOf({ ...conflict, members }), budget(goal));
  return refutation.kind === 'none' ? { ...conflict, members, nodes: refutation.nodes } : undefined;
}
