import { at } from '../../core/lists.js';
import { sharedWords } from './data.js';
import type { Vocabulary } from './vocabulary.js';

/** A shorter name than this, such as the "A" of "A team", would be found all over a reply. */
const SHORTEST = 3;

/** Other names that a reply may use, by entity id or by value. None stands for two things. */
export function aliasesOf({ domain, names, words }: Vocabulary, ids: string[]): Record<string, string[]> {
  const tables = [domain.aliases ?? {}, sharedWords().aliases];
  const othersFor = (name: string, noun: string) => {
    const listed = tables.find((table) => Object.hasOwn(table, name))?.[name] ?? [];
    return [...new Set([...listed, ...withoutNoun(name, noun)])];
  };
  const found = [
    ...names.entities.map((name, index) => [at(ids, index), othersFor(name, words.noun)] as const),
    ...names.values.map((name) => [name, othersFor(name, words.unit)] as const),
  ];

  const uses = new Map<string, number>();
  for (const name of [...names.entities, ...names.values, ...found.flatMap(([, others]) => others)]) {
    uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  }
  const unique = found.map(
    ([key, others]) => [key, others.filter((other) => uses.get(other.toLowerCase()) === 1)] as const,
  );
  return Object.fromEntries(unique.filter(([, others]) => others.length > 0));
}

/** "Cedar Room" is "Cedar" in a column of rooms. */
function withoutNoun(name: string, noun: string): string[] {
  const short = name.slice(0, -noun.length - 1);
  return name.toLowerCase().endsWith(` ${noun.toLowerCase()}`) && short.length >= SHORTEST ? [short] : [];
}
