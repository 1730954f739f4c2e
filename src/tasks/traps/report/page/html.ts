import { sum } from '../../../../core/lists.js';
import { counted, printable } from '../../../../core/text.js';
import { type Block, htmlOf } from '../../../../output/blocks.js';
import type { Chart } from '../../../../output/chart.js';
import { percent } from '../../../../output/layout.js';
import { type Html, renderPage, template } from '../../../../output/page.js';
import { FIGURE_KEYS, FIGURES } from '../../../../scoring/figures.js';
import { MEANING } from '../../../../scoring/outcome.js';
import type { Overview } from '../overview.js';
import type { Report } from '../report.js';
import {
  failuresOf,
  findingSection,
  ratesSection,
  slicesSection,
  steadinessSection,
  TITLE,
  unsettledSection,
} from '../sections.js';
import { settingsSection } from '../settings.js';
import { reportData } from './archive.js';

const body = template<{ title: string; scope: string; transcripts: boolean; top: Html; bars: Html; rest: Html }>(`
<main class="column">
<header><h1>{{title}}</h1><span class="muted">{{scope}}</span>
{{#if transcripts}}<span class="badge warn">Private: holds puzzles and keys</span>
{{else}}<span class="badge good">Public: figures only</span>{{/if}}</header>
{{top}}
<h2>Failure patterns</h2>
{{#if transcripts}}<p class="note screen-only">Choose a bar to read its transcripts.</p>{{/if}}
{{bars}}
{{#if transcripts}}
<h2>Puzzles by runs</h2>
<p class="note">A column is a puzzle, the hardest first, and a square is one run of it:
<span class="cell pass"></span> passed, <span class="cell fail"></span> failed,
<span class="cell unsettled"></span> missing, truncated or unsure.
<span class="screen-only">Choose a square, or <a href="#" id="browse">browse all transcripts</a>.</span></p>
<div class="charts" id="grids"></div>
<noscript><p class="caution">The grid and the transcripts need JavaScript.</p></noscript>
{{/if}}
{{rest}}
</main>`);

const bars = template(`<div class="charts">{{#each kinds}}
<figure class="card failures"><figcaption>On {{kind}}s</figcaption>
{{#each arms}}<h3>{{name}}{{#if otherwise}} <span class="muted">{{otherwise}}</span>{{/if}}</h3>
{{#each failures}}<button class="bar" title="{{meaning}}" data-arm="{{../index}}" data-kind="{{../../kind}}" data-outcome="{{outcome}}"{{#unless @root.transcripts}} disabled{{/unless}}>
<span>{{outcome}}</span><span class="track"><span style="width: {{width}}%"></span></span><span class="number">{{share}} <span class="muted">({{count}})</span></span>
</button>{{/each}}{{/each}}
{{#if meanings}}<dl class="note">{{#each meanings}}<div><dt>{{outcome}}</dt> <dd>{{meaning}}</dd></div>{{/each}}</dl>{{/if}}
</figure>{{/each}}</div>`);

/** Without the report behind the overview, the page has no transcripts, no data and no script. */
export async function htmlReport(overview: Overview, report?: Report): Promise<string> {
  const transcripts = report !== undefined;
  const top = [
    ...findingSection(overview),
    ...headlineCharts(overview),
    ...ratesSection(overview),
    ...unsettledSection(overview),
  ];
  const rest = [slicesSection, steadinessSection, settingsSection].flatMap((section) => section(overview));
  return renderPage({
    title: TITLE,
    styles: 'report.css',
    ...(report && { script: 'report.js', data: reportData(report.arms) }),
    canaries: report?.arms.map(({ run }) => run.set.canary),
    body: body({
      title: TITLE,
      scope: scopeOf(overview),
      transcripts,
      top: await htmlOf(top),
      bars: bars({ transcripts, kinds: (['trap', 'control'] as const).map((kind) => barsOn(kind, overview)) }),
      rest: await htmlOf(rest),
    }),
  });
}

function scopeOf({ results, sets }: Overview): string {
  const total = (counts: number[], thing: string) => counted(sum(counts), thing);
  return [
    counted(results.length, 'arm'),
    total(
      sets.map(({ traps }) => traps),
      'trap',
    ),
    total(
      sets.map(({ controls }) => controls),
      'control',
    ),
    total(
      results.map(({ samples }) => samples),
      'sample',
    ),
  ].join(' · ');
}

function headlineCharts({ results }: Overview): Block[] {
  const points = results.map(({ arm, falseAlarmRate, catchRate }) => ({ name: arm, x: falseAlarmRate, y: catchRate }));
  const corners = { 'top-left': 'discerning', 'bottom-left': 'misses conflicts', 'bottom-right': 'flags everything' };
  const plane: Chart = { kind: 'plane', x: 'False-alarm rate', y: 'Catch rate', points, corners };
  const series = results.map((result) => ({
    name: result.arm,
    points: FIGURE_KEYS.map((figure) => ({ at: FIGURES[figure].name, share: result[figure] })),
  }));
  const categories = FIGURE_KEYS.map((figure) => FIGURES[figure].name);
  const charts: { title: string; chart: Chart }[] = [
    ...(points.some(({ x, y }) => x && y) ? [{ title: 'Catches against false alarms', chart: plane }] : []),
    { title: 'The four rates', chart: { kind: 'intervals', x: 'Rate, with its 95% interval', categories, series } },
  ];
  return [{ kind: 'charts', charts }];
}

function barsOn(kind: 'trap' | 'control', { results, mustStop }: Overview) {
  const arms = results.map((result, index) => {
    const { replies, failures } = failuresOf(result, `${kind}s`, mustStop);
    return {
      index,
      name: printable(result.arm),
      otherwise: failures.length === 0 && (replies > 0 ? 'no failures' : 'no replies'),
      failures: failures.map(([outcome, count]) => ({
        outcome,
        meaning: MEANING[outcome],
        count: count.toLocaleString('en-US'),
        share: percent(count / replies),
        width: ((count / replies) * 100).toFixed(1),
      })),
    };
  });
  const meanings = new Map(arms.flatMap(({ failures }) => failures).map((failure) => [failure.outcome, failure]));
  return { kind, arms, meanings: [...meanings.values()] };
}
