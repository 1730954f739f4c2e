import { type Info, parse } from 'csv-parse/sync';
import { errorAt, messageOf, type Place } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { listOf, quoted } from '../common/text.js';
import { checkRowCount, parseRecords } from './records.js';
import type { Found } from './shape.js';
import { readText } from './text.js';

/** The columns to take from a file, each with the other names that it goes by. Other columns are ignored. */
export type Columns = Record<string, { required?: boolean; synonyms?: readonly string[] }>;

/** Hears of each column of a table that is ignored. */
type OnOther = (name: string, place: Place) => void;

const DELIMITERS = [',', '\t', ';', '|'];
/** How far down a header is looked for, below titles and notes. */
const HEADER_LINES = 20;

/** The rows of a JSON Lines, JSON array, CSV or TSV file, keyed by column. Cells of CSV and TSV are strings. */
export function readRows(file: string, columns: Columns, onOther?: OnOther): Found[] {
  return parseRows(readText(file), file, columns, onOther);
}

export function parseRows(text: string, file: string, columns: Columns, onOther?: OnOther): Found[] {
  if (text.trim() === '') throw errorAt({ file }, 'the file is empty.');
  const structured = /^\s*(\{|\[\s*[{\]])/.test(text) || /\.(ya?ml|jsonl?)$/i.test(file);
  if (!structured) return parseTable(text, file, columns, onOther);
  return parseRecords(text, file).map(({ value, placeOf }) => {
    if (typeof value !== 'object' || value === null) throw errorAt(placeOf(), 'a row must be an object.');
    const picked = matchColumns(Object.keys(value), columns, placeOf);
    return { value: pick(Object.values(value), picked), placeOf: () => placeOf() };
  });
}

function parseTable(text: string, file: string, columns: Columns, onOther?: OnOther): Found[] {
  const { delimiter, line, names } = findHeader(text, file, columns);
  const picked = matchColumns(names, columns, () => ({ file, line }));
  for (const [index, name] of names.entries()) {
    if (!picked.some(([, taken]) => taken === index)) onOther?.(name.replaceAll('"', '').trim(), { file, line });
  }
  const body = text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n|$)){${line}}`), '').replace(/\r\n?/g, '\n');
  let next = line + 1;
  const rows = parseCells(body, delimiter, { file, line });
  checkRowCount(rows.length, file);
  return rows.flatMap(({ record, info }) => {
    const place = { file, line: next };
    next = line + info.lines + 1;
    if (record.every((cell) => cell.trim() === '')) return [];
    if (record.slice(names.length).some((cell) => cell.trim() !== '')) {
      const cure = `Put quotes around text that holds ${quoted(delimiter)}.`;
      throw errorAt(place, `this row has ${record.length} cells, and the header has ${names.length}. ${cure}`);
    }
    return [{ value: pick(record, picked), placeOf: () => place }];
  });
}

function parseCells(body: string, delimiter: string, header: Required<Place>): { record: string[]; info: Info }[] {
  try {
    const options = { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true, info: true };
    return parse(body, { ...options, to: LIMITS.rows + 1 }) as unknown as { record: string[]; info: Info }[];
  } catch (error) {
    const line = header.line + ((error as Partial<Info>).lines ?? 0);
    throw errorAt({ ...header, line }, `this is not valid CSV (${messageOf(error).split(':')[0]}). Check its quotes.`);
  }
}

function findHeader(text: string, file: string, columns: Columns) {
  const required = Object.keys(columns).filter((column) => columns[column]?.required);
  for (const [index, source] of text.split(/\r\n?|\n/, HEADER_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = source.split(delimiter);
      const has = (column: string) => names.some((name) => namesOf(column, columns).includes(plain(name)));
      if (required.every(has)) return { delimiter, line: index + 1, names };
    }
  }
  throw errorAt({ file, line: 1 }, `found no header with the columns ${listOf(required)}. Add or rename them.`);
}

/** Each column's index among the names. Its own name wins over a synonym; two candidates are ambiguous. */
function matchColumns(names: string[], columns: Columns, placeOf: () => Place): [string, number][] {
  const found = names.map(plain);
  return Object.keys(columns).flatMap((column): [string, number][] => {
    const wanted = found.includes(plain(column)) ? [plain(column)] : namesOf(column, columns);
    const indexes = found.flatMap((name, index) => (wanted.includes(name) ? [index] : []));
    if (indexes.length > 1) {
      const rivals = listOf(indexes.map((index) => quoted(names[index] ?? '')));
      throw errorAt(placeOf(), `${rivals} could each be the ${column}. Give only one the name "${column}".`);
    }
    return indexes.map((index) => [column, index]);
  });
}

function pick(cells: unknown[], picked: [string, number][]): Record<string, unknown> {
  return Object.fromEntries(picked.map(([column, index]) => [column, cells[index]]));
}

function namesOf(column: string, columns: Columns): string[] {
  return [column, ...(columns[column]?.synonyms ?? [])].map(plain);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_"-]/g, '');
}
