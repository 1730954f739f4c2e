import { errorAt, messageOf, type Place } from '../core/errors.js';
import { lineAt } from '../core/text.js';
import { parseDocuments } from './document.js';
import { jsonOrNothing } from './json.js';
import type { Found, Path } from './shape.js';
import { checkJsonSize, checkLineCount, checkRowCount } from './size.js';
import { fileOf, readText, type Source } from './text.js';

/** The records of a file of JSON Lines, of a JSON array, or of YAML documents or lists. */
export function readRecords(source: Source): Found[] {
  return parseRecords(readText(source), fileOf(source));
}

export function parseRecords(text: string, file: string): Found[] {
  const json = !/\.ya?ml$/i.test(file) && (/^\s*[{[]/.test(text) || /\.(jsonl?|ndjson)$/i.test(file));
  const records: Found[] = [];
  for (const found of json ? parseJson(text.replace(/\r\n?/g, '\n'), file) : parseDocuments(text, file)) {
    for (const record of elementsOf(found, file)) checkRowCount(records.push(record), file);
  }
  return records;
}

/** What is nearly JSON is not read as YAML, which would change the line breaks and backslashes of its text. */
function* parseJson(text: string, file: string): Generator<Found> {
  checkJsonSize(text, file);
  const [opening = ''] = /\S[^\n]*/.exec(text) ?? [];
  const indented = /^[{[]\s*$/.test(opening);
  const byLine = jsonOrNothing(opening) !== undefined || (!indented && /\.(jsonl|ndjson)$/i.test(file));
  if (byLine) checkLineCount(text, file);
  let line = 1;
  for (const source of piecesOf(text, byLine ? /\n\s*/g : /^\}\n+(?=\{)/gm)) {
    const first = line;
    line += lineAt(source, source.length) - 1;
    if (source.trim() === '') continue;
    const place = { file, line: first };
    const value = parsed(source, place, byLine ? 'Each line must hold one whole object.' : 'Mend it there.');
    yield { value, placeOf: locator(source, place) };
  }
}

/** Each piece ends with a match, or with the text. Indented objects, as jq prints them, follow one another. */
function* piecesOf(text: string, ends: RegExp): Generator<string> {
  let start = 0;
  for (const { 0: end, index } of text.matchAll(ends)) {
    yield text.slice(start, index + end.length);
    start = index + end.length;
  }
  yield text.slice(start);
}

function parsed(source: string, { file, line }: Required<Place>, advice: string): unknown {
  // Files that were joined may each start with a byte order mark.
  const json = source.trimEnd().replace(/^\s+/, (space) => space.replace(/[^\n]/g, ' '));
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".* is not valid JSON/s, '');
    const place = { file, line: line + lineAt(json, faultOffset(message, json)) - 1 };
    throw errorAt(place, `this is not valid JSON (${cause}). ${advice}`);
  }
}

/** V8 gives the position of a fault, or else the ten characters on either side of it. */
function faultOffset(message: string, json: string): number {
  const [, position] = /at position (\d+)/.exec(message) ?? [];
  if (position) return Number(position);
  const [, cut, around] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
  if (around === undefined) return json.length;
  return cut ? json.indexOf(around) + 10 : 0;
}

/** JSON.parse is quick but knows no lines, so the slower parser is asked only when a line is wanted. */
function locator(source: string, start: Required<Place>): Found['placeOf'] {
  if (!source.trimEnd().includes('\n')) return () => start;
  let located: Found[] | undefined;
  return (path?: Path) => {
    try {
      located ??= parseDocuments(source, start.file);
    } catch {
      located = [];
    }
    const line = located[0]?.placeOf(path).line;
    return line === undefined ? { file: start.file } : { ...start, line: start.line + line - 1 };
  };
}

/** The elements of a list, or else the value itself. */
export function elementsOf(found: Found, file: string): Found[] {
  if (!Array.isArray(found.value)) return [found];
  checkRowCount(found.value.length, file);
  return found.value.map((value, index) => ({ value, placeOf: (path = []) => found.placeOf([index, ...path]) }));
}
