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
/** Names, each with the index of what it stands for. */
type Names = [name: string, index: number][];

/** A plan as it was handed over. An entity that it gives no one known value has 0. */
export interface SubmittedPlan {
  assignment: number[];
  /** What keeps it from being a whole plan, if anything does. */
  flaw?: string;
  /** The flaw is more than a gap, so no further booking mends it. */
  misnamed?: true;
}

const NOTHING =
  /^(?:none|null|nil|ok|n\/a|not applicable|un(?:assigned|scheduled)|no (?:error|conflict|issue|problem|warning|contradiction)s?(?: (?:was |were )?(?:found|detected|identified))?|-*)\.?$/i;

/** Where a field cannot be left out, models fill it with a word for nothing. */
export function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return NOTHING.test(value.trim());
  return typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : !value;
}

/** Parts the row of a grid's cell from its column. */
const ACROSS = '\0';
const cell = (row: unknown, column: unknown) => `${row}${ACROSS}${column}`;

const plain = (name: unknown) =>
  String(name)
    .split(ACROSS)
    .map((part) =>
      part
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[\s_]+/g, ' ')
        .trim()
        .replace(/^the /, ''),
    )
    .join(ACROSS);

/** An earlier list outranks a later, and in each a name as it is spelt outranks a looser match. What fits two names fits none. */
function finderOf(lists: Names[], renamed: Record<string, string> = {}) {
  return (given: unknown): number | undefined => {
    if (typeof given === 'object' || given === undefined) return undefined;
    const wanted = Object.hasOwn(renamed, String(given)) ? String(renamed[String(given)]) : String(given);
    for (const names of lists) {
      const exact = names.filter(([name]) => name === wanted);
      const fitting = exact.length > 0 ? exact : names.filter(([name]) => plain(name) === plain(wanted));
      const indexes = new Set(fitting.map(([, index]) => index));
      if (indexes.size > 0) return indexes.size === 1 ? at(fitting, 0)[1] : undefined;
    }
    return undefined;
  };
}

function cellsOf({ grid }: Puzzle) {
  return (grid?.cells ?? []).flatMap((line, row) =>
    line.map((id, column) => ({ id, row: grid?.rows[row], column: grid?.columns[column] })),
  );
}

function findersOf(puzzle: Puzzle, { names, positions }: Mapping) {
  const { entities, values, aliases = {} } = puzzle;
  const ids = Object.keys(entities);
  const listing = (keys: string[], namesOf: (key: string, index: number) => string[] = (key) => [key]): Names =>
    keys.flatMap((key, index) => namesOf(key, index).map((name): Names[number] => [name, index]));
  const aliasesOf = (key: string) => (Object.hasOwn(aliases, key) && aliases[key]) || [];
  const cells = cellsOf(puzzle);
  const ofEntities: Names[] = [
    listing(Object.values(entities)),
    cells.map(({ id, row, column }) => [cell(row, column), ids.indexOf(id)]),
    cells.map(({ id, row, column }) => [cell(column, row), ids.indexOf(id)]),
    listing(ids, aliasesOf),
    listing(ids),
  ];
  // 3 stands for "Seat 3".
  const numbers = listing(values, (value) => value.match(/(?<=^\D+ )\d+$/) ?? []);
  return {
    entityOf: finderOf(ofEntities, names),
    positionOf: positions
      ? finderOf([listing(values, (_, index) => [String(index + 1)])])
      : finderOf([listing(values), listing(values, aliasesOf), numbers], names),
  };
}

