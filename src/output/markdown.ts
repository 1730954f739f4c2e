import { printable } from '../core/text.js';
import type { Block } from './blocks.js';
import { type Chart, type Share, spelt } from './chart.js';

const LEADS = { heading: '## ', paragraph: '', lead: '', caution: '> ', note: '' };

/** The same document as `pageOf` makes, with each chart as a table. */
export function markdownOf(title: string, blocks: Block[]): string {
  return `${[`# ${literal(title)}`, ...blocks.flatMap(paragraphsOf)].join('\n\n')}\n`;
}

function paragraphsOf(block: Block): string[] {
  if (block.kind === 'table') return [table(block.head, block.rows)];
  if (block.kind === 'charts')
    return block.charts.flatMap(({ title, chart }) => [`### ${literal(title)}`, tableOf(chart)]);
  if (block.kind === 'list') return [block.items.map((item) => `- ${literal(item)}`).join('\n')];
  if (block.kind === 'quote') return [block.text.replace(/^.*$/gm, (line) => `> ${literal(line)}  `)];
  return [LEADS[block.kind] + literal(block.text)];
}

function tableOf(chart: Chart): string {
  if (chart.kind === 'plane') {
    return table(
      ['', chart.y, chart.x],
      chart.points.map(({ name, x, y }) => [name, cell(y), cell(x)]),
    );
  }
  const rows = (chart.kind === 'steps' ? chart.steps : chart.categories).map((label) => [
    label,
    ...chart.series.map(({ points }) => cell(points.find(({ at }) => at === label)?.share)),
  ]);
  return table([chart.kind === 'steps' ? chart.x : '', ...chart.series.map(({ name }) => name)], rows);
}

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map(literal).join(' | ')} |`;
  return [line(head), `|${head.map(() => '---').join('|')}|`, ...rows.map(line)].join('\n');
}

function cell(share: Share | null | undefined): string {
  return share ? spelt(share) : '–';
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
