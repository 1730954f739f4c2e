import type { Args, Slot } from '../../../generators/form.js';
import { at } from '../../core/lists.js';
import { counted } from '../../core/text.js';
import { familyWords } from './data.js';
import { formsOfNoun, formsOfUnit, formsOfVerb, phrase, spelt } from './english.js';
import type { Names } from './names.js';
import type { Domain } from './pack.js';
import { fill } from './template.js';

/** The words of a domain that any template may use. */
export function domainWords(domain: Domain) {
  const { defaults } = familyWords(domain.family);
  const [noun, nouns] = formsOfNoun(domain.noun);
  const [unit, units] = formsOfNoun(domain.unit ?? defaults.unit);
  return {
    noun,
    nouns,
    unit,
    units,
    ...formsOfVerb(domain.verb ?? defaults.verb),
    on: domain.preposition ?? defaults.preposition,
    measure: domain.size?.measure ?? 'size',
    result: domain.result ?? defaults.result,
  };
}

/** What follows the noun to pick out a class: "on the Marlowe list". */
export function classPhraseOf({ classPhrase, people }: Domain, name: string): string {
  return fill(classPhrase ?? (people ? 'in the {{name}} group' : 'on the {{name}} list'), { name });
}

/** How one puzzle speaks of its things. */
export class Vocabulary {
  readonly words: ReturnType<typeof domainWords>;
  private readonly article: string;

  constructor(
    readonly domain: Domain,
    readonly names: Names,
  ) {
    this.words = domainWords(domain);
    const properNames = domain.people || domain.entities?.every((name) => /^\P{Ll}/u.test(name));
    this.article = domain.article ?? (properNames ? '' : 'the');
  }

  entity(index: number): string {
    const name = at(this.names.entities, index);
    return /^(the|an?) /i.test(name) ? name : phrase(this.article, name);
  }

  value(position: number): string {
    return phrase(this.domain.valueArticle ?? '', at(this.names.values, position - 1));
  }

  classPhrase(index: number): string {
    return classPhraseOf(this.domain, at(this.names.classes, index));
  }

  /** A size or a limit in the domain's own units. */
  amount(size: number): string {
    const { scale = 1, prefix = '', unit } = this.domain.size ?? {};
    const number = size * scale;
    return prefix + (unit ? counted(number, ...formsOfUnit(unit)) : number.toLocaleString('en-US'));
  }

  /** Everything that a template of a rule with these arguments may use. */
  wordsFor(args: Args): Record<string, string> {
    const words: Record<string, string> = { ...this.words };
    for (const [placeholder, [slot, say]] of PLACEHOLDERS) {
      const arg = args[slot];
      if (arg !== undefined) words[placeholder] = say(this, arg);
    }
    return words;
  }
}

type Say = (vocabulary: Vocabulary, arg: number) => string;

const entity: Say = (vocabulary, index) => vocabulary.entity(index);
const value: Say = (vocabulary, position) => vocabulary.value(position);
const onValue: Say = (vocabulary, position) => phrase(vocabulary.words.on, vocabulary.value(position));
const member: Say = (vocabulary, index) => `${vocabulary.words.noun} ${vocabulary.classPhrase(index)}`;
const members: Say = (vocabulary, index) => `${vocabulary.words.nouns} ${vocabulary.classPhrase(index)}`;

/** The placeholders that stand for a slot of a form, and how each is said. */
export const PLACEHOLDERS = new Map<string, [slot: Slot, say: Say]>([
  ['a', ['a', entity]],
  ['b', ['b', entity]],
  ['c', ['c', entity]],
  ['d', ['d', entity]],
  ['v', ['v', value]],
  ['w', ['w', value]],
  ['x', ['x', value]],
  ['onV', ['v', onValue]],
  ['onW', ['w', onValue]],
  ['onX', ['x', onValue]],
  ['g', ['g', member]],
  ['h', ['h', member]],
  ['gs', ['g', members]],
  ['hs', ['h', members]],
  ['n', ['n', (_, n) => spelt(n)]],
  ['nUnits', ['n', ({ words }, n) => `${spelt(n)} ${n === 1 ? words.unit : words.units}`]],
  ['nNouns', ['n', ({ words }, n) => `${spelt(n)} ${n === 1 ? words.noun : words.nouns}`]],
  ['limit', ['n', (vocabulary, n) => vocabulary.amount(n)]],
]);
