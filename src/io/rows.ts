import { errorAt } from '../core/errors.js';
import { type Columns, columnsAmong, lackingIn, matcherFor, type OnOther, type Picked, pick } from './columns.js';
import { parseCsv } from './csv.js';
import { elementsOf, parseRecords } from './records.js';
import { type Found, isObject } from './shape.js';
import { inMemory, isWorkbook, readText, type Source } from './text.js';

export type { Columns };

/** The rows of a workbook, or of JSON Lines, JSON, YAML, CSV or TSV, keyed by column. The cells of a table are text. */
export async function loadRows(source: Source, columns: Columns, onOther?: OnOther): Promise<Found[]> {
  const whole = inMemory(source);
  if (!isWorkbook(whole)) return parseRows(readText(whole), whole.file, columns, onOther);
  const { parseWorkbook } = await import('./workbook.js');
  return parseWorkbook(whole, columns, matcherFor(columns, onOther));
}

export function parseRows(text: string, file: string, columns: Columns, onOther?: OnOther): Found[] {
  if (text.trim() === '') throw errorAt({ file }, 'the file is empty.');
  const match = matcherFor(columns, onOther);
  if (!holdsRecords(text, file)) return parseCsv(text, file, columns, match);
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
  const isRow = (value: unknown) => isObject(value) && lackingIn(Object.keys(value), columns).length === 0;
  const lists = Object.entries(only.value).filter(([, value]) => Array.isArray(value) && isRow(value[0]));
  const [list, another] = lists;
  if (!list || another || isRow(only.value)) return records;
  const [key, value] = list;
  const outside = columnsAmong(Object.keys(only.value), columns).find((column) => !columns[column]?.required);
  if (outside) throw errorAt(only.placeOf([outside]), `the ${outside} stands outside the rows. Put it in each row.`);
  return elementsOf({ value, placeOf: (path = []) => only.placeOf([key, ...path]) }, only.placeOf().file);
}
