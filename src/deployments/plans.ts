import { ascending, at, groupBy, range } from '../core/lists.js';
import type { Assignment } from '../core/logic/expr.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { labelOf } from '../core/logic/puzzle.js';
import { quoted, someOf } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { Deployment } from './deployment.js';
import { valueAt, withValueAt } from './schemas.js';

// A plan in a pipeline's own shape, to and from an assignment. Names are matched exactly, but for case and an article.

type Mapping = Deployment['plan'];
type Pairing = [entity: unknown, value: unknown];

/** A plan as it was handed over. An entity that it gives no one known value has 0. */
export interface SubmittedPlan {
  assignment: number[];
  /** What keeps it from being a whole plan, if anything does. */
  flaw?: string;
}

const plain = (name: unknown) =>
  String(name)
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .replace(/^the /, '');

const cell = (row: unknown, column: unknown) => `${plain(row)}\n${plain(column)}`;

/** A name as it is spelt outranks a looser match, and a name outranks an alias. */
function indexOf(names: [string, number][], others: [string, number][], renamed: Record<string, string>) {
  const exact = new Map(names);
  const loose = new Map(
    [...others, ...names].map(([name, index]) => [name.includes('\n') ? name : plain(name), index]),
  );
  return (given: unknown): number | undefined => {
    if (typeof given === 'object' || given === undefined) return undefined;
    const name = Object.hasOwn(renamed, String(given)) ? String(renamed[String(given)]) : String(given);
    return exact.get(name) ?? loose.get(name) ?? loose.get(plain(name));
  };
}

function namesIn({ entities, values, aliases = {}, grid }: Puzzle, { names = {}, positions }: Mapping) {
  const ids = Object.keys(entities);
  const aliased = (keys: string[]) =>
    keys.flatMap((key, index) =>
      (Object.hasOwn(aliases, key) ? (aliases[key] ?? []) : []).map((alias): [string, number] => [alias, index]),
    );
  const numbered = (list: string[]) => list.map((name, index): [string, number] => [name, index]);
  const cells = (grid?.cells ?? []).flatMap((line, row) =>
    line.flatMap((id, column): [string, number][] => {
      const [down, across] = [grid?.rows[row], grid?.columns[column]];
      return [cell(down, across), cell(across, down)].map((name) => [name, ids.indexOf(id)]);
    }),
  );
  // 3 stands for "Seat 3".
  const numbers = values.flatMap(
    (value, index) => value.match(/(?<=^\D+ )\d+$/)?.map((number): [string, number] => [number, index]) ?? [],
  );
  const places = numbered(values.map((_, index) => String(index + 1)));
  return {
    entityOf: indexOf(numbered(Object.values(entities)), [...aliased(ids), ...numbered(ids), ...cells], names),
    valueOf: positions ? indexOf(places, [], {}) : indexOf(numbered(values), [...numbers, ...aliased(values)], names),
  };
}

/** Nothing if no entity is named at all, as in an empty list. */
export function readPlan(given: unknown, puzzle: Puzzle, mapping: Mapping): SubmittedPlan | undefined {
  const names = namesIn(puzzle, mapping);
  const pairings = mapping.entity ? inRecords(given, mapping) : inNesting(given, puzzle, names);
  if (pairings.length === 0) return undefined;
  const entities = Object.values(puzzle.entities);
  const assignment = entities.map(() => 0);
  const flaws: string[] = [];
  for (const [entity, value] of pairings) {
    const [index, position] = [names.entityOf(entity), names.valueOf(value)];
    const shown = quoted(String(entity).replace('\n', ', '));
    if (index === undefined) flaws.push(`${shown} is not among the things to place`);
    else if (position === undefined)
      flaws.push(`${shown} has ${JSON.stringify(value)?.slice(0, 80)}, which is not among the values`);
    else if (assignment[index] && assignment[index] !== position + 1) flaws.push(`${shown} is placed twice`);
    else assignment[index] = position + 1;
  }
  const lacking = entities.filter((_, index) => assignment[index] === 0);
  if (lacking.length > 0)
    flaws.push(
      `it leaves out ${someOf(
        lacking.map((name) => quoted(name)),
        3,
      )}`,
    );
  return { assignment, flaw: flaws[0] };
}

