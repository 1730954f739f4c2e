import { Undecided } from '../../core/errors.js';
import { ascending, at, range } from '../../core/lists.js';
import { type Assignment, type Expr, mapOperands } from '../../core/logic/expr.js';
import { eachMinimalConflict, minimalConflict } from '../../core/solve/conflict.js';
import { type Sat, withSat } from '../../core/solve/sat.js';
import { counted } from '../../core/text.js';
import { choicesIn, type Game } from './game.js';

/** Rules that some situation leaves no way to obey, though none does so with any one of them gone. */
export interface Clash {
  /** Counted from 0. */
  rules: number[];
  /** As little of the situation as forces the clash: nothing, if the rules can never hold together. */
  when: { entity: number; value: number }[];
}

export interface Search {
  clashes: Clash[];
  /** Why there may be others. */
  cutShort?: string;
}

export interface Bounds {
  seconds: number;
  /** The most clashes to find. */
  cap: number;
  /** The most situations to try against one group of rules. */
  rounds?: number;
}

const MOST_ROUNDS = 500;

export function findClashes(game: Game, { seconds, cap, rounds = MOST_ROUNDS }: Bounds): Search {
  const search: Search = { clashes: [] };

  for (const group of groupsOf(game)) {
    try {
      withSat(game, seconds, (sat) => {
        for (const clash of clashesAmong(group, game, sat, rounds)) {
          if (search.clashes.length === cap) throw new Undecided(`it reached ${cap} clashes, a cap that --cap raises`);
          search.clashes.push(clash);
        }
      });
    } catch (error) {
      if (!(error instanceof Undecided)) throw error;
      search.cutShort ??= error.message;
    }
  }
  search.clashes.sort((a, b) => at(a.rules, 0) - at(b.rules, 0));
  return search;
}

/** Rules whose choices nothing links cannot clash. Searching them apart adds their work instead of multiplying it. */
function groupsOf(game: Game): number[][] {
  let groups: { rules: number[]; choices: number[] }[] = [];
  const links = [
    ...game.background.map((fact) => ({ rules: [], choices: choicesIn(game, fact) })),
    ...game.rules.map((rule, index) => ({ rules: [index], choices: choicesIn(game, rule) })),
  ];
  for (const own of links) {
    const joined = [own, ...groups.filter(({ choices }) => choices.some((each) => own.choices.includes(each)))];
    const choices = [...new Set(joined.flatMap((group) => group.choices))];
    groups = [
      ...groups.filter((group) => !joined.includes(group)),
      { rules: joined.flatMap(({ rules }) => rules), choices },
    ];
  }
  return groups.map(({ rules }) => rules.sort(ascending)).filter((rules) => rules.length > 0);
}

function* clashesAmong(group: number[], game: Game, sat: Sat, rounds: number): Generator<Clash> {
  const logicOf = (rules: readonly number[]) => rules.map((rule) => at(game.rules, rule));
  const deadEnd = (rules: readonly number[]) => findDeadEnd(logicOf(rules), game, sat, rounds);
  for (const rules of eachMinimalConflict(group, (some) => (deadEnd(some) ? undefined : []))) {
    const situation = deadEnd(rules);
    if (!situation) throw new Error('A clash has no situation. This is a bug in trapset.');
    const solve = (entities: readonly number[]) =>
      sat.solve([...game.background, ...logicOf(rules), ...pinned(entities, situation)]);
    const needed = solve([]) ? minimalConflict(range(0, game.situation - 1), solve) : [];
    yield { rules, when: needed.map((entity) => ({ entity, value: at(situation, entity) })) };
  }
}

/**
 * A situation in which no choices obey the rules. Each round proposes one. If some choices serve it, every situation
 * that those choices serve is ruled out at once, so the rounds count the ways to behave, not the situations.
 */
function findDeadEnd(rules: Expr[], game: Game, sat: Sat, rounds: number): Assignment | undefined {
  const unserved: Expr[] = [];
  while (rules.length > 0) {
    const situation = sat.solve([...game.background, ...unserved]);
    if (!situation) break;
    if (unserved.length === rounds) throw new Undecided(`it reached its cap of ${counted(rounds, 'situation')} tried`);
    const served = sat.solve([...game.background, ...rules, ...pinned(range(0, game.situation - 1), situation)]);
    if (!served) return situation;
    const chosen = (expr: Expr): Expr =>
      expr.op === 'entity' && expr.index >= game.situation
        ? { op: 'number', value: at(served, expr.index) }
        : mapOperands(expr, chosen);
    unserved.push({ op: '!', arg: { op: '&&', args: rules.map(chosen) } });
  }
  return undefined;
}

function pinned(entities: readonly number[], assignment: Assignment): Expr[] {
  return entities.map((index) => ({
    op: '==',
    left: { op: 'entity', index },
    right: { op: 'number', value: at(assignment, index) },
  }));
}
