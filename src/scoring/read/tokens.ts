import type { Span } from './reading.js';

/** A word, number or sign, spelt one way: lower case, no accents, no contractions, no markup. */
export interface Token extends Span {
  word: string;
  capital: boolean;
}

const TOKEN = new RegExp(
  [
    /\\(?:begin|end)\{\w{1,20}\*?\}(?:\{[|lcr ]{1,40}\})?|\\n(?!(?:eq?|eg|ot|otin|ewline|leq|geq|exists|oindent|Rightarrow)\b)|\\[a-zA-Z]+|\\[\\,;! ]/, // LaTeX
    /<\/?[a-zA-Z_]{2,20} ?\/?>/, // tags
    /\d+(?:\.\d+){1,4}|\d+(?:st|nd|rd|th)\b|\d+/,
    /(?:\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}[\p{Lu}\p{M}]{0,40}(?!\p{Ll})|\p{L}+)(?:['’]\p{L}{1,2}(?!\p{L}))?/u, // splits camelCase
    /\} ?, ?\{|-{1,2}>|=>|<=|>=|!=|\.\.\.?|[^\s*_`{}$"'“”‘’\p{M}]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

const SPELLINGS: Record<string, string> = {
  'can not': "cannot can't cant",
  'will not': "won't",
  'let us': "let's",
  'it is': "it's",
  'that is': "that's",
  'there is': "there's",
  'here is': "here's",
  '→': '-> --> => ⇒ ⟶ ➔ ➜ ➡ ↦ ⟹ \\to \\rightarrow \\mapsto \\implies \\longrightarrow',
  '-': '– — − ‑',
  '✓': '✅ ✔ ☑ \\checkmark',
  '✗': '❌ ✘ ✖ 🚫 ⛔',
  '≠': '!= \\ne \\neq',
  '≤': '<= \\le \\leq',
  '≥': '>= \\ge \\geq',
  '¬': '\\neg \\lnot',
  '|': '│ ┃ ║',
  ';': '\\\\ \\n · • },{',
  ',': '<br> <br/>',
  '...': '.. …',
  boxed: '\\boxed \\fbox <answer> <solution>',
};
const SPELT = new Map(
  Object.entries(SPELLINGS).flatMap(([words, forms]) => forms.split(' ').map((form) => [form, words.split(' ')])),
);
const CONTRACTIONS: Record<string, string> = { ll: 'will', d: 'would', ve: 'have', re: 'are', m: 'am' };
/** Most tokens need no respelling. */
const PLAIN = /^(?:(?!cannot$|cant$)[a-z\d]+|[!-[|])$/;
const LETTER = /[\p{L}\d]/u;

/** Cuts text into tokens. `offset` is where the text starts in the reply. */
export function tokenize(text: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [raw] = match;
    if (raw === '-' && isHyphen(text, match.index)) continue;
    const lower = raw.toLowerCase();
    const start = offset + match.index;
    const end = start + raw.length;
    const capital = lower !== raw;
    if (PLAIN.test(lower)) tokens.push({ word: lower, start, end, capital });
    else for (const word of spell(lower)) tokens.push({ word, start, end, capital });
  }
  return tokens;
}

export function wordsOf(text: string): string[] {
  return tokenize(text).map(({ word }) => word);
}

function isHyphen(text: string, index: number): boolean {
  return /\p{L}/u.test(text.charAt(index - 1)) && LETTER.test(text.charAt(index + 1));
}

function spell(lower: string): string[] {
  const known = SPELT.get(lower.replace('’', "'").replaceAll(' ', ''));
  if (known) return known;
  if (lower.startsWith('\\') || /^<.+>$/.test(lower)) return [];
  const [word = '', ending] = lower.normalize('NFD').replace(/\p{M}/gu, '').split(/['’]/);
  if (ending === 't') return [word.slice(0, -1), 'not'];
  const verb = CONTRACTIONS[ending ?? ''];
  return verb ? [word, verb] : [word];
}
