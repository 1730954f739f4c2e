import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { errorAt, InputError } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { didYouMean, listOf, quoted } from '../common/text.js';
import { readText } from '../files/text.js';
import { PLAIN, type Prompt } from './arm.js';

const PROMPTS: Prompt[] = [
  PLAIN,
  {
    name: 'stop-on-conflict',
    text: [
      'Before you work on a request, check whether all of its rules can hold together.',
      'Begin your reply by listing any rules that clash, by their numbers, with the reason.',
      'If any do, stop there: give no solution, and leave it to the asker to decide which rule gives way.',
      'If none do, say so, and then give the complete solution.',
    ].join(' '),
  },
];

export function isBuiltInPrompt(name: string): boolean {
  return PROMPTS.some((prompt) => prompt.name === name);
}

/** A built-in system prompt by its name, or the text of a file. */
export function loadPrompt(nameOrFile: string): Prompt {
  const builtIn = PROMPTS.find(({ name }) => name === nameOrFile);
  if (builtIn) return builtIn;
  if (!existsSync(nameOrFile)) {
    const names = PROMPTS.map(({ name }) => name);
    const cure = `Give ${listOf([...names, 'the path of a text file'], 'or')}.${didYouMean(parse(nameOrFile).base, names)}`;
    throw new InputError(`there is no prompt or file ${quoted(nameOrFile)}. ${cure}`);
  }
  const text = readText(nameOrFile, LIMITS.promptBytes).trim();
  if (text === '') throw errorAt({ file: nameOrFile }, 'the file is empty. To send no system message, use "plain".');
  // A file must not pass for the built-in prompt of the same name.
  const { name, base } = parse(nameOrFile);
  return { name: isBuiltInPrompt(name) ? `./${base}` : name, text };
}