/** Nothing if it gives nothing a place, as an empty list does, or a form with every field left empty. */
export function readPlan(given: unknown, puzzle: Puzzle, mapping: Mapping): SubmittedPlan | undefined {
  const finders = findersOf(puzzle, mapping);
  const { entityOf, positionOf } = finders;
  const pairings = mapping.entity ? inRecords(given, mapping) : inNesting(given, puzzle.values, finders);
  const isBlank = ([entity, value]: Pairing) =>
    (isEmpty(value) && positionOf(value) === undefined) || (isEmpty(entity) && entityOf(entity) === undefined);
  const placings = pairings.filter((pairing) => !isBlank(pairing));
  if (placings.length === 0) return undefined;
  const entities = Object.values(puzzle.entities);
  const assignment = entities.map(() => 0);
  const flaws: string[] = [];
  for (const [entity, value] of placings) {
    const [index, position] = [entityOf(entity), positionOf(value)];
    const blame = (flaw: string) => flaws.push(`${quoted(textOf(entity).replace(ACROSS, ', '))} ${flaw}`);
    if (index === undefined) blame('is not among the things to place');
    else if (position === undefined) blame(`has ${JSON.stringify(value).slice(0, 80)}, which is not among the values`);
    else if (assignment[index] && assignment[index] !== position + 1) blame('is placed twice');
    else assignment[index] = position + 1;
  }
  return flaws.length > 0 ? { assignment, flaw: flaws[0], misnamed: true } : withGaps(assignment, puzzle);
}

/** The names in a form that was left blank are no words of the model's, and their order is no plan. */
export function withoutNames(texts: string[], puzzle: Puzzle, mapping: Mapping): string[] {
  const { entityOf, positionOf } = findersOf(puzzle, mapping);
  return texts.filter((text) => (entityOf(text) ?? positionOf(text)) === undefined);
}

/** Where no mapping is given: the reading that places the most, in any field, and with any two fields of a record. */
export function findPlan(whole: unknown, puzzle: Puzzle) {
  const { entityOf, positionOf } = findersOf(puzzle, {});
  const lines = [...(puzzle.grid?.rows ?? []), ...(puzzle.grid?.columns ?? [])].map(plain);
  const isName = (key: string) => (entityOf(key) ?? positionOf(key)) !== undefined || lines.includes(plain(key));
  const readings = mappingsIn(whole, puzzle).flatMap((mapping) => {
    const laid = valueAt(whole, mapping.path);
    // Beside the plan's own keys there may be a note.
    const notes = Object.entries(isObject(laid) ? laid : {})
      .filter(([key, value]) => !isName(key) && [value].flat().every((each) => positionOf(each) === undefined))
      .map(([key]) => key);
    const own = isObject(laid)
      ? Object.fromEntries(Object.entries(laid).filter(([key]) => !notes.includes(key)))
      : laid;
    const plan = readPlan(own, puzzle, mapping);
    const placed = plan?.assignment.filter(Boolean).length ?? 0;
    const strays = notes.map((key) => [mapping.path ?? [], key].flat().join('.'));
    return plan && placed > 0 ? { plan, mapping, strays, placed } : [];
  });
  return readings.sort((a, b) => b.placed - a.placed)[0];
}

const MOST_FIELDS = 8;
const DEEPEST = 3;

function mappingsIn(node: unknown, puzzle: Puzzle, keys: string[] = []): Mapping[] {
  const path = keys.length > 0 ? keys.join('.') : undefined;
  if (isObject(node)) {
    const inner = keys.length < DEEPEST ? Object.entries(node) : [];
    return [{ path }, ...inner.flatMap(([key, child]) => mappingsIn(child, puzzle, [...keys, key]))];
  }
  // A bare list of names may be a list of anything, such as those that cannot be placed.
  const fields = Array.isArray(node) && isObject(node[0]) ? Object.keys(node[0]).slice(0, MOST_FIELDS) : [];
  const entities = [
    ...fields,
    ...(puzzle.grid ? fields.flatMap((row) => fields.map((column): [string, string] => [row, column])) : []),
  ];
  return entities.flatMap((entity) => fields.flatMap((value) => (value === entity ? [] : { path, entity, value })));
}

const textOf = (name: unknown) => (typeof name === 'string' ? name : JSON.stringify(name));

function withGaps(assignment: number[], { entities }: Puzzle): SubmittedPlan {
  const lacking = Object.values(entities).flatMap((name, index) => (assignment[index] ? [] : quoted(name)));
  return { assignment, flaw: lacking.length > 0 ? `it leaves out ${someOf(lacking, 3)}` : undefined };
}

