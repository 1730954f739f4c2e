import { at } from '../../core/lists.js';
import type { Span } from './reading.js';
import { type Token, tokenize } from './tokens.js';
import { wordSet } from './vocabulary.js';

/** A sentence, or a whole row of a table. */
export interface Segment extends Span {
  tokens: Token[];
  /** What kind of line it stands on. */
  shape: 'prose' | 'item' | 'row' | 'heading';
  line: number;
  /** Counts paragraphs, lists and tables. */
  block: number;
  /** The number of the list item that it opens. */
  marker?: number;
}

const ITEM = /^[\s>]{0,20}(?:[-*+•]\s|\**(\d{1,3})[.)]\**\s)/;
const HEADING = /^\s{0,8}(?:#{1,6}\s|\*\*[^*]{1,80}\*\*:?\s*$)/;
/** A longer sentence is cut, so that one endless line costs no more than many short ones. */
const MOST_TOKENS = 4000;
/** Of one line's copies, so many for each entity are read at each end, since an answer may repeat a line for each. */
const COPIES_AN_ENTITY = 4;
const RULED = /^[ :]{0,4}-+[ :]{0,4}\|/;
const WORD = /[\p{L}\d✓✗]/u;
const STOPS = new Set(['.', '!', '?']);
const TURNS = new Set('wait no actually oh ah hmm but'.split(' '));
const EMOJI = /^[\u{1f300}-\u{1faff}]/u;
const ABBREVIATIONS = wordSet(
  'e g i vs cf nos sec req reqs cl cond para approx dr mr mrs ms mon tue tues wed thu thur thurs fri',
);

export function segmentsOf(text: string, entities: number): Segment[] {
  const segments: Segment[] = [];
  let block = 0;
  let previous: Segment['shape'] | undefined;
  for (const { content, offset } of linesOf(text, COPIES_AN_ENTITY * entities)) {
    if (!WORD.test(content)) {
      // The ruled line of a table and the braces of JSON end nothing.
      if (content.trim() === '') previous = undefined;
      continue;
    }
    const item = ITEM.exec(content);
    const skipped = item?.[0].length ?? /^\s{0,8}(?:#{1,6}\s|>+)?/.exec(content)?.[0].length ?? 0;
    const tokens = tokenize(content.slice(skipped), offset + skipped);
    const ruled = previous === 'row' || RULED.test(text.slice(offset + content.length, offset + content.length + 200));
    // A table may leave out its outer bars.
    if (ruled && content.includes('|') && tokens[0]?.word !== '|')
      tokens.unshift({ word: '|', start: offset, end: offset, capital: false });
    const shape = item ? 'item' : shapeOf(content, tokens);
    if (shape !== previous || shape === 'heading') block++;
    previous = shape;
    let marker = item?.[1] ? Number(item[1]) : undefined;
    for (const part of shape === 'row' ? [tokens] : sentencesOf(tokens)) {
      const [start, end] = [at(part, 0).start, at(part, part.length - 1).end];
      segments.push({ tokens: part, shape, line: offset, block, marker, start, end });
      marker = undefined;
    }
  }
  return segments;
}

/** The lines of a text, without the middle of a loop: where it starts and where it ends say all that it has to say. */
function* linesOf(text: string, most: number): Generator<{ content: string; offset: number }> {
  const lines = text.split('\n');
  const copies = new Map<string, { all: number; seen: number }>();
  for (const line of lines) {
    const count = copies.get(line);
    if (count) count.all++;
    else if (WORD.test(line)) copies.set(line, { all: 1, seen: 0 });
  }
  let offset = 0;
  for (const line of lines) {
    const count = copies.get(line);
    const looping = count && ++count.seen > most && count.all - count.seen >= most;
    if (!looping) yield { content: `${line}\n`, offset };
    offset += line.length + 1;
  }
}

function shapeOf(content: string, tokens: Token[]): Segment['shape'] {
  if (HEADING.test(content)) return 'heading';
  return tokens[0]?.word === '|' && tokens.length > 2 ? 'row' : 'prose';
}

function sentencesOf(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [];
  let from = 0;
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (next && index - from < MOST_TOKENS && !endsSentence(tokens[index - 1], token, next)) return;
    sentences.push(tokens.slice(from, index + 1));
    from = index + 1;
  });
  return sentences;
}

function endsSentence(before: Token | undefined, token: Token, next: Token): boolean {
  if (next.start === token.end) return false;
  if (token.word === '...') return TURNS.has(next.word);
  if (!STOPS.has(token.word))
    return next.capital && before !== undefined && EMOJI.test(token.word) && /^[a-z]/.test(before.word);
  if (token.word !== '.') return before !== undefined && WORD.test(before.word) && next.word !== '?';
  return before?.word === 'no' ? !/^\d/.test(next.word) : !ABBREVIATIONS.has(before?.word ?? '');
}
