import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { listOf, quoted } from '../../core/text.js';
import { jsonOrNothing } from '../../io/json.js';
import { isObject } from '../../io/shape.js';
import type { Settings } from '../arm.js';
import type { Ending } from '../endings.js';
import { type Message, type Outputs, partsOf, type Reply, type Tool, type ToolCall } from '../model.js';

export type Fields = Record<string, unknown>;

/** What a response's body holds, whole or not. */
export interface Received extends Omit<Reply, 'text'> {
  /** Absent if it holds no reply, though it may still count tokens. */
  text?: string;
  /** Where the finish reason alone does not tell. */
  ending?: Ending;
}

/** How one kind of service is spoken to. Nothing here does I/O, so it serves batch files and logs as well as live calls. */
export interface Protocol {
  /** What users may have put after the base URL, which is taken off. */
  suffix: RegExp;
  /** Added to a base URL that does not end in a version. */
  version?: string;
  /** Added after that. */
  path(model: string, streamed: boolean): string;
  headers(key: string | undefined): Record<string, string>;
  /** Throws an InputError for settings or outputs that the model cannot be held to. */
  request(model: string, messages: Message[], settings: Settings, outputs: Outputs): Fields;
  /** The fields of a request that hold the messages, which a run has already. */
  messageFields: string[];
  /** Puts a user's further fields where the service looks for them. */
  placed?(fields: Fields): Fields;
  /** The further fields of a request that is streamed, or that is not. */
  streaming(streamed: boolean): Fields;
  /** Adds an event of a stream to the body that the call would have had without one. True once the reply is whole. */
  gather(body: Fields, event: Fields): boolean;
  reply(body: unknown): Received;
  /** The most tokens that the prompt and the reply could come to, if the request says. */
  contextOf?(sent: Fields): number | undefined;
}

// Servers differ in the extras, and an odd one must not cost a reply.
export const extra = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
export const word = extra(z.string());
export const count = extra(z.number());

export const bearer = (key: string | undefined): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};

/** A user's value for one of these would take the place of the tools or the schema under test. */
const OUTPUT_FIELDS = ['tools', 'response_format', 'format'];

/** The whole body of a request, and the part of it that is recorded: all but the messages, the tools and the schema. */
export function requestOf(
  protocol: Protocol,
  model: string,
  messages: Message[],
  settings: Settings,
  { tools, schema }: Outputs = {},
): { body: Fields; sent: Fields } {
  const { stream: _, ...given } = settings.body ?? {};
  const further = protocol.placed?.(given) ?? given;
  const own = protocol.request(model, messages, settings, { tools: tools?.length ? tools : undefined, schema });
  const clash = OUTPUT_FIELDS.find((field) => own[field] && field in further);
  if (clash) throw new InputError(`the body cannot set "${clash}" here, since trapset sends its own. Leave it out.`);
  const body = settings.body ? merged(own, further) : own;
  if (tools || schema) return { body, sent: requestOf(protocol, model, [], settings).sent };
  const recorded = Object.entries(body).filter(([field]) => !protocol.messageFields.includes(field));
  return { body, sent: Object.fromEntries(recorded) };
}

function merged(fields: Fields, changes: Fields): Fields {
  const result = new Map(Object.entries(fields));
  for (const [name, change] of Object.entries(changes)) {
    const old = result.get(name);
    if (change === null) result.delete(name);
    else result.set(name, isObject(old) && isObject(change) ? merged(old, change) : change);
  }
  return Object.fromEntries(result);
}

/** For the services that take the system message apart from the conversation. */
export function withSystemApart(messages: Message[]): { system?: string; turns: Message[] } {
  const system = messages.flatMap(({ role, content }) => (role === 'system' ? content : [])).join('\n\n');
  // These services may end a turn with nothing, and refuse to take an empty one back.
  const isEmpty = (turn: Message) =>
    turn.role === 'assistant' && turn.content.trim() === '' && partsOf(turn, 'tool-call').length === 0;
  const turns = messages
    .filter(({ role }) => role !== 'system')
    .map((turn) => (isEmpty(turn) ? { role: turn.role, content: '...' } : turn));
  return { system: system || undefined, turns };
}

/** The message as this protocol first gave it, if it did. */
export function nativeIn(message: Message, protocol: string): unknown[] | undefined {
  return partsOf(message, 'native').find((part) => part.protocol === protocol)?.content;
}

/** For the services that take a call's arguments as an object. */
export function argumentsOf(call: Pick<ToolCall, 'arguments'>): Fields {
  const value = jsonOrNothing(call.arguments);
  return isObject(value) ? value : {};
}

export function checkedTool(tool: Tool, names = /^[\w-]{1,64}$/): Tool {
  const { name, description, parameters } = tool;
  if (!names.test(name)) {
    throw new InputError(`the tool ${quoted(name)} needs a name of up to 64 letters, digits, "_" or "-".`);
  }
  if ((parameters.type ?? 'object') !== 'object') {
    throw new InputError(`the parameters of the tool ${quoted(name)} must be of type "object".`);
  }
  return { name, description, parameters: { type: 'object', ...parameters } };
}

/** Google's own table for its models that take a number of tokens in place of a level. */
const BUDGETS = new Map(Object.entries({ none: 0, minimal: 1024, low: 1024, medium: 8192, high: 24_576 }));

export function thinkingBudget(model: string, effort: string): number {
  const budget = BUDGETS.get(effort.toLowerCase());
  if (budget !== undefined) return budget;
  const levels = listOf([...BUDGETS.keys()], 'or');
  throw new InputError(`${model} has no reasoning effort ${quoted(effort)}. Give ${levels}, or a budget in --body.`);
}

/** The object under a name, made if it is not there yet. */
export function objectAt(holder: Fields, name: string): Fields {
  const value = isObject(holder[name]) ? holder[name] : {};
  holder[name] = value;
  return value;
}

/** The same for a list of objects. */
export function listAt(holder: Fields, name: string): Fields[] {
  const value = Array.isArray(holder[name]) ? holder[name] : [];
  holder[name] = value;
  return value;
}

/** Adds a streamed piece to its whole. The named fields come a few characters at a time, and the others at once. */
export function append(whole: Fields, piece: unknown, joined: string[] = []): void {
  for (const [name, value] of Object.entries(isObject(piece) ? piece : {})) {
    const old = whole[name];
    if (joined.includes(name) && typeof old === 'string' && typeof value === 'string') whole[name] = old + value;
    else if (value !== null && (value !== '' || old === undefined)) whole[name] = value;
  }
}
