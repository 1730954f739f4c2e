import type { DraftRule, World } from '../../../generators/form.js';
import { at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { capitalised, listOf, literally } from '../../core/text.js';
import { familyWords, sharedWords } from './data.js';
import type { Domain } from './pack.js';
import { fill } from './template.js';
import { classPhraseOf, domainWords, type Vocabulary } from './vocabulary.js';

export type Facts = Omit<World, 'solution'>;

/** All that a prompt says besides its rules and its padding. */
export interface Background {
  opening: string;
  /** Paragraphs on the entities, values, sizes and classes. */
  definitions: string[];
  /** Constraints that cannot affect the assignment. */
  notes: string[];
  request: string;
}

/** Numbered values past this many are given as a range. */
const MOST_LISTED = 3;

/** The classes that any of the rules speaks of. */
function classesIn(rules: readonly DraftRule[]): number[] {
  return [...new Set(rules.flatMap(({ args: { g, h } }) => [g, h]))].filter((index) => index !== undefined);
}

export function backgroundOf(facts: Facts, rules: DraftRule[], vocabulary: Vocabulary, random: Random): Background {
  const { domain, words } = vocabulary;
  const shared = sharedWords();
  const conditional = rules.some(({ expr }) => expr.op === 'implies');
  return {
    opening: random.pick(domain.background),
    definitions: [
      ...setupOf(facts, vocabulary, random),
      ...classLists(facts, classesIn(rules), vocabulary, random),
      ...(conditional ? [shared.conditions] : []),
    ],
    notes: random.sample(domain.notes ?? shared.notes, random.int(2, 3)),
    request: domain.formats ? random.pick(domain.formats) : fill(random.pick(shared.formats), words),
  };
}

function setupOf({ entities, values, sizes }: Facts, vocabulary: Vocabulary, random: Random): string[] {
  const { domain, names, words } = vocabulary;
  const family = familyWords(domain.family);
  // Index order could follow the solution.
  const order = random.shuffle(range(0, entities - 1));
  const [first, last] = [vocabulary.value(1), vocabulary.value(values)];
  const asRange = values > MOST_LISTED && values > (domain.values?.length ?? 0);
  const setup = fill(random.pick(family.setup), {
    ...words,
    entityCount: entities,
    entities: seriesOf(order.map((index) => vocabulary.entity(index))),
    valueCount: values,
    values: asRange ? `${first} to ${last}` : seriesOf(range(1, values).map((position) => vocabulary.value(position))),
    quotedValues: seriesOf(names.values.map((value) => `"${value}"`)),
    first,
    last,
  });
  if (!family.sizes) return [setup];
  const lines = order.map((index) => `- ${at(names.entities, index)}: ${vocabulary.amount(at(sizes, index))}`);
  return [setup, [fill(family.sizes, words), ...lines].join('\n')];
}

function classLists({ groups }: Facts, used: number[], vocabulary: Vocabulary, random: Random): string[] {
  if (used.length === 0) return [];
  const { words } = vocabulary;
  const { one, several } = sharedWords().classes;
  const lines = random.shuffle(used).map((index) => {
    const members = random.shuffle(at(groups, index)).map((member) => vocabulary.entity(member));
    return `- ${capitalised(words.nouns)} ${vocabulary.classPhrase(index)}: ${seriesOf(members)}.`;
  });
  const lead = fill(random.pick(used.length > 1 ? several : one), words);
  return [[lead, ...lines].join('\n')];
}

/** Names that hold a comma or an "and" of their own are kept apart by semicolons. */
function seriesOf(names: string[]): string {
  return names.some((name) => /,| and /.test(name)) ? names.join('; ') : listOf(names);
}

/** The names of the classes that a prompt lists. */
export function classNamesIn(prompt: string, domain: Domain): string[] {
  const line = `- ${capitalised(domainWords(domain).nouns)} ${classPhraseOf(domain, '\0')}: `;
  const pattern = new RegExp(`^${literally(line).replace('\0', '(.+?)')}`, 'gm');
  return Array.from(prompt.matchAll(pattern), (match) => at(match, 1));
}
