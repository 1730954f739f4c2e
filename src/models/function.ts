import { CallError, type Message, type Model, type Reply, replySchema } from './model.js';
import type { Access } from './providers/endpoint.js';

/** Any function can stand as a model. If it throws, that sample is missing, and the next `runSet` asks again. */
export type ModelFunction = (messages: Message[]) => Promise<string | Reply> | string | Reply;

export function functionModel(answer: ModelFunction, { rpm, price, timeout }: Access): Model {
  return {
    kind: 'chat',
    terms: { rpm, price },
    async ask(messages) {
      const answered = await within(timeout, answer(messages));
      const reply = replySchema.safeParse(typeof answered === 'string' ? { text: answered } : answered).data;
      if (!reply) throw new CallError('the function must return a string, or an object with the text of its reply.');
      return reply;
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
