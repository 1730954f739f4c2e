import { spokenText } from '../../core/thoughts.js';
import type { Cover } from '../judge/identity.js';
import type { CardBlock } from './deck.js';

/** Habits of typography that give a model away, each with its plain form. Ticks and strike-throughs say something. */
const HOUSE_STYLE: [RegExp, string][] = [
  [/\r\n?/g, '\n'],
  [/[\u00a0\u2009\u202f]/g, ' '],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/ ?— ?/g, ' - '],
  [/[–\u2011]/g, '-'],
  [/[✅✔☑🟢🟩👍]/gu, '✓'],
  [/[❌❎✖✘🚫⛔🔴🟥👎]/gu, '✗'],
  [/[\ufe0f\u20e3\u200b\u200d]|\p{Emoji_Modifier}/gu, ''],
  [/(?![↔-↪➡⬅-⬇])\p{Extended_Pictographic} ?/gu, ''],
  [/^ {0,8}(?:```[\w+#-]*|[-*_=]{3,}|\\[[\]]|\$\$) *$/gm, ''],
  [/^ {0,3}(?:#{1,6} +|> ?)/gm, ''],
  [/^( {0,16})[*+•◦▪] +/gm, '$1- '],
  [/\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}/g, '$1'],
  [/\\boxed\{([^{}]*)\}/g, '$1'],
  [/\\[()]/g, ''],
  [/\*\*(?=\S)([^\n]{1,500}?)\*\*/g, '$1'],
  [/(?<![\w*])(\*|__?)(?=[^\s*_])([^\n*]{1,500}?)(?<=\S)\1(?![\w*])/g, '$2'],
  [/`([^`\n]+)`/g, '$1'],
  [/<\/?(?:answer|final|b|i|strong|em)>/gi, ''],
];

const TABLE = /(^ {0,8}\|.*\n {0,8}\|[ :|-]+$(?:\n {0,8}\|.*)*)/m;

const cover: Cover = (_, kind) => (kind === 'name' ? '[name]' : '');

/** A reply in one plain style, without private thoughts or anything that `anonymise` finds. */
export function plainBlocks(reply: string, anonymise: (text: string, cover: Cover) => string): CardBlock[] {
  const plain = HOUSE_STYLE.reduce((text, [habit, form]) => text.replace(habit, form), trimLines(spokenText(reply)));
  return trimLines(anonymise(plain, cover))
    .split(TABLE)
    .flatMap((part, index): CardBlock[] => {
      if (index % 2 === 1) return [{ kind: 'table', rows: part.split('\n').toSpliced(1, 1).map(cellsOf) }];
      return part.trim() === '' ? [] : [{ kind: 'text', text: part.trim().replace(/\n{3,}/g, '\n\n') }];
    });
}

function trimLines(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}
