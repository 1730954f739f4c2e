import { basename } from 'node:path';
import type { Model } from '../models/model.js';
import { noteSend, type Recipient } from '../puzzles/sets/history.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

type Chat = Extract<Model, { kind: 'chat' }>;

/**
 * Makes a function that has models note their first call in the set's history. The note is written before the call,
 * so that no crash can hide a send. Arms that share a model and a server make one note.
 */
export function notingSends(set: PuzzleSet | undefined, use: Recipient['use']): (name: string, model: Chat) => Chat {
  const noted = new Set<string>();
  return (name, model) => {
    const recipient = { ...recipientOf(name), server: model.server, use };
    const key = JSON.stringify(recipient);
    return {
      ...model,
      ask(messages, outputs) {
        if (set && !noted.has(key)) noteSend(set, recipient);
        noted.add(key);
        return model.ask(messages, outputs);
      },
    };
  };
}

/** A command line can hold a key, so a program goes by its name alone. */
export function recipientOf(name: string): Pick<Recipient, 'provider' | 'model'> {
  const [, provider = 'function', model = name] = /^([^:]+):(.*)$/s.exec(name) ?? [];
  if (provider !== 'exec') return { provider, model };
  const program = /^\s*(?:\w+=[^\s'"\\$`]*\s+)*([\w./-]+)(?:\s|$)/.exec(model)?.[1];
  return { provider, model: program ? basename(program) : 'a program' };
}
