import { CommanderError } from 'commander';
import { printable } from '../core/text.js';

export const EXIT = { done: 0, doesNotHold: 1, badInput: 2, incomplete: 3 } as const;

export type Exit = (typeof EXIT)[keyof typeof EXIT];

/** Lets an action return its exit code, which then reaches the entry point as those of the parser do. */
export function action<Given extends unknown[]>(work: (...given: Given) => Exit | Promise<Exit>) {
  return async (...given: Given): Promise<void> => {
    const code = await work(...given);
    if (code !== EXIT.done) throw new CommanderError(code, 'trapset.exit', '');
  };
}

/** Prints a command's result: its data under --json, otherwise its text. Either is made safe for a terminal. */
export function printResult(options: { json?: boolean }, data: unknown, text: () => string): void {
  process.stdout.write(`${printable(options.json ? JSON.stringify(data, null, 2) : text())}\n`);
}

/** Progress and warnings stay off standard output, which may be feeding another program. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}
