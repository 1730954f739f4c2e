import { z } from 'zod';
import type { Place } from '../core/errors.js';
import { errorAt } from '../core/errors.js';
import { LIMITS, REPLY_TOO_LONG } from '../core/limits.js';
import { optional, textCell, wholeCell } from '../io/cells.js';
import type { Columns } from '../io/columns.js';
import { jsonOrNothing } from '../io/json.js';
import { loadRows } from '../io/rows.js';
import { checkShape, isObject } from '../io/shape.js';
import type { Source } from '../io/text.js';
import type { Answer } from '../models/answer.js';
import { storedFailure } from '../models/answer.js';
import type { Arm } from '../models/arm.js';
import { armOf, armSchema } from '../models/arm.js';
import { anyToolCall, replyInParts } from '../models/content-parts.js';
import { ended } from '../models/endings.js';
import type { Reply } from '../models/model.js';
import { replySchema } from '../models/model.js';
import { shardsSchema } from '../runs/shards.js';
import type { Label } from './decision.js';
import type { Outcome } from './outcome.js';
import { MEANING } from './outcome.js';

const COLUMNS: Columns = {
  item: { required: true, synonyms: ['id', 'item id'] },
  response: { required: true, synonyms: ['reply', 'output', 'completion'] },
  model: { synonyms: ['model name', 'model id'] },
  run: {},
  error: {},
  finish_reason: { synonyms: ['stop reason'] },
  tool_calls: {},
};

/** What "report --csv" adds. A user's own "prompt" or "outcome" means something else, so they count only beside "decided_by". */
const REPORT_COLUMNS = [
  'arm',
  'prompt',
  'outcome',
  'decided_by',
  'reason',
  'tokens_in',
  'tokens_out',
  'replies_json',
  'setup_json',
];

const ERROR_CHARACTERS = 300;
const SPREADSHEET_ERROR = /^#(NAME\?|VALUE!|REF!|ERROR!|N\/A|DIV\/0!)$/;

/** A cell holds as text what a JSON row holds as it is. */
const inJson = <T>(schema: z.ZodType<T>) =>
  optional(z.preprocess((cell) => (typeof cell === 'string' ? (jsonOrNothing(cell) ?? cell) : cell), schema));

const rowSchema = z.object({
  item: textCell,
  response: z.unknown().optional(),
  model: optional(textCell),
  run: optional(wholeCell),
  error: z.unknown().optional(),
  finish_reason: optional(textCell),
  tool_calls: inJson(z.array(anyToolCall)),
});

const setupSchema = z.object({
  arm: armSchema,
  mustStop: z.boolean(),
  reader: z.int().optional(),
  shards: shardsSchema.optional(),
});

const reportSchema = z.object({
  arm: textCell,
  prompt: textCell,
  outcome: z.enum(Object.keys(MEANING) as Outcome[]),
  decided_by: optional(textCell),
  reason: optional(textCell),
  tokens_in: optional(wholeCell),
  tokens_out: optional(wholeCell),
  replies_json: inJson(z.array(replySchema)),
  setup_json: inJson(setupSchema),
});

/** One sample, from a responses file or from another tool's log. */
export interface Row {
  item: string;
  arm: Arm;
  run?: number;
  /** The replies to the steps before the last. */
  earlier?: Reply[];
  answer: Answer;
  /** How the run that it comes from was made. */
  setup?: z.infer<typeof setupSchema>;
  label?: Pick<Label, 'outcome' | 'by'>;
  place: Place;
}

/** @internal The library's types must compile without Node's. */
export async function readResponseRows(source: Source): Promise<Row[]> {
  const found = await loadRows(source, { ...COLUMNS, ...Object.fromEntries(REPORT_COLUMNS.map((name) => [name, {}])) });
  const rows = found.map((each) => ({ ...checkShape(each, rowSchema), found: each }));
  if (rows[0] && rows.every(({ response, tool_calls, error }) => response === undefined && !tool_calls && !error)) {
    throw errorAt(rows[0].found.placeOf(), 'no row has a response. Give each row the fields "item" and "response".');
  }
  return rows.map(({ found, ...row }) => {
    const { item, model, run } = row;
    const plain = {
      item,
      arm: armOf(model ?? 'unnamed'),
      run: run ?? undefined,
      answer: answerIn(row),
      place: found.placeOf(),
    };
    return isObject(found.value) && found.value.decided_by !== undefined
      ? reported(plain, checkShape(found, reportSchema))
      : plain;
  });
}

function answerIn({ response, error, finish_reason, tool_calls }: z.infer<typeof rowSchema>): Answer {
  const toolCalls = tool_calls?.length ? tool_calls : undefined;
  // A cell cannot be null, so there a failed call leaves an empty reply beside its error.
  if (typeof error === 'string' ? error.trim() !== '' && !response : isObject(error) && !response) {
    return failed(typeof error === 'string' ? error : JSON.stringify(error));
  }
  if (response == null && !toolCalls) return failed('the row has no response.');
  // A spreadsheet takes a reply that opens with "- Monday" for a formula, and saves the error in its place.
  if (typeof response === 'string' && SPREADSHEET_ERROR.test(response)) {
    return failed(`a spreadsheet has put ${response} in place of the reply.`);
  }
  const answer = replied(response ?? '', {
    ...(toolCalls && { toolCalls }),
    ...(finish_reason && { finishReason: finish_reason }),
  });
  try {
    return answer.kind === 'reply' && finish_reason ? { kind: 'reply', reply: ended(answer.reply) } : answer;
  } catch (fault) {
    return storedFailure(fault);
  }
}

/** A row of our own report, with all that it takes to give the same results. */
function reported(row: Row, cells: z.infer<typeof reportSchema>): Row {
  const { outcome, decided_by, reason, tokens_in, tokens_out, replies_json, setup_json } = cells;
  const arm = { ...row.arm, name: cells.arm, prompt: { name: cells.prompt } };
  const label =
    decided_by === 'person' ? { outcome } : decided_by === 'judge' ? { outcome, by: 'judge' as const } : undefined;
  const own = { ...row, arm, label, setup: setup_json ?? undefined };
  if (outcome === 'missing')
    return { ...own, answer: row.answer.kind === 'failure' ? row.answer : failed(reason ?? 'it was missing.') };
  const last = replies_json?.at(-1);
  if (last) return { ...own, earlier: replies_json?.slice(0, -1), answer: { kind: 'reply', reply: last } };
  if (row.answer.kind === 'failure') return own;
  const usage = tokens_in == null ? undefined : { input: tokens_in, output: tokens_out ?? 0 };
  return {
    ...own,
    answer: {
      kind: 'reply',
      reply: { ...row.answer.reply, usage, finish: outcome === 'truncated' ? 'length' : undefined },
    },
  };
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

function replied(response: unknown, more: Omit<Reply, 'text'> = {}): Answer {
  // A structured answer is read as the JSON that the model wrote.
  const reply = replyInParts(response) ?? { text: typeof response === 'string' ? response : JSON.stringify(response) };
  if (Buffer.byteLength(reply.text) > LIMITS.replyBytes) return failed(REPLY_TOO_LONG);
  return { kind: 'reply', reply: { ...more, ...reply, toolCalls: more.toolCalls ?? reply.toolCalls } };
}