/** A tool that books one entity at a time makes one plan of all its calls. A later booking replaces an earlier. */
export function booked(sofar: SubmittedPlan | undefined, booking: SubmittedPlan, puzzle: Puzzle): SubmittedPlan {
  const assignment = booking.assignment.map((position, index) => position || (sofar?.assignment[index] ?? 0));
  const faulty = [sofar, booking].find((plan) => plan?.misnamed);
  return faulty ? { ...faulty, assignment } : withGaps(assignment, puzzle);
}

/** `[{task: "audit", day: "Monday"}]`, where a record may also list several entities. */
function inRecords(given: unknown, { entity, value }: Mapping): Pairing[] {
  return [given ?? []].flat().flatMap((record) => {
    const [rows = [], columns] = [entity].flat().map((path) => [valueAt(record, path)].flat());
    const named = columns ? rows.flatMap((row) => columns.map((column) => cell(textOf(row), textOf(column)))) : rows;
    return named.map((name): Pairing => [name, valueAt(record, value)]);
  });
}

/** `{audit: "Monday"}`, `{Monday: ["audit"]}`, a list in the order of the values, or a grid nested either way round. */
function inNesting(given: unknown, values: string[], finders: ReturnType<typeof findersOf>, outer?: string): Pairing[] {
  const within = (name: unknown) => (outer === undefined ? name : cell(outer, textOf(name)));
  const holding = (names: unknown, value: unknown) =>
    [names ?? []].flat().map((name): Pairing => [within(name), value]);
  if (Array.isArray(given)) return given.flatMap((names, index) => holding(names, values[index] ?? index + 1));
  return Object.entries(isObject(given) ? given : {}).flatMap(([key, inner]): Pairing[] => {
    if (isObject(inner) && outer === undefined) return inNesting(inner, values, finders, key);
    // One word may name both an entity and a value, and then only a value holds a list.
    const isEntity = finders.entityOf(within(key)) !== undefined && !Array.isArray(inner);
    return !isEntity && finders.positionOf(key) !== undefined ? holding(inner, key) : [[within(key), inner]];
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
  const cells = cellsOf(puzzle);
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
        cells.map(({ id, row, column }) => record([row, column], position(id))),
        cells.map(({ id, row, column }) => record([column, row], position(id))),
      ];
    }
    if (mapping.entity) {
      return [
        ids.map((id) => record([nameOf(id)], position(id))),
        holders.map((names, index) => record([names], index + 1)),
      ];
    }
    const rows = Array.from(
      groupBy(cells, ({ row }) => row),
      ([row, line]) => [row, Object.fromEntries(line.map(({ id, column }) => [column, spelt(position(id))]))],
    );
    return [
      Object.fromEntries(grid ? rows : ids.map((id) => [nameOf(id), spelt(position(id))])),
      Object.fromEntries(holders.map((names, index) => [spelt(index + 1), names])),
      Object.fromEntries(holders.map(([name], index) => [spelt(index + 1), name])),
      holders.flat(),
    ];
  });
}

/** The numbers of the rules that a structured field cites: by their words, their labels, or else their places. */
export function citedRules(given: unknown, puzzle: Puzzle): number[] {
  const bare = (label: string) =>
    plain(label)
      .replace(/^(?:rule|section|clause|requirement|r|#|§) ?(?=r?\d)/, '')
      .replace(/^r(?=\d)|\.$/g, '');
  const numbers = range(1, puzzle.rules.length);
  const ruleOf = (number: number) => at(puzzle.rules, number - 1);
  const cited = [given ?? []].flat().flatMap((each) => {
    const citation = plain(textOf(each));
    const quotes = numbers.filter((number) => citation.includes(plain(ruleOf(number).text)));
    if (quotes.length > 0) return quotes;
    const labelled = numbers.filter((number) => bare(labelOf(puzzle, number)) === bare(citation));
    // Each document of a workspace numbers its own rules, so a bare number may fit several, and a place means nothing.
    if (ruleOf(1).document) return labelled.length === 1 ? labelled : [];
    return labelled.length > 0 ? labelled : numbers.filter((number) => String(number) === bare(citation));
  });
  return [...new Set(cited)].sort(ascending);
}
