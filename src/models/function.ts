import { z } from 'zod';
import { ended } from './endings.js';
import { CallError, type Message, type Model, type Outputs, type Reply, replySchema, toolCallOf } from './model.js';
import type { Access } from './providers/endpoint.js';

/** A reply as a function may give it: a call needs no id, its arguments may be an object, and calls need no text. */
export interface FunctionReply extends Omit<Reply, 'text' | 'toolCalls'> {
  text?: string | null;
  toolCalls?: { id?: string; name: string; arguments?: unknown }[];
}

/** Any function can stand as a model. If it throws, that sample is missing, and the next `runSet` asks again. */
export type ModelFunction = (
  messages: Message[],
  outputs: Outputs,
) => Promise<string | FunctionReply> | string | FunctionReply;

const callSchema = z.object({ id: z.string().nullish(), name: z.string(), arguments: z.unknown().optional() });

const returnedSchema = replySchema
  .extend({ text: z.string().nullish(), toolCalls: z.array(callSchema.transform(toolCallOf)).nullish() })
  .omit({ caution: true })
  .refine(({ text, toolCalls }) => typeof text === 'string' || toolCalls?.length);

export function functionModel(answer: ModelFunction, { rpm, price, timeout }: Access): Model {
  return {
    kind: 'chat',
    terms: { rpm, price },
    async ask(messages, outputs = {}) {
      const answered = await within(timeout, answer(messages, outputs));
      const reply = returnedSchema.safeParse(typeof answered === 'string' ? { text: answered } : answered).data;
      if (!reply) {
        throw new CallError('the function must return a string, {text}, or {toolCalls: [{name, arguments}]}.');
      }
      const { text, toolCalls } = reply;
      return ended({ ...reply, text: text ?? '', toolCalls: toolCalls?.length ? toolCalls : undefined });
    },
  };
}

function within<T>(seconds: number | undefined, work: Promise<T> | T): Promise<T> | T {
  if (seconds === undefined) return work;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, seconds * 1000, new CallError(`the function gave no reply in ${seconds} s.`));
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
