import { errorAt, type Place } from '../core/errors.js';
import { type Columns, columnsAmong, matchColumns, type Picked, pick, requiredOf } from './columns.js';
import { elementsOf, parseRecords } from './records.js';
import { type Found, isObject } from './shape.js';
import { slipWarner } from './slips.js';
import { parseTable } from './table.js';
import { fileOf, readText, type Source } from './text.js';

export type { Columns };

/** Hears of each column that is ignored. Without it, one that looks misspelt draws a warning. */
type OnOther = (name: string, place: Place) => void;

/** The rows of a JSON Lines, JSON array, YAML, CSV or TSV file, keyed by column. Cells of CSV and TSV are strings. */
export function readRows(source: Source, columns: Columns, onOther?: OnOther): Found[] {
  return parseRows(readText(source), fileOf(source), columns, onOther);
}

export function parseRows(text: string, file: string, columns: Columns, onOther?: OnOther): Found[] {
  if (text.trim() === '') throw errorAt({ file }, 'the file is empty.');
  const warnOfSlips = slipWarner();
  function match(names: string[], placeOf: () => Place): Picked {
    const picked = matchColumns(names, columns, placeOf);
    const others = names.filter((_, index) => !picked.some(([, taken]) => taken === index));
    const lacking = Object.keys(columns).filter((column) => !picked.some(([taken]) => taken === column));
    if (onOther) for (const name of others) onOther(name.trim(), placeOf());
    else warnOfSlips(others, lacking, placeOf);
    return picked;
  }

  if (!holdsRecords(text, file)) {
    const { header, rows } = parseTable(text, file, columns);
    match(header.names, () => header.place);
    return rows;
  }
  let last: { keys: string; picked: Picked } | undefined;
  return unwrapped(parseRecords(text, file), columns).map(({ value, placeOf }) => {
    if (!isObject(value)) throw errorAt(placeOf(), 'a row must be an object.');
    const keys = JSON.stringify(Object.keys(value));
    if (keys !== last?.keys) last = { keys, picked: match(Object.keys(value), placeOf) };
    return { value: pick(Object.values(value), last.picked), placeOf: () => placeOf() };
  });
}

/** Whether a file of rows is JSON or YAML, and so not a table. */
export function holdsRecords(text: string, file: string): boolean {
  return /^\s*(\{|\[\s*[{\]])/.test(text) || /\.(ya?ml|jsonl?|ndjson)$/i.test(file);
}

/** The rows of a file such as {"responses": [...]}. */
function unwrapped(records: Found[], columns: Columns): Found[] {
  const [only] = records;
  if (records.length !== 1 || !only || !isObject(only.value)) return records;
  const isRow = (value: unknown) =>
    isObject(value) &&
    requiredOf(columns).every((column) => columnsAmong(Object.keys(value), columns).includes(column));
  const lists = Object.entries(only.value).filter(([, value]) => Array.isArray(value) && isRow(value[0]));
  const [list, another] = lists;
  if (!list || another || isRow(only.value)) return records;
  const [key, value] = list;
  const outside = columnsAmong(Object.keys(only.value), columns).find((column) => !columns[column]?.required);
  if (outside) throw errorAt(only.placeOf([outside]), `the ${outside} stands outside the rows. Put it in each row.`);
  return elementsOf({ value, placeOf: (path = []) => only.placeOf([key, ...path]) }, only.placeOf().file);
}
