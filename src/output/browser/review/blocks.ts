import type { CardBlock, Panel } from '../../../scoring/review/deck.js';
import { element } from '../kit/dom.js';

export function panelView({ heading, blocks, pinned }: Panel): HTMLElement {
  const className = pinned ? 'card pinned' : 'card';
  return element('section', { className }, element('h2', {}, heading), ...blocks.map(blockView));
}

export function blockView(block: CardBlock): HTMLElement {
  if (block.kind === 'text') return element('p', { className: 'verbatim' }, ...withMarks(block.text, block.marked));
  const rows = block.rows.map((cells, index) =>
    element('tr', {}, ...cells.map((cell) => element(index === 0 ? 'th' : 'td', {}, cell))),
  );
  return element('table', {}, ...rows);
}

function withMarks(text: string, [first, ...others]: string[] = []): (Node | string)[] {
  if (!first) return [text];
  return text
    .split(first)
    .flatMap((part, index) => [...(index > 0 ? [element('mark', {}, first)] : []), ...withMarks(part, others)]);
}