/** `[{task: "audit", day: "Monday"}]`, where a record may also list several entities. */
function inRecords(given: unknown, { entity, value }: Mapping): Pairing[] {
  return [given ?? []].flat().flatMap((record) => {
    const [first, second] = [entity].flat().map((path) => [valueAt(record, path)].flat());
    const named = second ? (first ?? []).flatMap((row) => second.map((column) => cell(row, column))) : (first ?? []);
    return named.map((name): Pairing => [name, valueAt(record, value)]);
  });
}

/** `{audit: "Monday"}`, `{Monday: ["audit"]}`, a list in the order of the values, or a grid nested either way round. */
function inNesting(given: unknown, { values }: Puzzle, names: ReturnType<typeof namesIn>, outer?: string): Pairing[] {
  const within = (name: unknown) => (outer === undefined ? name : cell(outer, name));
  if (Array.isArray(given))
    return given.flatMap((each, index) => [each].flat().map((name): Pairing => [within(name), values[index]]));
  return Object.entries(isObject(given) ? given : {}).flatMap(([key, inner]): Pairing[] => {
    if (isObject(inner) && outer === undefined) return inNesting(inner, { values } as Puzzle, names, key);
    const byValue = names.entityOf(within(key)) === undefined && names.valueOf(key) !== undefined;
    return byValue ? [inner ?? []].flat().map((name) => [within(name), key]) : [[within(key), inner]];
  });
}

/** The ways of writing an assignment that `readPlan` takes. A pipeline's schema admits one of them. */
export function shapesOf(assignment: Assignment, puzzle: Puzzle, mapping: Mapping, blankRecord: unknown): unknown[] {
  const { entities, values, grid } = puzzle;
  const own = (name: string) => Object.entries(mapping.names ?? {}).find(([, theirs]) => theirs === name)?.[0] ?? name;
  const ids = Object.keys(entities);
  const position = (id: string) => at(assignment, ids.indexOf(id));
  const spellings = [
    (place: number) => (mapping.positions ? place : own(at(values, place - 1))),
    (place: number) => Number(at(values, place - 1).match(/\d+$/)?.[0]),
  ];
  const nameOf = (id: string) => own(entities[id] ?? id);
  const holders = values.map((_, index) => ids.filter((id) => position(id) === index + 1).map(nameOf));
  const cells = (grid?.cells ?? []).flatMap((line, row) =>
    line.map((id, column) => ({ id, names: [grid?.rows[row], grid?.columns[column]] })),
  );
  return spellings.flatMap((spelt): unknown[] => {
    const record = (names: unknown[], place: number) =>
      [mapping.entity]
        .flat()
        .reduce(
          (made, path, index) => withValueAt(made, path, names[index]),
          withValueAt(blankRecord, mapping.value, spelt(place)),
        );
    if (Array.isArray(mapping.entity)) {
      return [
        cells.map(({ id, names }) => record(names, position(id))),
        cells.map(({ id, names }) => record(names.toReversed(), position(id))),
      ];
    }
    if (mapping.entity) {
      return [
        ids.map((id) => record([nameOf(id)], position(id))),
        holders.map((names, index) => record([names], index + 1)),
      ];
    }
    const rows = Array.from(
      groupBy(cells, ({ names }) => names[0]),
      ([row, line]) => [row, Object.fromEntries(line.map(({ id, names }) => [names[1], spelt(position(id))]))],
    );
    return [
      Object.fromEntries(grid ? rows : ids.map((id) => [nameOf(id), spelt(position(id))])),
      Object.fromEntries(holders.map((names, index) => [spelt(index + 1), names])),
      Object.fromEntries(holders.map(([name], index) => [spelt(index + 1), name])),
      holders.flat(),
    ];
  });
}

/** The numbers of the rules that a structured field cites: by the prompt's labels, or else by their places. */
export function citedRules(given: unknown, puzzle: Puzzle): number[] {
  const bare = (label: unknown) =>
    plain(label)
      .replace(/^(?:rule|section|clause|requirement|r|#|§) ?(?=r?\d)/, '')
      .replace(/^r(?=\d)|\.$/g, '');
  const numbers = range(1, puzzle.rules.length);
  const cited = [given ?? []].flat().flatMap((citation) => {
    const labelled = numbers.filter((number) => bare(labelOf(puzzle, number)) === bare(citation));
    if (labelled.length > 0) return labelled;
    return numbers.filter(
      (number) =>
        String(number) === bare(citation) || plain(citation).includes(plain(at(puzzle.rules, number - 1).text)),
    );
  });
  return [...new Set(cited)].sort(ascending);
}
