import { z } from 'zod';
import { jsonOrNothing } from '../io/json.js';
import { isObject } from '../io/shape.js';
import type { Reply } from './model.js';
import { toolCallOf } from './model.js';
/** A tool call as any service writes it. */
export const anyToolCall = z
  .preprocess(
    (call) => (isObject(call) ? { ...call, ...(isObject(call.function) && call.function) } : call),
    z.object({
      id: z.string().nullish(),
      name: z.string(),
      arguments: z.unknown().optional(),
      input: z.unknown().optional(),
      args: z.unknown().optional(),
    }),
  )
  .transform(({ input, args, ...call }) => toolCallOf({ ...call, arguments: call.arguments ?? input ?? args }));

const PART_TYPES =
  /^(?:(?:output_)?text|message|refusal|(?:redacted_)?thinking|reasoning|tool[_-](?:use|call)|function(?:_call)?|image(?:_url)?)$/;

/** A list of content parts, or a message that holds one, as services and workflow tools write them. */
export function replyInParts(response: unknown): Reply | undefined {
  const parts = partsIn(typeof response === 'string' && /^\s*[[{]/.test(response) ? jsonOrNothing(response) : response);
  if (!parts) return undefined;
  const isThought = ({ type, thought }: Record<string, unknown>) =>
    thought === true || /thinking|reasoning/.test(String(type));
  const joined = (chosen: typeof parts) =>
    chosen
      .flatMap(
        ({ text, thinking, reasoning, refusal }) =>
          (isObject(text) ? text.value : (text ?? thinking ?? reasoning ?? refusal)) ?? [],
      )
      .join('\n');
  const calls = parts.flatMap((part) =>
    part.functionCall || /tool|function/.test(String(part.type))
      ? (anyToolCall.safeParse({ name: part.toolName, ...(isObject(part.functionCall) ? part.functionCall : part) })
          .data ?? [])
      : [],
  );
  return {
    text: joined(parts.filter((part) => !isThought(part))),
    reasoning: joined(parts.filter(isThought)) || undefined,
    toolCalls: calls.length > 0 ? calls : undefined,
  };
}

function partsIn(value: unknown): Record<string, unknown>[] | undefined {
  if (isObject(value)) {
    const isMessage = ['assistant', 'model'].includes(String(value.role)) || value.type === 'message';
    if (!isMessage) return value.type === 'text' && 'text' in value ? [value] : undefined;
    const content = value.content ?? value.parts ?? '';
    const calls = Array.isArray(value.tool_calls)
      ? value.tool_calls.map((call) => ({ ...call, type: 'function' }))
      : [];
    return [...(typeof content === 'string' ? [{ text: content }] : (partsIn(content) ?? [])), ...calls];
  }
  const isPart = (part: unknown) =>
    isObject(part) &&
    ('type' in part
      ? PART_TYPES.test(String(part.type))
      : 'role' in part || Object.keys(part).every((key) => /^(?:text|thought\w*|functionCall)$/.test(key)));
  if (!Array.isArray(value) || !value.some(isPart) || !value.every((part) => typeof part === 'string' || isPart(part)))
    return undefined;
  return value.flatMap((part) =>
    typeof part === 'string'
      ? { text: part }
      : 'role' in part || part.type === 'message'
        ? (partsIn(part) ?? [])
        : part,
  );
}
