import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at, range } from '../../core/lists.js';
import type { Puzzle } from '../../core/logic/puzzle.js';
import type { Grid } from '../../core/logic/wording.js';
import { counted, quoted } from '../../core/text.js';
import { idsOf } from '../word/names.js';

type Entities = Puzzle['entities'];

export const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b/i;

export function entitiesNamed(names: readonly string[]): Entities {
  return Object.fromEntries(idsOf(names).map((id, index) => [id, at(names, index)]));
}

/** An entity for each cell, named after its row and its column. */
export function gridOf(rows: string[], columns: string[]): { entities: Entities; grid: Grid } {
  if (rows.length * columns.length > LIMITS.entities) {
    const size = `${counted(rows.length, 'row')} by ${counted(columns.length, 'column')}`;
    throw new InputError(
      `${size} make ${counted(rows.length * columns.length, 'cell')}, and the limit is ${LIMITS.entities}. Take one team or one week at a time.`,
    );
  }
  const repeated = [...rows, ...columns].find((name, index, all) => all.indexOf(name) < index);
  if (repeated !== undefined) throw new InputError(`${quoted(repeated)} stands twice among the rows and columns.`);
  const entities = entitiesNamed(rows.flatMap((row) => columns.map((column) => `${row} ${column}`)));
  const ids = Object.keys(entities);
  const cells = rows.map((_, row) => ids.slice(row * columns.length, (row + 1) * columns.length));
  return { entities, grid: { rows, columns, cells } };
}

/** The grid of entities that were spelt out one by one, as "Okafor Friday" and "Okafor on Saturday" are. */
export function gridAmong(entities: Entities): Grid | undefined {
  const names = Object.values(entities).map((name) =>
    name.split(/(?:\s+(?:on|in|at|[-–/])\s|[\s,:()])+/).filter(Boolean),
  );
  // Either the first part of every name has the same number of words, or the last part has.
  const cuts = range(1, Math.min(...names.map(({ length }) => length)) - 1).flatMap((words) => [words, -words]);
  for (const cut of cuts) {
    const parts = names.map((words) => [words.slice(0, cut).join(' '), words.slice(cut).join(' ')] as const);
    const ids = new Map(Object.keys(entities).map((id, index) => [at(parts, index).join('\n'), id]));
    const [first = [], last = []] = [0, 1].map((side) => [...new Set(parts.map((part) => at(part, side)))]);
    const isFull = ids.size === names.length && first.length * last.length === ids.size;
    if (!isFull || first.length < 2 || last.length < 2) continue;
    const daysFirst = first.every((name) => WEEKDAY.test(name));
    const [rows, columns] = daysFirst ? [last, first] : [first, last];
    const idAt = (row: string, column: string) => ids.get(daysFirst ? `${column}\n${row}` : `${row}\n${column}`) ?? '';
    return { rows, columns, cells: rows.map((row) => columns.map((column) => idAt(row, column))) };
  }
  return undefined;
}
