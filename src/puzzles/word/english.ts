/** A noun, with its plural where adding an "s" would be wrong. */
export type Noun = string | [singular: string, plural: string];

const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

export const spelt = (number: number) => NUMBERS[number] ?? String(number);

/** Joins words, of which some may be empty. */
export const phrase = (...words: string[]) => words.filter(Boolean).join(' ');

function withS(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh|^go|^do)$/.test(word) ? `${word}es` : `${word}s`;
}

export function formsOfNoun(noun: Noun): [singular: string, plural: string] {
  return typeof noun === 'string' ? [noun, withS(noun)] : noun;
}

/** A symbol such as kg or GB has no plural. */
export function formsOfUnit(unit: Noun): [singular: string, plural: string] {
  return typeof unit === 'string' && /^[^aeiouy]+$|\p{Lu}/u.test(unit) ? [unit, unit] : formsOfNoun(unit);
}

/** "be held", "is held", "are held"; "take place", "takes place", "take place". */
export function formsOfVerb(verb: string): { be: string; is: string; are: string } {
  const [head = '', ...rest] = verb.split(' ');
  const singular = head === 'be' ? 'is' : head === 'have' ? 'has' : withS(head);
  return { be: verb, is: phrase(singular, ...rest), are: phrase(head === 'be' ? 'are' : head, ...rest) };
}

/** A name's words in lower case, so that names compare as a reader would compare them. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? [];
}

/** Makes a search for the first of the names that stands in a text as whole words. */
export function finderOf(names: readonly string[]): (text: string, except?: string) => string | undefined {
  const byWords = new Map(names.map((name) => [wordsOf(name).join(' '), name]));
  const longest = names.reduce((most, name) => Math.max(most, wordsOf(name).length), 0);
  return (text, except) => {
    const words = wordsOf(text);
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= Math.min(words.length, start + longest); end++) {
        const name = byWords.get(words.slice(start, end).join(' '));
        if (name !== undefined && name !== except) return name;
      }
    }
    return undefined;
  };
}
