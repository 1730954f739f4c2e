import { printable } from '../core/text.js';
import type { Chart } from './chart.js';
import { drawChart } from './draw.js';
import { type Html, renderPage, template } from './page.js';

/** A part of a document. Every string in it is shown as text. */
export type Block =
  | { kind: 'heading' | 'paragraph' | 'lead' | 'caution' | 'note'; text: string }
  /** Its lines are kept. */
  | { kind: 'quote'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'table'; head: string[]; rows: string[][] }
  /** Side by side where there is room. */
  | { kind: 'charts'; charts: { title: string; chart: Chart }[] };

const TEXTS = {
  heading: template('<h2>{{text}}</h2>'),
  paragraph: template('<p>{{text}}</p>'),
  lead: template('<p class="lead">{{text}}</p>'),
  caution: template('<p class="caution">{{text}}</p>'),
  quote: template('<pre class="card">{{text}}</pre>'),
  note: template('<p class="note">{{text}}</p>'),
};

const list = template('<ul>{{#each items}}<li>{{this}}</li>{{/each}}</ul>');

const table = template(`<div class="card sheet"><table>
<thead><tr>{{#each head}}<th scope="col">{{this}}</th>{{/each}}</tr></thead>
<tbody>{{#each rows}}<tr>{{#each this}}<td>{{this}}</td>{{/each}}</tr>{{/each}}</tbody>
</table></div>`);

const charts = template(`<div class="charts">
{{#each figures}}<figure class="card"><figcaption>{{title}}</figcaption>{{drawing}}</figure>{{/each}}
</div>`);

const sequence = template('{{#each parts}}{{this}}\n{{/each}}');
const column = template('<main class="column"><h1>{{title}}</h1>\n{{content}}</main>');

/** A whole self-contained page, with no script. */
export async function pageOf(title: string, blocks: Block[]): Promise<string> {
  return renderPage({ title, body: column({ title, content: await htmlOf(blocks) }) });
}

/** Blocks for a page that has a frame of its own. */
export async function htmlOf(blocks: Block[]): Promise<Html> {
  return sequence({ parts: await Promise.all(blocks.map(markupOf)) });
}

async function markupOf(block: Block): Promise<Html> {
  if (block.kind === 'table') {
    return table({ head: block.head.map(printable), rows: block.rows.map((row) => row.map(printable)) });
  }
  if (block.kind === 'list') return list({ items: block.items.map(printable) });
  if (block.kind !== 'charts') return TEXTS[block.kind]({ text: printable(block.text) });
  const figures = block.charts.map(async ({ title, chart }) => ({ title, drawing: await drawChart(chart) }));
  return charts({ figures: await Promise.all(figures) });
}
