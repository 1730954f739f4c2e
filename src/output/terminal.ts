import type { BarGroup, Block } from './blocks.js';
import { cellText, fittedTable, wrap } from './layout.js';

/** A document for a terminal of 100 columns. */
export function textOf(blocks: Block[]): string {
  return blocks
    .map(linesOf)
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case 'quote':
      return indented(block.text);
    case 'command':
      return [`    ${block.text}`];
    case 'list':
      return block.items.flatMap((item) => wrap(item, '  - '));
    case 'terms': {
      const width = Math.max(...block.terms.map(([term]) => term.length));
      return block.terms.flatMap(([term, meaning]) => wrap(meaning, `${term.padEnd(width)}  `));
    }
    case 'table':
      return fittedTable([block.head, ...block.rows.map((row) => row.map(cellText))]);
    case 'panels':
      return block.panels.flatMap(({ title, text }) => [...wrap(title, '  '), ...indented(text)]);
    case 'bars':
      return block.groups.flatMap(barLines);
    case 'private':
      return [textOf(block.otherwise ?? [])].filter(Boolean);
    case 'charts':
    case 'transcripts':
    case 'detail':
      return [];
    default:
      return block.text ? block.text.split('\n').flatMap((line) => wrap(line)) : [];
  }
}

function indented(text: string): string[] {
  return text.split('\n').flatMap((line) => wrap(line, '    '));
}

function barLines({ title, bars, otherwise }: BarGroup): string[] {
  if (bars.length === 0) return wrap(`${title}: ${otherwise}`, '  ');
  const lines = bars.flatMap(({ label, meaning, count, total, scope }) =>
    wrap(meaning, `${`${count}/${total}`.padStart(11)} ${scope.padEnd(11)}  ${label.padEnd(18)}  `),
  );
  return [...wrap(title, '  '), ...lines];
}
