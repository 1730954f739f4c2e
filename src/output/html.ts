import { printable } from '../core/text.js';
import type { Bar, Block, Cell } from './blocks.js';
import { drawChart } from './draw.js';
import { percent } from './layout.js';
import { type Html, renderPage, template } from './page.js';

/** A table with more columns than this is stacked on a phone, so that none is out of sight. */
const NARROW_COLUMNS = 3;

const TEXTS = {
  heading: template('<h2>{{text}}</h2>'),
  paragraph: template('<p>{{text}}</p>'),
  lead: template('<p class="lead">{{text}}</p>'),
  caution: template('<p class="caution">{{text}}</p>'),
  note: template('<p class="note">{{text}}</p>'),
  quote: template('<pre class="card">{{text}}</pre>'),
  command: template('<pre class="card command">{{text}}</pre>'),
};

const list = template('{{#if items}}<ul>{{#each items}}<li>{{this}}</li>{{/each}}</ul>{{/if}}');
const terms = template('<dl class="note">{{#each terms}}<dt>{{[0]}}</dt><dd>{{[1]}}</dd>{{/each}}</dl>');
const track = template('<span class="track"><span style="width: {{width}}%"></span></span>');

const table = template(`<div class="card sheet{{#if wide}} wide{{/if}}"><table>
<thead><tr>{{#each head}}<th scope="col">{{this}}</th>{{/each}}</tr></thead>
<tbody>{{#each rows}}<tr>{{#each this}}<td data-column="{{column}}">{{content}}</td>{{/each}}</tr>{{/each}}</tbody>
</table></div>`);

const figures = template(`<div class="figures">
{{#each figures}}<figure class="card"><figcaption>{{title}}</figcaption>{{content}}</figure>{{/each}}
</div>`);

const verbatim = template('<div class="verbatim panel">{{text}}</div>');

const bar = template(`<a class="bar"{{#if link}} href="#{{link}}"{{/if}}>
<span><b>{{label}}</b> <span class="muted">{{scope}}</span></span>
<span class="number">{{share}} <span class="muted">({{count}} of {{total}})</span></span>
{{track}}<span class="note">{{meaning}}</span></a>`);

const transcripts = template(`<p class="note">A column is a puzzle, the hardest first, and a square is one run of it:
<span class="cell pass"></span> passed, <span class="cell fail"></span> failed,
<span class="cell unsettled"></span> missing, truncated or unsure.
<span class="screen-only">Choose a square, or <a href="#at=1" id="browse">browse all transcripts</a>.</span></p>
<div class="figures" id="grids"></div>
<noscript><p class="caution">The grid and the transcripts need JavaScript.</p></noscript>`);

const folded = template('<details><summary>{{summary}}</summary>{{content}}</details>');
const sequence = template('{{#each parts}}{{this}}\n{{/each}}');

const column = template(`<main class="column"><header><h1>{{title}}</h1>
{{#if isPrivate}}<span class="badge warn">Private: holds puzzles and keys</span>{{/if}}</header>
{{content}}</main>`);

type Shown = Exclude<Block, { kind: 'private' }>;

/** A whole self-contained page. It has a script only if it has transcripts. */
export async function pageOf(title: string, blocks: Block[]): Promise<string> {
  const canaries: string[][] = [];
  const opened = (block: Block): Shown[] => {
    if (block.kind === 'detail') {
      const inner = block.blocks.flatMap(opened);
      return block.summary ? [{ ...block, blocks: inner }] : inner;
    }
    if (block.kind !== 'private') return [block];
    canaries.push(block.canaries);
    return block.blocks().flatMap(opened);
  };
  const shown = blocks.flatMap(opened);
  const data = shown.find((block) => block.kind === 'transcripts')?.transcripts;
  return renderPage({
    title,
    canaries: canaries.flat(),
    ...(data && { styles: 'transcripts.css', script: 'transcripts.js', data }),
    body: column({ title, isPrivate: canaries.length > 0, content: await htmlOf(shown, data !== undefined) }),
  });
}

async function htmlOf(blocks: Block[], hasTranscripts: boolean): Promise<Html> {
  return sequence({ parts: await Promise.all(blocks.map((block) => markupOf(block, hasTranscripts))) });
}

async function markupOf(block: Block, hasTranscripts: boolean): Promise<Html> {
  switch (block.kind) {
    case 'list':
      return list({ items: block.items.map(printable) });
    case 'terms':
      return terms({ terms: block.terms.map((pair) => pair.map(printable)) });
    case 'table':
      return tableOf(block.head.map(printable), block.rows);
    case 'panels':
      return figuresOf(block.panels, ({ text }) => verbatim({ text: printable(text) }));
    case 'bars':
      return figuresOf(block.groups, ({ bars, otherwise }) =>
        bars.length > 0
          ? sequence({ parts: bars.map((each) => barOf(each, hasTranscripts)) })
          : TEXTS.note({ text: otherwise }),
      );
    case 'charts':
      return figuresOf(block.charts, ({ chart }) => drawChart(chart));
    case 'transcripts':
      return transcripts({});
    case 'detail':
      return folded({ summary: block.summary, content: await htmlOf(block.blocks, hasTranscripts) });
    case 'private':
      return htmlOf(block.blocks(), hasTranscripts);
    default:
      return TEXTS[block.kind]({ text: printable(block.text) });
  }
}

async function figuresOf<T extends { title: string }>(all: T[], draw: (each: T) => Html | Promise<Html>) {
  const drawn = all.map(async (each) => ({ title: printable(each.title), content: await draw(each) }));
  return figures({ figures: await Promise.all(drawn) });
}

function tableOf(head: string[], rows: Cell[][]): Html {
  const cellOf = (cell: Cell, index: number) => ({
    column: head[index],
    content: typeof cell === 'string' ? printable(cell).trim() : trackOf(cell.bar),
  });
  return table({ head, wide: head.length > NARROW_COLUMNS, rows: rows.map((row) => row.map(cellOf)) });
}

function barOf({ opens, count, total, ...words }: Bar, hasTranscripts: boolean): Html {
  return bar({
    ...words,
    link: hasTranscripts && opens && String(new URLSearchParams(opens)),
    count: count.toLocaleString('en-US'),
    total: total.toLocaleString('en-US'),
    share: percent(count / total),
    track: trackOf(count / total),
  });
}

function trackOf(share: number): Html {
  return track({ width: (share * 100).toFixed(1) });
}
