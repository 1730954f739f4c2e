import { errorAt, messageOf } from '../common/errors.js';
import { parseDocuments } from './document.js';
import type { Found, Path } from './shape.js';
import { readText } from './text.js';

/** The records of a file of JSON Lines, of a JSON array, or of YAML documents or lists. */
export function readRecords(file: string): Found[] {
  return parseRecords(readText(file), file);
}

export function parseRecords(text: string, file: string): Found[] {
  const json = /^\s*[{[]/.test(text) && !/\.ya?ml$/i.test(file);
  return (json ? parseJson(text, file) : parseDocuments(text, file)).flatMap(elementsOf);
}

function parseJson(text: string, file: string): Found[] {
  const lines = text.split(/\r\n?|\n/);
  const first = lines.find((line) => line.trim() !== '') ?? '';
  if (!isJson(first) && !/\.(jsonl|ndjson)$/i.test(file)) return parseWhole(text, file);
  if (!isJson(first) && isJson(text)) return parseWhole(text, file);
  return lines.flatMap((source, index) => {
    if (source.trim() === '') return [];
    const place = { file, line: index + 1 };
    try {
      return [{ value: JSON.parse(source), placeOf: () => place }];
    } catch (error) {
      throw errorAt(place, `this is not valid JSON (${messageOf(error)}). Each line must hold one whole object.`);
    }
  });
}

/** JSON.parse is quick but knows no lines, so the slower parser is asked only when a line is wanted. */
function parseWhole(text: string, file: string): Found[] {
  if (!isJson(text)) return parseDocuments(text, file);
  let located: Found[] | undefined;
  const placeOf = (path?: Path) => {
    try {
      located ??= parseDocuments(text, file);
    } catch {
      located = [];
    }
    return located[0]?.placeOf(path) ?? { file };
  };
  return [{ value: JSON.parse(text), placeOf }];
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function elementsOf(found: Found): Found[] {
  if (!Array.isArray(found.value)) return [found];
  return found.value.map((value, index) => ({ value, placeOf: (path = []) => found.placeOf([index, ...path]) }));
}
