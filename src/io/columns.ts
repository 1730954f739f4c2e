import { errorAt, type Place } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted, listOf, quoted } from '../core/text.js';

/** The columns to take from a file, each with the other names that it goes by. Other columns are ignored. */
export type Columns = Record<string, { required?: boolean; synonyms?: readonly string[] }>;

/** Each column that a file has, with its index among the file's names. */
export type Picked = [column: string, index: number][];

/** A column's own name wins over a synonym; two candidates are ambiguous. */
export function matchColumns(names: string[], columns: Columns, placeOf: () => Place): Picked {
  if (names.length > LIMITS.columns)
    throw errorAt(placeOf(), `a row is limited to ${counted(LIMITS.columns, 'column')}.`);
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

export function requiredOf(columns: Columns): string[] {
  return Object.keys(columns).filter((column) => columns[column]?.required);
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
