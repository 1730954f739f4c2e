import { blank, type Stretch } from '../../core/thoughts.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import { english } from './opinion.js';

/** A tokenizer's own signs for space and bytes, and text that was decoded wrongly inside a word. */
const GARBLED = /[Ġ▁]\p{L}.{0,40}[ĠĊ▁]|<0x[\dA-F]{2}>|<unk>|\p{L}(?:\uFFFD|â€)/u;
const MARKUP =
  'answer|solution|[abipsu]|t[dhr]|table|thead|tbody|[ou]l|li|em|strong|code|pre|div|span|su[bp]|h\\d|summary';
/** A special token, or the end of a tag that sets some text apart from the answer after it. */
const MARKER = new RegExp(
  [
    '<[|｜][^<>\\n]{1,40}>|<[^<>\\s]{1,40}[|｜]>|◁[^▷\\n]{1,40}▷|<unused\\d+>|\\[/[a-z_]{3,30}\\]|<</?[a-z_]{3,30}>>',
    `</(?!(?:${MARKUP})>)[\\w:-]{3,30}>(?=\\s{0,9}(?:[^<\\s]|<(?:answer|response|output|final)))`,
  ].join('|'),
  'gi',
);
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}\p{Script=Common}]{2}/u;
/** A sentence is not in English if it has this many unknown words, and they are this share of those that could tell. */
const FOREIGN = { words: 3, share: 0.66 };

/** Why the reader cannot trust itself with this text, if it cannot. */
export function illegible(text: string, sentences: Sentence[], lexicon: Lexicon): string | undefined {
  if (GARBLED.test(text)) return 'its text is garbled';
  return sentences.some((sentence) => isForeign(sentence, text, lexicon)) ? 'some of it is not in English' : undefined;
}

function isForeign({ outline, start, end }: Sentence, text: string, { vocabulary }: Lexicon): boolean {
  let [known, unknown] = [0, 0];
  for (const word of outline) {
    if (word < 'a' || word.length < 2) continue;
    if (english('').has(word)) known += word.length > 2 ? 1 : 0.5;
    else if (vocabulary.has(word) || !/^\p{L}/u.test(word)) continue;
    else if (OTHER_SCRIPT.test(word)) return true;
    else if (!/(?:ing|ed|ly|ness|s)$/.test(word) || !isInflected(word)) unknown++;
  }
  // Attributes and addresses are in no language.
  if (/\w="|:\/\//.test(text.slice(start, end))) return false;
  // One word is enough if it is all that is said, and has letters that English lacks.
  const accented = known < 1 && /[^\P{L}a-zéèà]/iu.test(text.slice(start, end));
  return unknown >= (accented ? 1 : FOREIGN.words) && unknown >= FOREIGN.share * (known + unknown);
}

function isInflected(word: string): boolean {
  const root = word.replace(/(?:ing|ed|ly|ness|s)$/, '');
  return root.length > 3 && [root, `${root}e`].some((form) => english('').has(form));
}

/** What would be left if an unknown marker ended the turn, and what if it ended the reasoning. */
export function sidesOfMarkers(text: string): string[] {
  const parts: Stretch[] = [];
  let start = 0;
  for (const { index, 0: marker } of text.matchAll(MARKER)) {
    parts.push([start, index]);
    start = index + marker.length;
  }
  const worded = [...parts, [start, text.length] as Stretch].filter((part) => /\w\W+\w/.test(text.slice(...part)));
  const [first, last] = [worded[0], worded.at(-1)];
  return first && last && first !== last ? [text.slice(0, first[1]), blank(text, [[0, last[0]]])] : [];
}
