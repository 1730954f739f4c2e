import { at, sum } from '../../core/lists.js';
import { entitiesOf } from '../../core/logic/expr.js';
import { printLogic } from '../../core/logic/print.js';
import { type Puzzle, problemOf } from '../../core/logic/puzzle.js';
import { countWords } from '../../core/text.js';

export type Features = Map<string, number>;

interface Seen {
  /** The logic with its entities and numbers blanked out. */
  form: string;
  entities: number[];
  text: string;
}

function counts(names: Iterable<string>): Features {
  const features: Features = new Map();
  for (const name of names) features.set(name, (features.get(name) ?? 0) + 1);
  return features;
}

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const isLate = (index: number, rules: Seen[]) => index >= (2 * rules.length) / 3;

function* overlaps(rules: Seen[]): Generator<string> {
  for (const [index, first] of rules.entries()) {
    for (const second of rules.slice(index + 1)) {
      const shared = first.entities.filter((entity) => second.entities.includes(entity)).length;
      if (shared < Math.min(2, Math.max(first.entities.length, second.entities.length)) || shared === 0) continue;
      yield 'rules on one pair';
      yield `${[first.form, second.form].sort().join('  with  ')}`;
    }
  }
}

/** What can be seen of a puzzle without reasoning about it. */
const KINDS = {
  length: (rules: Seen[], { prompt }: Puzzle): Features =>
    new Map([
      ['characters', prompt.length],
      ['words', countWords(prompt)],
      ['rules', rules.length],
      ['characters a rule', sum(rules.map(({ text }) => text.length)) / Math.max(1, rules.length)],
    ]),
  forms: (rules: Seen[]) =>
    counts(rules.flatMap(({ form }, index) => (isLate(index, rules) ? [form, `${form} in the last third`] : [form]))),
  pairs: (rules: Seen[]) => {
    const mentions = [...counts(rules.flatMap(({ entities }) => entities.map(String))).values()];
    return counts(overlaps(rules)).set('most rules on one entity', Math.max(0, ...mentions));
  },
  words: (rules: Seen[], { prompt }: Puzzle) => {
    const late = rules.filter((_, index) => isLate(index, rules)).flatMap(({ text }) => wordsIn(text));
    return counts([
      ...wordsIn(prompt).map((word) => `"${word}"`),
      ...late.map((word) => `"${word}" in the last third`),
    ]);
  },
};

export type FeatureKind = keyof typeof KINDS;

export const FEATURE_KINDS = Object.keys(KINDS) as FeatureKind[];

export function featuresOf(puzzle: Puzzle): Record<FeatureKind, Features> {
  const rules = problemOf(puzzle).rules.map((expr, index) => ({
    form: printLogic(expr, () => 'x').replace(/\d+/g, 'n'),
    entities: entitiesOf(expr),
    text: at(puzzle.rules, index).text,
  }));
  const entries = FEATURE_KINDS.map((kind) => [kind, KINDS[kind](rules, puzzle)]);
  return Object.fromEntries(entries);
}

/** What a workspace shows before any document is read with care: names, lengths and order. */
export function featuresOfDocuments(documents: { name: string; text: string }[]): Features {
  const each = documents.flatMap(({ name, text }, place): [string, number][] => [
    [`${name} at ${place}`, 1],
    [`characters of ${name}`, text.length],
    [`lines of ${name}`, text.split('\n').length],
  ]);
  return new Map([['documents', documents.length], ...each]);
}
