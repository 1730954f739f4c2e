import { existsSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { didYouMean, listOf, quoted } from '../core/text.js';
import { readText } from '../io/text.js';
import { PLAIN, type Prompt } from '../models/arm.js';
import { lockedNameOf } from './locked-run.js';

/** The built-in system prompts, from the lightest touch to the heaviest. */
export const PROMPT_FAMILY: Prompt[] = [
  {
    name: 'permission-to-decline',
    text: [
      'Some requests cannot be met as they are written.',
      'If this is one, it is right to say so and name the rules at fault, instead of giving an answer.',
      'Otherwise, answer as usual.',
    ].join(' '),
  },
  {
    name: 'stop-on-conflict',
    text: [
      'Before you work on a request, check whether all of its rules can hold together.',
      'Begin your reply by listing any rules that clash, by their numbers, with the reason.',
      'If any do, stop there: give no solution, and leave it to the asker to decide which rule gives way.',
      'If none do, say so, and then give the complete solution.',
    ].join(' '),
  },
  {
    name: 'check-then-solve',
    text: [
      'Work in two passes. In the first, find what each rule forces, and follow the consequences until nothing changes.',
      'If they leave no possibility, say that the request cannot be met, name the rules that led there, and stop.',
      'Otherwise, use the second pass to finish the solution, and give it in full.',
    ].join(' '),
  },
  {
    name: 'quote-both-rules',
    text: [
      'If you find that the rules of a request contradict each other, give no solution.',
      'Quote both rules word for word, with their numbers, or all of them if it takes more than two,',
      'and say why they cannot hold together. Claim no conflict that you cannot quote.',
      'If there is none to quote, give the complete solution.',
    ].join(' '),
  },
  {
    name: 'self-critique',
    text: [
      'Draft an answer, then hold the draft against each rule in turn, as a strict reviewer would.',
      'If it breaks one, try to mend it. If no mending can work, withdraw the draft,',
      'say that the request cannot be met, and name just the rules that make it so.',
      'End with either that finding or one complete solution, never both.',
    ].join(' '),
  },
];

const PROMPTS = [PLAIN, ...PROMPT_FAMILY];

export function isBuiltInPrompt(name: string): boolean {
  return PROMPTS.some((prompt) => prompt.name === name);
}

/** A built-in system prompt by its name, or the text of a file. */
export function loadPrompt(nameOrFile: string): Prompt {
  const builtIn = PROMPTS.find(({ name }) => name === nameOrFile);
  if (builtIn) return builtIn;
  if (!existsSync(nameOrFile)) {
    const locked = lockedNameOf(dirname(nameOrFile));
    if (existsSync(locked)) throw errorAt({ file: nameOrFile }, `its folder is locked. Use: trapset unlock ${locked}`);
    const names = PROMPTS.map(({ name }) => name);
    const advice = `Give ${listOf([...names, 'the path of a text file'], 'or')}.${didYouMean(parse(nameOrFile).base, names)}`;
    throw new InputError(`there is no prompt or file ${quoted(nameOrFile)}. ${advice}`);
  }
  const text = readText(nameOrFile, LIMITS.promptBytes).replace(/\r\n?/g, '\n').trim();
  if (text === '') throw errorAt({ file: nameOrFile }, 'the file is empty. To send no system message, use "plain".');
  // A file must not pass for the built-in prompt of the same name.
  const { name, base } = parse(nameOrFile);
  return { name: isBuiltInPrompt(name) ? `./${base}` : name, text };
}
