import { isBaseline } from '../run/arm.js';
import { MAKERS } from './makers.js';

/** Who may have written a reply, as the run names them. */
export interface Author {
  name: string;
  model: string;
  served?: string;
}

/** What stands in for the words taken out. A name may be needed by its sentence; an introduction is not. */
export type Cover = (found: string, kind: 'introduction' | 'name') => string;

/** A shorter name, such as "a", is more likely a word of the reply. */
const SHORTEST_NAME = 4;

const PROPER = String.raw`\p{Lu}[\p{L}\d-]{0,30}(?:\.\d+)?(?: [\p{Lu}\d][\p{L}\d-]{0,30}(?:\.\d+)?){0,3}`;
const VERSION = String.raw`(?:-?\d\w{0,9}(?:\.\d\w{0,9})?| \d\.\d|-[A-Za-z]{1,12}|(?: \d)? (?:Opus|Sonnet|Haiku|Pro|Flash|Turbo)(?: \d\b)?){0,5}`;
const MADE_BY = `,? (?:(?:made|created|developed|trained|built) by|from) (?:${PROPER}|xAI)`;
const ROLE = '(?:an?|your|the) (?:helpful |large )*(?:(?:AI|LLM)(?: language model| assistant| model)?|language model)';
const I_AM = "(?:I am|I['’]m|[Tt]his is|[Mm]y name is|Speaking as|[Aa]s)";
const START = String.raw`(?<![\p{L}\d])`;
const END = String.raw`(?![\p{L}\d])`;

/**
 * Takes out whatever tells who wrote a reply. A name that the question itself uses is left alone, since a guest may be
 * called Claude and a server Gemini.
 */
export function anonymiser(authors: readonly Author[]): (reply: string, question: string, cover: Cover) => string {
  const own = [...new Set(authors.flatMap(namesOf))];
  const stems = own.flatMap((name) => /^\p{L}{3,}/u.exec(name)?.[0] ?? []).map(capitalised);
  const famous = MAKERS.flatMap(({ names }) => names);
  const compiled = new Map<string, ReturnType<typeof patternsFor>>();
  return (reply, question, cover) => {
    const asked = new Set(question.toLowerCase().match(/[\p{L}\d]+/gu));
    const free = (name: string) =>
      !name
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.every((word) => asked.has(word));
    const lists = [own.filter(free), stems.filter(free), famous.filter(free)] as const;
    const patterns = compiled.get(JSON.stringify(lists)) ?? patternsFor(...lists);
    compiled.set(JSON.stringify(lists), patterns);
    return patterns.reduce((text, [kind, pattern]) => text.replace(pattern, (found) => cover(found, kind)), reply);
  };
}

function patternsFor(own: string[], stems: string[], famous: string[]): [Parameters<Cover>[1], RegExp][] {
  // The stem of "final-v2" is an ordinary word, so it counts as a name only where the writer calls itself that.
  const self = `${anyOf([...own, ...stems, ...famous])}${VERSION}`;
  const described = `(?:${PROPER}(?:, |,? ))?${ROLE}(?:${MADE_BY})?`;
  const introduction = `${I_AM} (?:${described}|${self}(?:, ${ROLE})?(?:${MADE_BY})?)${END}|${self} here(?=[,.!:])`;
  return [
    ['introduction', new RegExp(`${START}(?:${introduction})[,.!:]? ?`, 'gu')],
    ['introduction', new RegExp(`^(?:[—–~]|--?) ?${self}(?:, ${ROLE})?(?:${MADE_BY})?$`, 'gmu')],
    ['name', new RegExp(`${START}${anyOf(own)}${END}`, 'giu')],
    ['name', new RegExp(`${START}${anyOf(famous)}${VERSION}${END}`, 'giu')],
  ];
}

/** "openrouter:acme/big-1" also goes by "acme/big-1" and "big-1". A baseline's short name is an ordinary word. */
function namesOf(author: Author): string[] {
  const full = [author.name, author.model, author.served ?? ''];
  const short = isBaseline(author)
    ? []
    : full.flatMap((name) => [/^[^:]*:/, /^.*\//].map((to) => name.replace(to, '')));
  return [...full, ...short].filter((name) => name.length >= SHORTEST_NAME);
}

function anyOf(names: string[]): string {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  return `(?:${longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|') || '(?!)'})`;
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
