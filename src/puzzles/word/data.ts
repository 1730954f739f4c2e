import { z } from 'zod';
import type { FamilyName } from '../../../generators/families.js';
import { cached } from '../../core/cache.js';
import { packaged } from '../../core/package.js';
import { readDocument } from '../../io/document.js';
import { checkShape } from '../../io/shape.js';
import { readText } from '../../io/text.js';

/** Reads a file under domains/ once, when it is first needed. */
function dataFile<T>(name: string, schema: z.ZodType<T>): () => T {
  const load = cached(() => checkShape(readDocument(packaged('domains', `${name}.yaml`)), schema));
  return () => load(name);
}

const texts = z.array(z.string()).min(1);
const table = z.record(z.string(), texts);

export const nameLists = dataFile('names', z.strictObject({ people: texts, classes: texts, senders: texts }));

export const sharedWords = dataFile(
  'families/shared',
  z.strictObject({
    templates: table,
    formats: texts,
    notes: texts,
    aliases: table,
    classes: z.strictObject({ one: texts, several: texts }),
    conditions: z.string(),
    introductions: z.strictObject({ list: texts, document: texts, thread: texts }),
    sections: texts,
    greetings: texts,
  }),
);

export const paddingGrammar = dataFile(
  'padding',
  z.strictObject({ topics: z.array(table), symbols: table, closers: texts }),
);

const familySchema = z.strictObject({
  defaults: z.strictObject({ unit: z.string(), verb: z.string(), preposition: z.string(), result: z.string() }),
  setup: texts,
  sizes: z.string().optional(),
  templates: table,
});

export const familyWords = cached((family: FamilyName) => {
  const words = dataFile(`families/${family}`, familySchema)();
  return { ...words, templates: { ...sharedWords().templates, ...words.templates } };
});

export const layoutOf = cached((style) => readText(packaged('domains', 'styles', `${style}.hbs`)));
