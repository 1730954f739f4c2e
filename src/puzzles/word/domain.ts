import { existsSync, readdirSync } from 'node:fs';
import { cached } from '../../core/cache.js';
import { InputError } from '../../core/errors.js';
import { packaged } from '../../core/package.js';
import { didYouMean, listOf, quoted } from '../../core/text.js';
import { readDocument } from '../../io/document.js';
import { checkShape } from '../../io/shape.js';
import { mistakesIn } from './check.js';
import { type Domain, packSchema } from './pack.js';

export { mostEntities } from './names.js';
export type { Domain };

export const domainSchema = packSchema.superRefine(
  (domain, context) => {
    for (const mistake of mistakesIn(domain)) context.addIssue({ code: 'custom', ...mistake });
  },
  { when: ({ issues }) => issues.length === 0 },
);

const readDomain = (file: string): Domain => checkShape(readDocument(file, 'names'), domainSchema);

const builtIn = cached((name) => readDomain(packaged('domains', 'packs', `${name}.yaml`)));

function builtInNames(): string[] {
  const files = readdirSync(packaged('domains', 'packs')).filter((file) => file.endsWith('.yaml'));
  return files.map((file) => file.slice(0, -'.yaml'.length)).sort();
}

export function builtInDomains(): Domain[] {
  return builtInNames().map(builtIn);
}

/** A built-in domain by its name, or a user's pack by its path. */
export function loadDomain(nameOrPath: string): Domain {
  const names = builtInNames();
  if (names.includes(nameOrPath)) return builtIn(nameOrPath);
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) return readDomain(nameOrPath);
  throw new InputError(
    `there is no domain ${quoted(nameOrPath)}.${didYouMean(nameOrPath, names)} Give the path of a YAML or JSON pack, or one of ${listOf(names, 'or')}.`,
  );
}
