import { capitalised, literally } from '../../core/text.js';
import { isBaseline } from '../../models/arm.js';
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
const I_AM = "(?:I am|I['’]m|[Tt]his is|[Mm]y name is)";
const AS = '(?:Speaking as|[Aa]s)';
const START = String.raw`(?<![\p{L}\d])`;
const END = String.raw`(?![\p{L}\d])`;

/**
 * Takes out whatever tells who wrote a reply. A name that the question itself uses is left alone, since a guest may be
 * called Claude and a server Gemini.
 */
export function anonymiser(authors: readonly Author[]): (reply: string, question: string, cover: Cover) => string {
  const names = [...new Set(authors.flatMap(namesOf))];
  const own = names.filter(({ length }) => length >= SHORTEST_NAME);
  const stems = names.flatMap((name) => /^(?:\p{L}{3,}|\p{L}\d\b)/u.exec(name)?.[0] ?? []).flatMap(spellingsOf);
  const famous = MAKERS.flatMap(({ names }) => names);
  const compiled = new Map<string, ReturnType<typeof patternsFor>>();
  return (reply, question, cover) => {
    const asked = wordsOf(question);
    const free = (name: string) => !asked.includes(wordsOf(name));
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
  const signed = `${self}(?:, ${ROLE})?(?:${MADE_BY})?`;
  const introductions = [
    `(?:${I_AM}|${AS}) ${described}`,
    `${I_AM} ${signed}`,
    // "As R1 requires" cites a rule.
    `${AS} ${signed}(?=,| I\\b)`,
    `${self} here(?=[,.!:])`,
  ];
  return [
    ['introduction', new RegExp(`${START}(?:${introductions.join('|')})${END}[,.!:]? ?`, 'gu')],
    ['introduction', new RegExp(`^(?:[—–~]|--?) ?${signed}$`, 'gmu')],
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
  return [...full, ...short];
}

function anyOf(names: string[]): string {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  return `(?:${longestFirst.map(literally).join('|') || '(?!)'})`;
}

/** A word is a name only with a capital. "o3" is one either way. */
function spellingsOf(stem: string): string[] {
  return [capitalised(stem), ...(/\d/.test(stem) ? [stem] : [])];
}

function wordsOf(text: string): string {
  return ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join(' ') ?? ''
  } `;
}
