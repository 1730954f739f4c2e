import { errorAt, type Place } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted, listOf, quoted } from '../core/text.js';
import { describeSlip, slipsAmong, slipWarner } from './slips.js';

/** The columns to take from a file, each with the other names that it goes by. Other columns are ignored. */
export type Columns = Record<string, { required?: boolean; synonyms?: readonly string[] }>;

/** Each column that a file has, with its index among the file's names. */
export type Picked = [column: string, index: number][];

/** Hears of each column that is ignored. Without it, one that looks misspelt draws a warning. */
export type OnOther = (name: string, place: Place) => void;

export type Matcher = (names: string[], placeOf: () => Place) => Picked;

export interface Header {
  names: string[];
  place: Required<Place>;
}

/** How far down a header is looked for, below titles and notes. */
export const HEADER_ROWS = 20;

/** Finds the columns among the names of one file. */
export function matcherFor(columns: Columns, onOther?: OnOther): Matcher {
  const warnOfSlips = slipWarner();
  return (names, placeOf) => {
    const picked = matchColumns(names, columns, placeOf);
    const others = names.filter((_, index) => !picked.some(([, taken]) => taken === index));
    const lacking = Object.keys(columns).filter((column) => !picked.some(([taken]) => taken === column));
    if (onOther) for (const name of others) onOther(name.trim(), placeOf());
    else warnOfSlips(others, lacking, placeOf);
    return picked;
  };
}

/** The row that names the most columns, since a title may happen to name one. */
export function chooseHeader<T extends Header>(candidates: T[], file: string, columns: Columns): T {
  const [best] = candidates
    .map((header) => ({
      header,
      known: columnsAmong(header.names, columns),
      lacking: lackingIn(header.names, columns),
    }))
    .sort((a, b) => a.lacking.length - b.lacking.length || b.known.length - a.known.length);
  if (best?.lacking.length === 0) return best.header;
  for (const { names, place } of candidates) checkColumnCount(names, () => place);
  const required = lackingIn([], columns);
  const slips = slipsAmong(best?.header.names ?? [], best?.lacking ?? []).map(describeSlip);
  const cause = `found no header with the ${required.length > 1 ? 'columns' : 'column'} ${listOf(required)}.`;
  throw errorAt(best?.header.place ?? { file }, [cause, ...slips, 'Add or rename them.'].join(' '));
}

/** Neither blank nor the header again, which files that were joined repeat. */
export function isRow(cells: string[], names: string[], picked: Picked): boolean {
  return !cells.every(isBlank) && !picked.every(([, index]) => cells[index]?.trim() === names[index]?.trim());
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

function checkColumnCount({ length }: string[], placeOf: () => Place): void {
  if (length > LIMITS.columns) throw errorAt(placeOf(), `a row is limited to ${counted(LIMITS.columns, 'column')}.`);
}

/** A column's own name wins over a synonym; two candidates are ambiguous. */
function matchColumns(names: string[], columns: Columns, placeOf: () => Place): Picked {
  checkColumnCount(names, placeOf);
  const found = names.map(plainName);
  return Object.keys(columns).flatMap((column): Picked => {
    const wanted = found.includes(plainName(column)) ? [plainName(column)] : namesOf(column, columns);
    const indexes = found.flatMap((name, index) => (wanted.includes(name) ? [index] : []));
    if (indexes.length > 1) {
      const rivals = listOf(indexes.slice(0, 5).map((index) => quoted(names[index] ?? '')));
      throw errorAt(placeOf(), `${rivals} could each be the ${column}. Give only one the name "${column}".`);
    }
    return indexes.map((index) => [column, index]);
  });
}

/** The columns that these names hold, under any of their own. */
export function columnsAmong(names: string[], columns: Columns): string[] {
  const found = new Set(names.map(plainName));
  return Object.keys(columns).filter((column) => namesOf(column, columns).some((name) => found.has(name)));
}

/** The required columns that these names do not hold. */
export function lackingIn(names: string[], columns: Columns): string[] {
  const known = columnsAmong(names, columns);
  return Object.keys(columns).filter((column) => columns[column]?.required && !known.includes(column));
}

export function pick(cells: unknown[], picked: Picked): Record<string, unknown> {
  return Object.fromEntries(picked.map(([column, index]) => [column, cells[index]]));
}

function namesOf(column: string, columns: Columns): string[] {
  return [column, ...(columns[column]?.synonyms ?? [])].map(plainName);
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_"-]/g, '');
}
