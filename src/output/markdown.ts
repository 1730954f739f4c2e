import { printable } from '../core/text.js';
import type { BarGroup, Block } from './blocks.js';
import { cellText } from './layout.js';

const LEADS = { heading: '## ', paragraph: '', lead: '', caution: '> ', note: '' };

export function markdownOf(title: string, blocks: Block[]): string {
  return `${[`# ${literal(title)}`, ...blocks.flatMap(paragraphsOf)].filter(Boolean).join('\n\n')}\n`;
}

function paragraphsOf(block: Block): string[] {
  switch (block.kind) {
    case 'quote':
      return [quote(block.text)];
    case 'command':
      return [fenced(block.text)];
    case 'list':
      return [block.items.map((item) => `- ${literal(item)}`).join('\n')];
    case 'terms':
      return [block.terms.map(([term, meaning]) => `- **${literal(term)}**: ${literal(meaning)}`).join('\n')];
    case 'table':
      return [table([block.head, ...block.rows.map((row) => row.map(cellText))])];
    case 'panels':
      return block.panels.flatMap(({ title, text }) => [`### ${literal(title)}`, quote(text)]);
    case 'bars':
      return [table([['', 'Outcome', 'Replies', 'Meaning'], ...block.groups.flatMap(barRows)])];
    case 'detail':
      return block.blocks.flatMap(paragraphsOf);
    case 'private':
      return block.otherwise?.flatMap(paragraphsOf) ?? [];
    case 'charts':
    case 'transcripts':
      return [];
    default:
      return [LEADS[block.kind] + literal(block.text)];
  }
}

function quote(text: string): string {
  return printable(text).replace(/^.*$/gm, (line) => `> ${literal(line)}  `);
}

/** No line of the text can close the fence. */
function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...Array.from(text.matchAll(/`+/g), ([ticks]) => ticks.length)) + 1);
  return `${fence}sh\n${printable(text)}\n${fence}`;
}

function table([head = [], ...rows]: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map(literal).join(' | ')} |`;
  return [line(head), `|${head.map(() => '---').join('|')}|`, ...rows.map(line)].join('\n');
}

function barRows({ title, bars, otherwise }: BarGroup): string[][] {
  if (bars.length === 0) return [[title, otherwise, '', '']];
  return bars.map(({ label, count, total, scope, meaning }) => [
    title,
    label,
    `${count} of ${total} ${scope}`,
    meaning,
  ]);
}

/**
 * Text on one line, in which nothing is markup. Bare links and mentions are found after escapes are resolved,
 * so those are broken by a word joiner, which is invisible.
 */
function literal(text: string): string {
  return printable(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|&~#${}]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, '\\$&')
    .replace(/@|:(?=\/\/)|\bwww(?=\.)/gi, '$&\u2060');
}
