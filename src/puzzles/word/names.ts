import { FAMILIES } from '../../../generators/families.js';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { capitalised, quoted } from '../../core/text.js';
import { familyWords, nameLists } from './data.js';
import { finderOf, formsOfNoun } from './english.js';
import type { Domain } from './pack.js';

/** What one puzzle calls its entities, values and classes, each in index order. */
export interface Names {
  entities: string[];
  values: string[];
  classes: string[];
}

/** Words that logic, or a language that someone may check it in, would not take for an entity. */
const RESERVED = new Set(
  `abs implies true false null this constructor and or not in is if else for while as from with class def del try
  import return pass break continue global lambda raise yield assert async await except finally elif nonlocal`.split(
    /\s+/,
  ),
);

export const plainNames = ({ entities, people }: Domain): string[] => entities ?? (people ? nameLists().people : []);

export function qualifiedNames(domain: Domain): string[] {
  return (domain.qualifiers ?? []).flatMap((qualifier) => plainNames(domain).map((name) => `${qualifier} ${name}`));
}

/** The word before a value's number, as in "Day 12", unless the domain has named values alone. */
export function numberedAs({ numbered, values, unit, family }: Domain): string | undefined {
  if (numbered !== undefined || values) return numbered;
  return capitalised(formsOfNoun(unit ?? familyWords(family).defaults.unit)[0]);
}

/** The largest puzzle for which a domain has names. */
export function mostEntities(domain: Domain): number {
  const values = numberedAs(domain) === undefined ? (domain.values?.length ?? 0) : LIMITS.values;
  let most = Math.min(LIMITS.entities, plainNames(domain).length * (domain.qualifiers?.length || 1));
  while (most > 0 && FAMILIES[domain.family].valuesFor(most) > values) most--;
  return most;
}

export function drawNames(domain: Domain, counts: Record<keyof Names, number>, random: Random): Names {
  const plain = plainNames(domain);
  const entities = random.sample(counts.entities <= plain.length ? plain : qualifiedNames(domain), counts.entities);
  const values = valueNames(domain, counts.values);
  if (entities.length < counts.entities || values.length < counts.values) {
    throw new InputError(
      `the domain ${quoted(domain.name)} has names for at most ${mostEntities(domain)} entities, and ${counts.entities} are needed. Add entities, qualifiers or values to it.`,
    );
  }
  const taken = [...entities, ...values];
  const own = random.sample((domain.classNames ?? []).filter(apartFrom(taken)), counts.classes);
  const more = drawApart(nameLists().classes, counts.classes - own.length, [...taken, ...own], random);
  // Shuffled, since a class's index follows its place in the solution.
  return { entities, values, classes: random.shuffle([...own, ...more]) };
}

function valueNames(domain: Domain, count: number): string[] {
  const { values = [] } = domain;
  const word = numberedAs(domain);
  if (count <= values.length || word === undefined) return values.slice(0, count);
  return range(1, count).map((number) => `${word} ${number}`);
}

function apartFrom(others: string[]): (name: string) => boolean {
  const taken = others.join('\n').toLowerCase();
  const otherIn = finderOf(others);
  return (name) => !taken.includes(name.toLowerCase()) && otherIn(name) === undefined;
}

/** Draws names that cannot be taken for any of the others. Should they run out, they come round again, numbered. */
export function drawApart(pool: readonly string[], count: number, others: string[], random: Random): string[] {
  const shuffled = random.shuffle(pool);
  const drawn = shuffled.filter(apartFrom(others)).slice(0, count);
  if (drawn.length === count) return drawn;
  const free = drawn.length > 0 ? drawn : shuffled;
  return range(0, count - 1).map((index) => `${free[index % free.length]}-${Math.floor(index / free.length) + 1}`);
}

/** A different identifier for each name. */
export function idsOf(names: readonly string[]): string[] {
  const ids = new Set<string>();
  const copies = new Map<string, number>();
  for (const name of names) {
    const letters = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
    const words = letters.match(/[a-z0-9]+/g)?.join('_') ?? 'entity';
    const stem = /^\d/.test(words) || RESERVED.has(words) ? `the_${words}` : words;
    let id = stem;
    while (ids.has(id)) {
      copies.set(stem, (copies.get(stem) ?? 1) + 1);
      id = `${stem}_${copies.get(stem)}`;
    }
    ids.add(id);
  }
  return [...ids];
}
