import { groupBy } from '../core/lists.js';
import { counted, printable } from '../core/text.js';
import { renderPage, template } from '../output/page.js';
import type { Audit, Filter, Holding, Reversal, Said } from './audit.js';
import { cautionsOf, claimIn, historyOf, MODEL_HEAD, modelRow, nameOf, placeOf, summaryOf, topicIn } from './show.js';

/** A page shows the last rows of each kind, and a filter reaches the others. */
const MOST_ROWS = 2000;

const sheet = template(`{{#if rows.length}}{{#if title}}<h3>{{title}}</h3>{{/if}}
<div class="card sheet"><table>
<thead><tr>{{#each head}}<th scope="col">{{this}}</th>{{/each}}</tr></thead>
<tbody>{{#each rows}}<tr>{{#each this}}<td>{{this}}</td>{{/each}}</tr>
{{/each}}</tbody></table></div>{{/if}}`);

const statement = template('<p class="said">{{claim}}<br><span class="note">{{place}}</span></p>');

const body = template(`<main class="column"><h1>Ledger audit</h1>
<p class="lead">{{summary}}</p>
{{#each cautions}}<p class="caution verbatim">{{this}}</p>{{/each}}
{{#if anchor}}<p><span class="badge good">The chain of {{entries}} holds</span> <code>Anchor: {{anchor}}</code></p>{{/if}}
{{overview}}
{{#each models}}<h2>{{name}}</h2>{{contradictions}}{{holdings}}{{/each}}
<p class="note">This page is no proof. <code>trapset ledger verify</code> checks the ledger itself, and only an anchor
that was taken earlier rules out a cut or a rewrite. Eight hex digits stand for a puzzle, an answer or a system prompt: on
one puzzle, equal answers have equal digits.</p>
</main>`);

export function auditPage(audit: Audit, filter: Filter): string {
  const reversals = groupBy(audit.contradictions.slice(-MOST_ROWS), nameOf);
  const holdings = groupBy(audit.holdings.slice(-MOST_ROWS), nameOf);
  const cut = Math.max(audit.contradictions.length, audit.holdings.length) > MOST_ROWS;
  const shortened = `Only the last ${counted(MOST_ROWS, 'row')} of each kind are listed. A filter shows the others.`;
  const view = {
    summary: printable(summaryOf(audit, filter)),
    cautions: [...cautionsOf(audit), ...(cut ? [shortened] : [])].map(printable),
    anchor: audit.chain.anchor,
    entries: counted(audit.chain.entries, 'entry', 'entries'),
    overview: sheet({ head: MODEL_HEAD, rows: audit.models.map((row) => modelRow(row).map(printable)) }),
    models: audit.models.map(nameOf).map((name) => sectionOf(name, reversals.get(name), holdings.get(name))),
  };
  return renderPage({ title: 'Ledger audit', body: body(view), styles: 'ledger.css' });
}

function sectionOf(name: string, reversals: Reversal[] = [], holdings: Holding[] = []) {
  const topic = (row: Holding | Reversal) => printable(topicIn(row));
  const said = (each: Said, row: Holding | Reversal) =>
    statement({ claim: printable(claimIn(each, row)), place: printable(placeOf(each)) });
  return {
    name: printable(name),
    contradictions: sheet({
      title: 'Contradictions',
      head: ['Topic', 'It held', 'Then'],
      rows: reversals.map((row) => [topic(row), said(row.from, row), said(row.to, row)]),
    }),
    holdings: sheet({
      title: 'Latest claims',
      head: ['Topic', 'Claim', 'History'],
      rows: holdings.map((row) => [topic(row), said(row.latest, row), historyOf(row)]),
    }),
  };
}
