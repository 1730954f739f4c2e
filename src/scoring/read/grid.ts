import { at } from '../../core/lists.js';
import type { Axis, Grid } from './axes.js';
import type { Sentence } from './mentions.js';
import type { Placement, Statement } from './pairs.js';

/** Some rows, columns and values, by their places from 1. With all three, it places entities. */
type Coordinates = Partial<Record<Axis, number[]>>;

interface Line {
  sentence: Sentence;
  /** The names in each cell, with neighbours on one axis as one list. A line that is no row has one cell. */
  cells: Coordinates[][];
  others: number;
}

const isRow = ({ cells }: Line) => cells.length > 2;

/** A line of a grid has no more words than this that are no names. */
const MOST_OTHER_WORDS = 6;

/** Each run of lines that fills the grid: a table either way round, lists under headings, or nested JSON. */
export function gridsIn(sentences: Sentence[], grid: Grid): Statement[] {
  const runs: Line[][] = [[]];
  for (const line of sentences.map((sentence) => lineOf(sentence, grid))) {
    const { sentence, cells, others } = line;
    const previous = runs.at(-1)?.at(-1);
    const newTable = isRow(line) && previous && isRow(previous) && previous.sentence.block !== sentence.block;
    const belongs = isRow(line) || (others <= MOST_OTHER_WORDS && cells.some((cell) => cell.length > 0));
    if (newTable || (!belongs && others > 1)) runs.push([]);
    if (belongs) runs.at(-1)?.push(line);
  }
  return runs.flatMap((run) => {
    const table = run.filter(isRow);
    const readings = [
      { lines: table, places: inTable(table.map(({ cells }) => cells.map((cell) => merged(cell)))) },
      { lines: run, places: nested(run.flatMap(({ cells }) => cells.flat())) },
    ];
    const filled = readings.flatMap(({ lines, places }) => {
      const placements = fill(places, grid);
      if (!placements) return [];
      return { first: at(lines, 0).sentence, last: at(lines, lines.length - 1).sentence, placements, terse: true };
    });
    return filled.slice(0, 1);
  });
}

function lineOf(sentence: Sentence, { names }: Grid): Line {
  const { tokens, shape } = sentence;
  const csv = tokens.filter(({ word, end }, index) => word === ',' && tokens[index + 1]?.start === end).length > 1;
  const cells: Coordinates[][] = csv ? [[], []] : [[]];
  let others = 0;
  for (let index = 0; index < tokens.length; ) {
    const match = names.match(tokens, index);
    const { word } = at(tokens, index);
    index = match?.to ?? index + 1;
    const cell = at(cells, cells.length - 1);
    if (match) {
      const { axis, index: place } = match.meaning;
      const list = cell.at(-1)?.[axis];
      // A value never has company, so the "day" of {"day": "Friday", "shift": "night"} gives way.
      if (list && axis !== 'value') list.push(place);
      else cell.push({ [axis]: [place] });
    } else if (csv ? word === ',' : word === '|' && shape === 'row') cells.push([]);
    else if (/^(?:not|if|must|can|rules?)$/.test(word)) others = Infinity;
    else if (word >= 'a' && word < '{' && !/^(?:and|on|shifts?|dr)$/.test(word)) others++;
  }
  return { sentence, cells, others };
}

function merged(parts: (Coordinates | undefined)[]): Coordinates {
  return Object.assign({}, ...parts);
}

/** A cell takes what it lacks from the heading of its column, and then from the cells that open its row. */
function inTable([head = [], ...body]: Coordinates[][]): Coordinates[] {
  let opening: Coordinates = {};
  return body.flatMap((row) => {
    // A blank first cell continues the row above.
    opening = Object.keys(row[1] ?? {}).length > 0 ? at(row, 1) : opening;
    return row.flatMap((cell, column) =>
      column > 1 && Object.keys(cell).length > 0 ? merged([opening, column > 2 ? row[2] : {}, head[column], cell]) : [],
    );
  });
}

/** The axis that is named last is the innermost: each of its lists completes what the other two last said. */
function nested(parts: Coordinates[]): Coordinates[] {
  const places: Coordinates[] = [];
  let current: Coordinates = {};
  for (const part of parts) {
    current = merged([current, part]);
    const innermost = Object.keys(current)[2] as Axis | undefined;
    if (innermost && part[innermost]) places.push(current);
  }
  return places;
}

/** Cells that are left out take the one value that is never given, as those off duty do. */
function fill(places: Coordinates[], { cells, values }: Grid): Placement[] | undefined {
  const given = new Map<number, number>();
  const seen = { columns: new Set<number>(), values: new Set<number>() };
  for (const { row, column, value: [value] = [] } of places) {
    if (!row || !column || !value) continue;
    for (const entity of row.flatMap((down) => column.map((across) => at(at(cells, down - 1), across - 1)))) {
      if ((given.get(entity) ?? value) !== value) return undefined;
      given.set(entity, value);
    }
    for (const each of column) seen.columns.add(each);
    seen.values.add(value);
  }
  const unused = Array.from({ length: values }, (_, place) => place + 1).filter((value) => !seen.values.has(value));
  const rest = unused.length === 1 && seen.columns.size === at(cells, 0).length ? unused[0] : undefined;
  const placements = cells.flat().map((entity) => ({ entity, value: given.get(entity) ?? rest ?? 0, leads: true }));
  return placements.every(({ value }) => value > 0) ? placements : undefined;
}
