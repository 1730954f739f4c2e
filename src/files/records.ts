import { errorAt, messageOf, type Place } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { counted } from '../common/text.js';
import { fitsYaml, parseDocuments } from './document.js';
import { checkNesting, jsonOrNothing } from './json.js';
import type { Found, Path } from './shape.js';
import { readText } from './text.js';

/** The records of a file of JSON Lines, of a JSON array, or of YAML documents or lists. */
export function readRecords(file: string): Found[] {
  return parseRecords(readText(file), file);
}

export function parseRecords(text: string, file: string): Found[] {
  const json = /^\s*[{[]/.test(text) && !/\.ya?ml$/i.test(file);
  const records: Found[] = [];
  for (const found of json ? parseJson(text, file) : parseDocuments(text, file)) {
    for (const record of elementsOf(found)) checkRowCount(records.push(record), file);
  }
  return records;
}

export function checkRowCount(count: number, file: string): void {
  if (count > LIMITS.rows) throw errorAt({ file }, `a file is limited to ${counted(LIMITS.rows, 'row')}. Split it.`);
}

function* parseJson(text: string, file: string): Generator<Found> {
  const opensWithRecord = jsonOrNothing(/\S[^\r\n]*/.exec(text)?.[0] ?? '') !== undefined;
  if (!opensWithRecord && (!/\.(jsonl|ndjson)$/i.test(file) || jsonOrNothing(text) !== undefined)) {
    return yield* parseWhole(text, file);
  }
  let line = 0;
  for (const [source] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const place = { file, line: ++line };
    if (source.trim() === '') continue;
    yield { value: parsed(source.trim(), place, 'Each line must hold one whole object.'), placeOf: () => place };
  }
}

function parsed(source: string, place: Place, cure: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    throw errorAt(place, `this is not valid JSON (${messageOf(error)}). ${cure}`);
  }
  checkNesting(value, () => place);
  return value;
}

/** JSON.parse is quick but knows no lines, so the slower parser is asked only when a line is wanted. */
function parseWhole(text: string, file: string): Found[] {
  if (jsonOrNothing(text) === undefined && fitsYaml(text)) return parseDocuments(text, file);
  let located: Found[] | undefined;
  const placeOf = (path?: Path) => {
    try {
      located ??= parseDocuments(text, file);
    } catch {
      located = [];
    }
    return located[0]?.placeOf(path) ?? { file };
  };
  return [{ value: parsed(text.trim(), { file }, 'Mend it there.'), placeOf }];
}

function* elementsOf(found: Found): Generator<Found> {
  if (!Array.isArray(found.value)) return yield found;
  for (const [index, value] of found.value.entries()) {
    yield { value, placeOf: (path = []) => found.placeOf([index, ...path]) };
  }
}
