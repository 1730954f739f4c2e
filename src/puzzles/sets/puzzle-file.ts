import { basename, extname } from 'node:path';
import { z } from 'zod';
import { errorAt, InputError, type Place, placed } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at } from '../../core/lists.js';
import { expandLogic, type Names } from '../../core/logic/expand.js';
import { parseLogic } from '../../core/logic/parse.js';
import { printLogic } from '../../core/logic/print.js';
import type { Grid } from '../../core/logic/wording.js';
import { capitalised, counted, listOf, quoted } from '../../core/text.js';
import { readRecords } from '../../io/records.js';
import { checkShape, type Found, isObject } from '../../io/shape.js';
import { slipWarner } from '../../io/slips.js';
import { fileOf, type Source } from '../../io/text.js';
import { entitiesNamed, gridAmong, gridOf } from '../own/grid.js';
import { declarationsSchema, FIELDS, nameList, type PuzzleRecord, recordSchema } from './record.js';
import { isSetHeader } from './store.js';

export interface PlacedRecord {
  record: PuzzleRecord;
  place: Place;
}

const RESTATE = 'Start from: trapset restate DOCUMENT --request FILE --model MODEL';

type Fields = Record<string, unknown>;
type PlaceOf = Found['placeOf'];

/** The puzzles in a user's file, with plain logic: exported records, or ones written by hand with no id or prompt. */
export function readPuzzles(source: Source): PlacedRecord[] {
  const file = fileOf(source);
  if (/\.(md|docx)$/i.test(file)) throw errorAt({ file }, `this is prose, and logic is needed. ${RESTATE}`);
  const found = readRecords(source).filter((each) => !isSetHeader(each));
  const first = found[0]?.value;
  if (isObject(first) && !('entities' in first)) {
    if ('requests' in first)
      throw errorAt({ file }, 'this is a restated document. Make a set of it with: trapset plant FILE --out SET');
    if ('choices' in first)
      throw errorAt({ file }, `these are a prompt's rules, with no request to answer. ${RESTATE}`);
  }
  if (found.length === 0) throw errorAt({ file }, 'the file holds no puzzle.');
  if (found.length > LIMITS.items) throw errorAt({ file }, `a set is limited to ${counted(LIMITS.items, 'item')}.`);
  const stem = basename(file, extname(file));
  const warnOfSlips = slipWarner();
  return found.map(({ value, placeOf }, index) => {
    for (const [path, part, known] of partsOf(value)) {
      if (isObject(part)) warnOfSlips(Object.keys(part), known, (name) => placeOf([...path, name]));
    }
    const id = found.length === 1 ? stem : `${stem}-${index + 1}`;
    const record = checkShape(
      { value: isObject(value) ? completed(value, id, placeOf) : value, placeOf },
      recordSchema,
    );
    return { record: withPlainLogic(withGrid(record, placeOf), placeOf), place: placeOf() };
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
const linesSchema = z.object({ rows: nameList, columns: nameList });

/** Fills in what a person need not write. Anything malformed is left for the schema to report. */
function completed(written: Fields, id: string, placeOf: PlaceOf): Fields {
  // Tools that write tables give null for a field that a record lacks.
  let fields = withOnePrompt(
    Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null)),
    placeOf,
  );
  if (Array.isArray(fields.entities) && fields.entities.every(isText)) {
    fields.entities = entitiesNamed(fields.entities.slice(0, LIMITS.entities + 1).map(String));
  }
  if (fields.entities === undefined && (fields.rows ?? fields.columns)) {
    const lines = checkShape({ value: fields, placeOf }, linesSchema);
    const { rows, columns, ...rest } = fields;
    fields = { distinct: false, ...rest, ...placed(placeOf(['rows']), () => gridOf(lines.rows, lines.columns)) };
  } else if (Array.isArray(fields.rows) && Array.isArray(fields.columns)) {
    throw errorAt(placeOf(['entities']), 'rows and columns make the entities. Give those or these, not both.');
  }
  return { id, ...fields, prompt: fields.prompt ?? plainPrompt(fields, placeOf) };
}

/** What other tools send to a model beside a prompt, or in its place. */
const SENT_ELSEWHERE =
  /^(system(prompt|message|instructions?)?|developer|instructions?|turns|conversations?|(chat)?history|contents|input|question|context|prefill|tools|functions|attachments|images?|files|documents|responseformat|asasked)$/;

const messagesSchema = z.tuple([
  z.object({
    role: z.literal('user'),
    content: z.union([z.string(), z.tuple([z.object({ text: z.string() })]).transform(([{ text }]) => text)]),
  }),
]);

/** A model is sent the prompt alone. Were more dropped in silence, it would be tested on some other task. */
function withOnePrompt({ messages, ...fields }: Fields, placeOf: PlaceOf): Fields {
  const refuse = (field: string, why: string) =>
    errorAt(
      placeOf([field]),
      `${quoted(field)} ${why}. A model is sent "prompt" alone, so put the text there and take this field out. A system message goes to "trapset run --prompt FILE".`,
    );
  const isBlank = (value: unknown) =>
    value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
  if (!isBlank(messages)) {
    const content = messagesSchema.safeParse(messages).data?.[0].content;
    if (content === undefined) throw refuse('messages', 'can be used only if it is one message of text from the user');
    fields.prompt ??= content;
    if (fields.prompt !== content) throw refuse('messages', 'differs from "prompt"');
  }
  for (const [field, value] of Object.entries(fields)) {
    const isSent = SENT_ELSEWHERE.test(field.toLowerCase().replace(/[\s_-]/g, ''));
    if (isSent && !isBlank(value) && value !== fields.prompt) throw refuse(field, 'would never reach the model');
  }
  return fields;
}

function plainPrompt(fields: Fields, placeOf: PlaceOf): string {
  const { entities, values, rules, distinct } = fields;
  if (!isObject(entities) || !Array.isArray(values) || !Array.isArray(rules) || !rules.every(isObject)) return '';
  // A puzzle past a limit is refused for that, and not for the length of a prompt that its author never wrote.
  if (Math.max(Object.keys(entities).length, values.length) > LIMITS.entities || rules.length > LIMITS.rules) return '';
  const { groups = {}, numbers = {} } = checkShape({ value: fields, placeOf }, declarationsSchema);
  const grid = linesSchema.safeParse(fields.grid).data;
  const titled = (name: string, text: string) => `${capitalised(name.replaceAll('_', ' '))}: ${text}.`;
  const entries = (table: object) => Object.entries(table).map(([name, number]) => `${name} ${number}`);
  const sharing = distinct === true ? 'No two items may have the same option.' : 'Items may share an option.';
  return [
    ...(grid
      ? [
          `Draw up a plan for ${listOf(grid.rows)}, covering ${listOf(grid.columns)} in that order.`,
          `In each of these, each gets exactly one of: ${values.join(', ')}.${distinct === true ? ` ${sharing}` : ''}`,
        ]
      : [
          `Give each of these items exactly one option: ${listOf(Object.values(entities).map(String))}.`,
          `The options, in order, are ${listOf(values.map(String))}. ${sharing}`,
        ]),
    ...Object.entries(groups).map(([name, members]) => titled(name, listOf(members))),
    ...Object.entries(numbers).map(([name, each]) =>
      titled(name, isObject(each) ? entries(each).join(', ') : `${each}`),
    ),
    '',
    'Rules:',
    ...rules.map(({ text, label }, index) => `${label ?? index + 1}. ${text}`),
    '',
    grid ? 'Please give the plan as a table.' : 'Please list each item with its option, one to a line.',
  ].join('\n');
}

const gridSchema = z.object({ grid: linesSchema.extend({ cells: z.array(z.array(z.string())) }) });

function withGrid(record: PuzzleRecord, placeOf: PlaceOf): PuzzleRecord {
  if (record.grid === undefined) {
    const grid = record.family === 'custom' ? gridAmong(record.entities) : undefined;
    return grid ? { ...record, grid } : record;
  }
  const { rows, columns, cells }: Grid = checkShape({ value: record, placeOf }, gridSchema).grid;
  const isFull = cells.length === rows.length && cells.every(({ length }) => length === columns.length);
  if (isFull && String(cells.flat().sort()) === String(Object.keys(record.entities).sort())) return record;
  throw errorAt(placeOf(['grid']), 'grid: its cells must hold every entity id once, by row and then by column.');
}

/** Logic that is plain already stays as it was typed. */
function withPlainLogic(record: PuzzleRecord, placeOf: PlaceOf): PuzzleRecord {
  const ids = Object.keys(record.entities);
  if (record.phrases) checkShape({ value: record, placeOf }, declarationsSchema);
  if (record.options && !record.meta?.restated) {
    throw errorAt(
      placeOf(['options']),
      '"options" is not read here. List them all in "values", and limit each entity by a rule.',
    );
  }
  let names: Names | undefined;
  const rules = record.rules.map((rule, index) => {
    if (isPlain(rule.logic, ids)) return rule;
    names ??= { ...record, ...checkShape({ value: record, placeOf }, declarationsSchema) };
    try {
      return { ...rule, logic: printLogic(expandLogic(rule.logic, names), (entity) => at(ids, entity)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw errorAt(placeOf(['rules', index, 'logic']), `in the logic of rule ${index + 1}, ${error.message}`);
    }
  });
  return { ...record, rules };
}

function isPlain(logic: string, ids: string[]): boolean {
  try {
    parseLogic(logic, ids);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
