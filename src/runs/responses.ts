import { z } from 'zod';
import { errorAt, type Place } from '../core/errors.js';
import { LIMITS, REPLY_TOO_LONG } from '../core/limits.js';
import { quoted } from '../core/text.js';
import { optional, textCell, wholeCell } from '../io/cells.js';
import { type Columns, parseRows } from '../io/rows.js';
import { checkShape } from '../io/shape.js';
import { readText } from '../io/text.js';
import { type Arm, armOf } from '../models/arm.js';
import type { Reply } from '../models/model.js';
import { blindId } from '../puzzles/sets/blind.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { caseOf } from './case.js';
import { type Call, type Run, slotKey } from './run.js';

const COLUMNS: Columns = {
  item: { required: true, synonyms: ['id', 'item id'] },
  response: { required: true, synonyms: ['reply', 'output', 'completion'] },
  model: { synonyms: ['model name', 'model id'] },
  run: {},
};

const ERROR_CHARACTERS = 300;
const SPREADSHEET_ERROR = /^#(NAME\?|VALUE!|REF!|ERROR!|N\/A|DIV\/0!)$/;

const rowSchema = z.object({
  item: textCell,
  response: z.unknown().optional(),
  model: optional(textCell),
  run: optional(wholeCell),
});

/** What came of a call that was made elsewhere. */
export type Answer = { kind: 'reply'; reply: Reply } | { kind: 'failure'; error: string };

/** One call, from a responses file or from another tool's log. */
export interface Row {
  item: string;
  arm: Arm;
  run?: number;
  answer: Answer;
  place: Place;
}

/** A row that was left out of the scores. */
export interface SkippedRow {
  item: string;
  line?: number;
}

export interface Responses {
  run: Run;
  /** Rows whose item is not in the set. */
  unknown: SkippedRow[];
  /** Rows with the item, model and run of an earlier one. */
  repeated: SkippedRow[];
  /** Items of the set that no row names. */
  unanswered: string[];
}

/** The calls in another tool's log, or `undefined` for a file of any other shape. */
export type LogParser = (text: string, file: string) => Row[] | undefined;

/** Replies that were made elsewhere, as a run. A row may call its item by its id or by its blind id. */
export function readResponses(file: string, set: PuzzleSet, parseLog?: LogParser): Responses {
  const text = readText(file);
  const given = parseLog?.(text, file) ?? parseTable(text, file);
  const ids = new Set(set.items.map(({ id }) => id));
  const unblinded = new Map(set.items.map(({ id }) => [blindId(set, id), id]));
  const rows = given.map((row) => (ids.has(row.item) ? row : { ...row, item: unblinded.get(row.item) ?? row.item }));
  const known = rows.filter(({ item }) => ids.has(item));
  const [first] = rows;
  if (!first) throw errorAt({ file }, 'the file has no rows.');
  if (known.length === 0) {
    const cure = 'Check that these replies were made for this set.';
    throw errorAt(first.place, `the set has no item ${quoted(first.item)}, nor that of any other row. ${cure}`);
  }
  const { calls, repeated } = callsOf(known);
  const named = new Set(known.map(({ item }) => item));
  const arms = [...new Map(known.map(({ arm }) => [arm.name, arm])).values()];
  const cases = set.items.map((item) => ({ ...caseOf(item), runs: new Map() }));
  return {
    run: { set, arms, cases, calls: () => calls },
    unknown: rows.filter(({ item }) => !ids.has(item)).map(skipped),
    repeated: repeated.map(skipped),
    unanswered: [...ids].filter((id) => !named.has(id)),
  };
}

function parseTable(text: string, file: string): Row[] {
  const rows = parseRows(text, file, COLUMNS).map((found) => ({
    ...checkShape(found, rowSchema),
    place: found.placeOf(),
  }));
  if (rows[0] && rows.every(({ response }) => response === undefined)) {
    throw errorAt(rows[0].place, 'no row has a response. Give each row the fields "item" and "response".');
  }
  return rows.map(({ item, response, model, run, place }) => ({
    item,
    arm: armOf(model ?? 'unnamed'),
    run: run ?? undefined,
    answer: answerIn(response),
    place,
  }));
}

function answerIn(response: unknown): Answer {
  if (response == null) return failed('the row has no response.');
  // A spreadsheet takes a reply that opens with "- Monday" for a formula, and saves the error in its place.
  if (typeof response === 'string' && SPREADSHEET_ERROR.test(response)) {
    return failed(`a spreadsheet has put ${response} in place of the reply.`);
  }
  return replied(response);
}

/** A row with no run number takes the lowest one that is free. */
function callsOf(rows: Row[]): { calls: Call[]; repeated: Row[] } {
  const slotOf = ({ item, arm }: Row, repeat: number) => ({ arm: arm.name, case: item, repeat });
  const taken = new Set(rows.flatMap((row) => (row.run === undefined ? [] : slotKey(slotOf(row, row.run)))));
  const latest = new Map<string, number>();
  function freeRepeat(row: Row): number {
    const series = slotKey(slotOf(row, 0));
    let repeat = (latest.get(series) ?? 0) + 1;
    while (taken.has(slotKey(slotOf(row, repeat)))) repeat++;
    latest.set(series, repeat);
    return repeat;
  }

  const calls = new Map<string, Call>();
  const repeated: Row[] = [];
  for (const row of rows) {
    const slot = slotOf(row, row.run ?? freeRepeat(row));
    // A later row may make up for a failed call, as it does in a run.
    if (calls.get(slotKey(slot))?.kind === 'reply') repeated.push(row);
    else calls.set(slotKey(slot), { ...slot, turn: 1, ...row.answer });
  }
  return { calls: [...calls.values()], repeated };
}

/** Other tools put stack traces and whole pages in their errors. */
export function failed(error: string): Answer {
  return {
    kind: 'failure',
    error: error
      .replace(/\n +at .*/s, '')
      .replace(/\s+/g, ' ')
      .slice(0, ERROR_CHARACTERS),
  };
}

export function replied(response: unknown, more: Omit<Reply, 'text'> = {}): Answer {
  // A structured answer is read as the JSON that the model wrote.
  const text = typeof response === 'string' ? response : JSON.stringify(response);
  if (Buffer.byteLength(text) > LIMITS.replyBytes) return failed(REPLY_TOO_LONG);
  return { kind: 'reply', reply: { text, ...more } };
}

function skipped({ item, place }: Row): SkippedRow {
  return { item, line: place.line };
}
