import { InputError } from '../../core/errors.js';
import { at, range } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { capitalised, countWords } from '../../core/text.js';
import { paddingGrammar } from './data.js';
import { finderOf } from './english.js';

type Symbols = Record<string, string[]>;

/** Draws in a row that may fail, by repeating a sentence or using a name, before a paragraph ends. */
const TRIES = 20;
/** With fewer words left than this, no new paragraph starts. */
const SHORTEST_PARAGRAPH = 25;

/** Paragraphs of office news, `words` long in all, in which none of the names occurs. */
export function paddingOf(words: number, names: string[], aside: () => string, random: Random): string[] {
  if (words <= 0) return [];
  const { topics, symbols, closers } = paddingGrammar();
  const nameIn = finderOf(names);
  const said = new Set<string>();
  const paragraphs: string[] = [];
  let left = words;

  function sentenceOn(topic: Symbols, symbol: string): string | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      const sentence = capitalised(expand(symbol, topic, random));
      if (countWords(sentence) > left || said.has(sentence) || nameIn(sentence) !== undefined) continue;
      said.add(sentence);
      left -= countWords(sentence);
      return sentence;
    }
    return undefined;
  }

  for (let failures = 0; left >= SHORTEST_PARAGRAPH; ) {
    const topic = { ...symbols, ...random.pick(topics) };
    const lead = aside();
    left -= countWords(lead);
    const opener = sentenceOn(topic, 'opener');
    if (opener === undefined) {
      left += countWords(lead);
      if (++failures > TRIES)
        throw new InputError('the padding cannot avoid the names of this domain. Use longer names.');
      continue;
    }
    failures = 0;
    const rest = random.sample(topic.continuations ?? [], random.int(3, 6)).map((symbol) => sentenceOn(topic, symbol));
    const text = [opener, ...rest].filter(Boolean).join(' ');
    paragraphs.push(lead === '' || lead.endsWith('\n') ? lead + text : `${lead} ${text}`);
  }

  const ending = closingWords(left, random.shuffle(closers.filter((closer) => nameIn(closer) === undefined)));
  return ending === '' ? paragraphs : [...paragraphs.slice(0, -1), [...paragraphs.slice(-1), ending].join(' ')];
}

function expand(symbol: string, symbols: Symbols, random: Random): string {
  const choices = symbols[symbol];
  if (!choices) throw new Error(`domains/padding.yaml has no symbol ${symbol}`);
  return random.pick(choices).replace(/<(\w+)>/g, (_, inner) => expand(inner, symbols, random));
}

/** Short remarks that make up the last few words, longest first. */
function closingWords(words: number, closers: string[]): string {
  const chosen: string[] = [];
  let left = words;
  for (const closer of closers.toSorted((a, b) => countWords(b) - countWords(a))) {
    if (countWords(closer) > left) continue;
    chosen.push(closer);
    left -= countWords(closer);
  }
  return chosen.join(' ');
}

/** Deals paragraphs evenly into gaps, keeping their order. */
export function spread(paragraphs: string[], gaps: number, random: Random): string[][] {
  const dealt = range(1, gaps).map((): string[] => []);
  const offset = random.next();
  for (const [index, paragraph] of paragraphs.entries()) {
    at(dealt, Math.floor(((index + offset) * gaps) / paragraphs.length)).push(paragraph);
  }
  return dealt;
}
