import { basename, extname } from 'node:path';
import { errorAt, InputError, type Place } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { parseLogic } from '../../core/logic/parse.js';
import { counted, listOf } from '../../core/text.js';
import { parseRecords } from '../../io/records.js';
import { checkShape, type Found, isObject } from '../../io/shape.js';
import { slipWarner } from '../../io/slips.js';
import { readText } from '../../io/text.js';
import { idsOf } from '../word/names.js';
import { FIELDS, type PuzzleRecord, recordSchema } from './record.js';
import { isSetHeader } from './store.js';

export interface PlacedRecord {
  record: PuzzleRecord;
  place: Place;
}

/** The puzzles in a user's file: exported records, or ones written by hand with no id or prompt. */
export function readPuzzles(file: string, text = readText(file)): PlacedRecord[] {
  const found = parseRecords(text, file).filter((each) => !isSetHeader(each));
  if (found.length === 0) throw errorAt({ file }, 'the file holds no puzzle.');
  if (found.length > LIMITS.items) throw errorAt({ file }, `a set is limited to ${counted(LIMITS.items, 'item')}.`);
  const stem = basename(file, extname(file));
  const warnOfSlips = slipWarner();
  return found.map(({ value, placeOf }, index) => {
    for (const [path, part, known] of partsOf(value)) {
      if (isObject(part)) warnOfSlips(Object.keys(part), known, (name) => placeOf([...path, name]));
    }
    const id = found.length === 1 ? stem : `${stem}-${index + 1}`;
    const record = checkShape({ value: isObject(value) ? completed(value, id) : value, placeOf }, recordSchema);
    checkLogic(record, placeOf);
    return { record, place: placeOf() };
  });
}

/** Each part of a record that may carry other fields, with the fields that are read. */
function* partsOf(record: unknown): Generator<[path: (string | number)[], part: unknown, known: string[]]> {
  if (!isObject(record)) return;
  yield [[], record, FIELDS.record];
  yield [['key'], record.key, FIELDS.key];
  const rules = Array.isArray(record.rules) ? record.rules.slice(0, LIMITS.rules) : [];
  for (const [index, rule] of rules.entries()) yield [['rules', index], rule, FIELDS.rule];
}

const isText = (value: unknown) => typeof value === 'string' || typeof value === 'number';

/** Fills in what a person need not write. Anything malformed is left for the schema to report. */
function completed(written: Record<string, unknown>, id: string): Record<string, unknown> {
  // Tools that write tables give null for a field that a record lacks.
  const fields = Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null));
  const { values, rules, distinct } = fields;
  if (Array.isArray(fields.entities) && fields.entities.every(isText)) {
    const names = fields.entities.slice(0, LIMITS.entities + 1).map(String);
    fields.entities = Object.fromEntries(idsOf(names).map((each, index) => [each, names[index]]));
  }
  const { entities } = fields;
  const canWord = isObject(entities) && Array.isArray(values) && Array.isArray(rules) && rules.every(isObject);
  // A puzzle past a limit is refused for that, and not for the length of a prompt that its author never wrote.
  const prompt = () =>
    canWord &&
    Object.keys(entities).length <= LIMITS.entities &&
    values.length <= LIMITS.values &&
    rules.length <= LIMITS.rules
      ? plainPrompt({ entities, values, rules, distinct: distinct === true })
      : '';
  return { id, ...fields, prompt: fields.prompt ?? prompt() };
}

interface Parts {
  entities: Record<string, unknown>;
  values: unknown[];
  distinct: boolean;
  rules: { text?: unknown; label?: unknown }[];
}

function plainPrompt({ entities, values, distinct, rules }: Parts): string {
  const sharing = distinct ? 'No two items may have the same option.' : 'Items may share an option.';
  return [
    `Give each of these items exactly one option: ${listOf(Object.values(entities).map(String))}.`,
    `The options, in order, are ${listOf(values.map(String))}. ${sharing}`,
    '',
    'Rules:',
    ...rules.map(({ text, label }, index) => `${label ?? index + 1}. ${text}`),
    '',
    'Please list each item with its option, one to a line.',
  ].join('\n');
}

function checkLogic(record: PuzzleRecord, placeOf: Found['placeOf']): void {
  const ids = Object.keys(record.entities);
  for (const [index, { logic }] of record.rules.entries()) {
    try {
      parseLogic(logic, ids);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw errorAt(placeOf(['rules', index, 'logic']), `in the logic of rule ${index + 1}, ${error.message}`);
    }
  }
}
