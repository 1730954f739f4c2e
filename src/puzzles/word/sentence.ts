import type { Args, Form } from '../../../generators/form.js';
import { capitalised } from '../../core/text.js';
import { familyWords } from './data.js';
import type { Domain } from './pack.js';
import { fill } from './template.js';
import type { Vocabulary } from './vocabulary.js';

/** The ways to write a form in a domain: the pack's own, or else its family's. `members` is the size of its class. */
export function templatesFor({ templates, family }: Domain, { name }: Form, members?: number): string[] {
  const usual = familyWords(family).templates;
  const found = templates?.[name] ?? (members === 2 ? usual[`${name}OfTwo`] : undefined) ?? usual[name];
  if (!found) throw new Error(`domains/families/${family}.yaml has no template for the form ${name}`);
  return found;
}

export function sentenceOf(template: string, args: Args, vocabulary: Vocabulary): string {
  const text = fill(template, vocabulary.wordsFor(args));
  // A name such as "nginx" keeps its spelling at the start of a sentence.
  const { entities, values } = vocabulary.names;
  const opens = (name: string) => text.startsWith(`${name} `);
  return entities.some(opens) || values.some(opens) ? text : capitalised(text);
}
