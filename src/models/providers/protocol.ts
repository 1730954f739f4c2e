import { z } from 'zod';
import { isObject } from '../../io/shape.js';
import type { Settings } from '../arm.js';
import { CallError, type Message, type Outputs, type Reply } from '../model.js';

type Fields = Record<string, unknown>;

/** How one kind of service is spoken to. These are pure functions, so they serve batch files as well as live calls. */
export interface Protocol {
  /** Added to a base URL that does not end in a version. */
  version?: string;
  /** Added after that. */
  path(model: string): string;
  headers(key: string | undefined): Record<string, string>;
  request(model: string, messages: Message[], settings: Settings, outputs: Outputs): Fields;
  /** The fields of a request that hold the messages, which a run has already. */
  messageFields: string[];
  /** Throws a CallError for a body that holds no reply. */
  reply(body: unknown, messages: Message[]): Reply;
}

// Servers differ in the extras, and an odd one must not cost a reply.
export const extra = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
export const word = extra(z.string());
export const count = extra(z.number());

/** The whole body of a request, and the part of it that is recorded. */
export function requestOf(
  protocol: Protocol,
  model: string,
  messages: Message[],
  settings: Settings,
  outputs: Outputs = {},
) {
  const body = merged(protocol.request(model, messages, settings, outputs), settings.body ?? {});
  const sent = Object.fromEntries(Object.entries(body).filter(([field]) => !protocol.messageFields.includes(field)));
  return { body, sent };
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
  const system = messages.find(({ role }) => role === 'system')?.content;
  return { system, turns: messages.filter(({ role }) => role !== 'system') };
}

export function noReply(): CallError {
  return new CallError('the response holds no reply.', { retry: true });
}

/** What a finish reason means. One that a protocol does not list is an ordinary end. */
export type Endings = Record<string, 'length' | 'refusal' | 'blocked' | 'broken'>;

export function ended(reply: Reply, endings: Endings): Reply {
  const { finishReason = '' } = reply;
  const ending = Object.hasOwn(endings, finishReason) ? endings[finishReason] : undefined;
  if (ending === 'broken') throw new CallError(`the reply broke off (${finishReason}).`, { retry: true });
  if (ending === 'blocked') throw blocked(reply);
  return { ...reply, finish: ending ?? reply.finish ?? 'stop' };
}

export function blocked(reply: Reply): CallError {
  return new CallError(`the service's filter blocked it (${reply.finishReason}).`, { blocked: reply });
}
