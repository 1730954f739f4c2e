import { at, range } from '../../core/lists.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import type { Placement } from './pairs.js';
import { wordSet } from './vocabulary.js';

interface Cell {
  entities: number[];
  values: number[];
  /** Its values are bare numbers or signs. */
  weak: boolean;
  /** It holds names and little else. */
  plain: boolean;
  words: string[];
}

const TICKS = wordSet('✓ x yes ●');
const MOST_OTHER_WORDS = 2;

/** What a table places: one list for each answer that it sets side by side. */
export function readTable(rows: Sentence[], lexicon: Lexicon): Placement[][] {
  const grid = rows.map(cellsOf);
  const head = at(grid, 0);
  const across = (side: 'entities' | 'values') =>
    head.filter((cell) => cell[side].length === 1 && cell.plain).length > 1;
  const valuesAcross = across('values') && head.every((cell) => cell.entities.length === 0);
  if (valuesAcross && !lexicon.distinct) return [underValues(head, grid.slice(1))];
  if (valuesAcross && grid.some((row) => row.some(isTick))) return [underValues(head, grid.slice(1))];
  const turned = valuesAcross || (across('entities') && head.every((cell) => cell.values.length === 0));
  return byColumns(turned ? transpose(grid) : grid, lexicon);
}

function cellsOf({ tokens, mentions }: Sentence): Cell[] {
  const cells: Cell[] = [];
  let next = 0;
  let bracketed = false;
  for (let index = 0; index < tokens.length; index++) {
    const { word } = at(tokens, index);
    if (word === '|') cells.push({ entities: [], values: [], weak: true, plain: true, words: [] });
    if ('|()'.includes(word)) bracketed = word === '(';
    const cell = cells.at(-1);
    const mention = mentions[next]?.from === index ? mentions[next++] : undefined;
    if (mention) index = mention.to - 1;
    if (!cell || word === '|' || (bracketed && cell.entities.length + cell.values.length > 0)) continue;
    if (mention?.kind === 'value') {
      if (cell.weak && !mention.weak) cell.values = [];
      if (cell.weak || !mention.weak) cell.values.push(mention.index);
      cell.weak &&= mention.weak;
    } else if (mention) cell.entities.push(mention.index);
    if (TICKS.has(word) || (!mention && /^\p{L}/u.test(word) && word !== 'and')) cell.words.push(word);
    cell.plain = cell.words.length <= MOST_OTHER_WORDS && !cell.words.includes('not');
  }
  return cells;
}

function isTick({ words }: Cell): boolean {
  return words.length === 1 && TICKS.has(at(words, 0));
}

/** Each column is headed by a value, and holds either its entities or a tick for the entity of the row. */
function underValues(head: Cell[], body: Cell[][]): Placement[] {
  return body.flatMap((row) =>
    row.flatMap((cell, column) => {
      const value = head[column]?.values[0];
      return value ? place(isTick(cell) ? at(row, 0).entities : cell.entities, value) : [];
    }),
  );
}

function transpose(grid: Cell[][]): Cell[][] {
  const width = at(grid, 0).length;
  const whole = grid.filter((row) => row.length >= width - 1);
  return range(0, width - 1).map((column) => whole.flatMap((row) => row[column] ?? []));
}

function byColumns(grid: Cell[][], lexicon: Lexicon): Placement[][] {
  const columns = transpose(grid);
  const holding = (side: 'entities' | 'values') =>
    range(0, columns.length - 1).filter((index) => {
      const column = at(columns, index);
      const named = column.filter((cell) => cell[side].length > 0);
      return named.length * 3 >= column.length && named.filter(({ plain }) => plain).length * 2 > named.length;
    });
  const entities = holding('entities');
  const candidates = holding('values');
  const worded = candidates.filter((index) => at(columns, index).some(({ weak }) => !weak));
  const titled = candidates.filter((index) => at(at(columns, index), 0).words.includes(lexicon.noun ?? ''));
  const options = candidates.filter((index) => at(at(columns, index), 0).words.includes('option'));
  const values = [worded, titled, options].find((list) => list.length > 0) ?? candidates.slice(0, 1);
  if (entities.length === 0 || values.length === 0) return [];
  const read = (entityColumn: number, valueColumn: number, end: 0 | -1) =>
    grid.flatMap((row) => {
      const value = choicesIn(row[valueColumn], lexicon).at(end);
      return value ? place(row[entityColumn]?.entities ?? [], value) : [];
    });
  const answers = (end: 0 | -1) => {
    if (entities.length > values.length) return entities.map((column) => read(column, at(values, 0), end));
    if (entities.length < values.length) return values.map((column) => read(at(entities, 0), column, end));
    return [entities.flatMap((column, index) => read(column, at(values, index), end))];
  };
  const open = !lexicon.distinct && grid.some((row) => choicesIn(row[at(values, 0)], lexicon).length > 1);
  return open ? [...answers(0), ...answers(-1)] : answers(0);
}

/** A cell may leave a choice ("either", "Atlas or Delta"), and the table then shows more than one answer. */
function choicesIn(cell: Cell | undefined, lexicon: Lexicon): number[] {
  if (!cell) return [];
  if (cell.values.length === 0 && cell.words[0] === 'either') return [1, lexicon.values];
  return cell.values.length === 1 || (cell.words.includes('or') && !lexicon.distinct) ? cell.values : [];
}

function place(entities: number[], value: number): Placement[] {
  return entities.map((entity) => ({ entity, value, leads: true }));
}
