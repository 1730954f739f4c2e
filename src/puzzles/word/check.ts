import { FAMILIES } from '../../../generators/families.js';
import type { Form } from '../../../generators/form.js';
import { CAPACITY } from '../../../generators/forms/capacity.js';
import { LIMITS } from '../../core/limits.js';
import { range } from '../../core/lists.js';
import { didYouMean, listOf, quoted } from '../../core/text.js';
import { finderOf, wordsOf } from './english.js';
import { numberedAs, plainNames } from './names.js';
import type { Domain } from './pack.js';
import { placeholdersOf } from './template.js';
import { domainWords, PLACEHOLDERS } from './vocabulary.js';

interface Mistake {
  path: (string | number)[];
  message: string;
}

const FEWEST_ENTITIES = 4;
const PLAIN_BRACES = 'a template holds only text and plain placeholders, each in double braces.';

/** What is wrong with a pack whose fields each have the right shape. */
export function mistakesIn(domain: Domain): Mistake[] {
  return [...shortLists(domain), ...confusableNames(domain), ...badAliases(domain), ...badTemplates(domain)];
}

/** Every form that a puzzle of the family can hold. */
export function formsOf(family: Domain['family']): Form[] {
  const { pool, nearMisses } = FAMILIES[family];
  return [...new Set([...pool, ...nearMisses.flat()].map(([form]) => form))];
}

function* shortLists(domain: Domain): Iterable<Mistake> {
  if (plainNames(domain).length * (domain.qualifiers?.length || 1) < FEWEST_ENTITIES) {
    const message = `list at least ${FEWEST_ENTITIES} names, or set "people: true" to use first names.`;
    yield { path: ['entities'], message };
  }
  const needed = FAMILIES[domain.family].valuesFor(FEWEST_ENTITIES);
  const numbers = domain.family !== 'policy' && numberedAs(domain) !== undefined;
  if (!numbers && (domain.values?.length ?? 0) < needed) {
    yield { path: ['values'], message: `the ${domain.family} family needs at least ${needed} values.` };
  }
}

/** A reply that gives one name must not seem to give another. */
function* confusableNames(domain: Domain): Iterable<Mistake> {
  const lists = { entities: plainNames(domain), values: domain.values ?? [], qualifiers: domain.qualifiers ?? [] };
  const word = numberedAs(domain);
  const numbered = word === undefined ? [] : range(1, LIMITS.values).map((number) => `${word} ${number}`);
  const otherIn = finderOf(Object.values(lists).flat());
  const numberedIn = finderOf(numbered);
  const seen = new Set<string>();
  for (const [field, names] of Object.entries(lists)) {
    for (const [index, name] of names.entries()) {
      const path = [field, index];
      const words = wordsOf(name).join(' ');
      const inner = otherIn(name, name);
      if (seen.has(words)) yield { path, message: `${quoted(name)} is listed twice. Remove or rename one.` };
      else if (inner !== undefined && wordsOf(inner).join(' ') !== words) {
        yield { path, message: `${quoted(name)} contains ${quoted(inner)}, so a reply could mean either. Rename one.` };
      } else if (field !== 'values' && numberedIn(name) !== undefined) {
        yield { path, message: `${quoted(name)} could be taken for a numbered value. Rename it.` };
      }
      seen.add(words);
    }
  }
}

function* badAliases(domain: Domain): Iterable<Mistake> {
  const known = [...plainNames(domain), ...(domain.values ?? [])];
  const owners = new Map(known.map((name) => [name.toLowerCase(), name]));
  for (const [name, aliases] of Object.entries(domain.aliases ?? {})) {
    const path = ['aliases', name];
    if (!known.includes(name)) {
      yield { path, message: `${quoted(name)} is neither an entity nor a value.${didYouMean(name, known)}` };
    }
    for (const alias of aliases) {
      const owner = owners.get(alias.toLowerCase()) ?? name;
      if (owner !== name) yield { path, message: `${quoted(alias)} already stands for ${quoted(owner)}.` };
      owners.set(alias.toLowerCase(), owner);
    }
  }
}

function* badTemplates(domain: Domain): Iterable<Mistake> {
  if (domain.classPhrase !== undefined && placeholdersOf(domain.classPhrase)?.join() !== 'name') {
    yield { path: ['classPhrase'], message: 'it needs {{name}} once and no other braces, as in "tagged {{name}}".' };
  }
  const forms = formsOf(domain.family);
  for (const [name, templates] of Object.entries(domain.templates ?? {})) {
    const form = forms.find((each) => each.name === name);
    if (!form) {
      const fix =
        didYouMean(
          name,
          forms.map((each) => each.name),
        ) || ' docs/templates.md lists the forms.';
      yield { path: ['templates', name], message: `the ${domain.family} family has no form ${quoted(name)}.${fix}` };
      continue;
    }
    for (const [index, template] of templates.entries()) {
      const message = faultOf(template, form, domain);
      if (message) yield { path: ['templates', name, index], message };
    }
  }
}

function faultOf(template: string, form: Form, domain: Domain): string | undefined {
  const used = placeholdersOf(template);
  if (!used) return PLAIN_BRACES;
  const needed = [...form.slots].map((slot) => placeholdersFor(slot, form));
  const known = [...needed.flat(), ...Object.keys(domainWords(domain))];
  const unknown = used.find((name) => !known.includes(name));
  if (unknown !== undefined) return `${form.name} has no placeholder {{${unknown}}}. It has ${listOf(known)}.`;
  const missing = needed.find((names) => !names.some((name) => used.includes(name)));
  if (!missing) return undefined;
  return `it needs ${listOf(
    missing.map((name) => `{{${name}}}`),
    'or',
  )}, or it would say less than the rule means.`;
}

/** A limit on sizes must be scaled as they are, and a count must not be. */
function placeholdersFor(slot: string, form: Form): string[] {
  const names = [...PLACEHOLDERS].filter(([, [of]]) => of === slot).map(([name]) => name);
  const scaled = form === CAPACITY.capacity || form === CAPACITY.groupCapacity;
  return slot === 'n' ? names.filter((name) => (name === 'limit') === scaled) : names;
}
