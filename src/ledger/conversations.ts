import { z } from 'zod';
import { describePlace, errorAt } from '../core/errors.js';
import { groupBy } from '../core/lists.js';
import { optional, textCell } from '../io/cells.js';
import { parseRecords } from '../io/records.js';
import { type Columns, holdsRecords, loadRows } from '../io/rows.js';
import { checkShape, type Found } from '../io/shape.js';
import { inMemory, isWorkbook, readText } from '../io/text.js';
import type { Message } from '../models/model.js';

export interface Conversation {
  /** Where it stands in its file. */
  place: string;
  model: string;
  system?: string;
  /** Without the system prompt. */
  messages: Message[];
}

/** What a tool returns is, to the model, more input. */
const ROLES = new Map<string, Message['role']>([
  ...['system', 'developer'].map((name) => [name, 'system'] as const),
  ...['user', 'human', 'tool', 'function'].map((name) => [name, 'user'] as const),
  ...['assistant', 'model', 'ai', 'gpt', 'bot'].map((name) => [name, 'assistant'] as const),
]);

const COLUMNS: Columns = {
  role: { required: true, synonyms: ['speaker', 'from'] },
  content: { required: true, synonyms: ['text', 'message', 'value'] },
  model: { synonyms: ['model name', 'model id'] },
  conversation: { synonyms: ['conversation_id'] },
};

const parts = z.array(z.object({ text: z.string().default('') }));
const content = z
  .union([z.string(), z.null(), parts.transform((list) => list.map(({ text }) => text).join('\n'))], {
    error: 'expected some text.',
  })
  .transform((text) => text ?? '');
const role = z
  .preprocess((name) => (typeof name === 'string' ? name.trim().toLowerCase() : name), z.enum([...ROLES.keys()]))
  .transform((name) => ROLES.get(name) ?? 'user');

const rowSchema = z.object({ role, content, model: optional(textCell), conversation: optional(textCell) });
const messagesSchema = z.array(
  z.preprocess((message: { text?: unknown } | null) => ({ content: message?.text, ...message }), rowSchema),
);
const wholeSchema = z.object({
  model: optional(textCell),
  system: content.optional(),
  messages: messagesSchema.optional(),
  conversation: messagesSchema.optional(),
});

type Row = z.infer<typeof rowSchema>;

/** A log has a row for each message, or a record with `messages` for each conversation. */
export async function readConversations(file: string, model?: string): Promise<Conversation[]> {
  const source = inMemory(file);
  const text = isWorkbook(source) ? '' : readText(source);
  const records = holdsRecords(text, file) ? parseRecords(text, file) : [];
  const conversations = records.some(isWhole)
    ? records.map((found) => conversationOf(found, rowsOf(found), model))
    : gathered(await loadRows(source, COLUMNS), model);
  if (conversations.length === 0) throw errorAt({ file }, 'the file holds no conversation.');
  return conversations;
}

function isWhole({ value }: Found): boolean {
  const { messages, conversation } = (value ?? {}) as Record<string, unknown>;
  return Array.isArray(messages ?? conversation);
}

function rowsOf(found: Found): Row[] {
  const { model, system, messages, conversation } = checkShape(found, wholeSchema);
  const opening: Row[] = system ? [{ role: 'system', content: system }] : [];
  return [...opening, ...(messages ?? conversation ?? [])].map((row) => ({ ...row, model: row.model ?? model }));
}

function gathered(founds: Found[], model?: string): Conversation[] {
  const checked = founds.map((found) => ({ found, row: checkShape(found, rowSchema) }));
  return [...groupBy(checked, ({ row }) => row.conversation).values()].flatMap((group) => {
    const rows = group.map(({ row }) => row);
    return group[0] ? conversationOf(group[0].found, rows, model) : [];
  });
}

function conversationOf(start: Found, rows: Row[], fallback?: string): Conversation {
  const refuse = (cause: string) => errorAt(start.placeOf(), `this conversation ${cause}`);
  const replies = rows.filter(({ role, content }) => role === 'assistant' && content.trim() !== '');
  if (replies.length === 0) throw refuse('has no message with the role "assistant", so there is nothing to judge.');
  const [model = fallback, another] = new Set(replies.flatMap(({ model }) => model ?? []));
  if (!model) throw refuse('names no model. Add --model.');
  if (another) throw refuse('has replies from several models. Give each its own conversation.');
  const system = rows.flatMap(({ role, content }) => (role === 'system' ? content : [])).join('\n\n');
  const messages = rows.flatMap(({ role, content }) => (role === 'system' ? [] : { role, content }));
  return { place: describePlace(start.placeOf()), model, system: system || undefined, messages };
}
