import type { PlotOptions } from '@observablehq/plot';
import { handlebars } from '../core/libraries.js';
import { printable } from '../core/text.js';
import { type Chart, seriesNamesOf } from './chart.js';
import { type Html, template } from './page.js';

const figure = template<{ svg: Html; legend: { name: string; swatch: Html }[] }>(`<div class="chart">{{svg}}
{{#if legend}}<ul class="legend">{{#each legend}}<li>{{swatch}}<span>{{name}}</span></li>{{/each}}</ul>{{/if}}</div>`);

/** A chart as inline SVG, with a legend. The plotting library is loaded only now. */
export async function drawChart(chart: Chart): Promise<Html> {
  const [{ plot }, { parseHTML }, { plotOf, swatch }] = await Promise.all([
    import('@observablehq/plot'),
    import('linkedom'),
    import('./marks.js'),
  ]);
  const { document } = parseHTML('<html></html>');
  function svgOf(options: PlotOptions): Html {
    const svg = plot({ ...options, document, className: 'plot' });
    // The shared stylesheet has these rules once for all charts.
    svg.querySelector('style').remove();
    return new (handlebars().SafeString)(svg.outerHTML);
  }
  const ariaLabel = chart.kind === 'intervals' ? chart.x : `${chart.y} against ${chart.x}`;
  return figure({
    svg: svgOf({ ...plotOf(chart), ariaLabel }),
    legend: seriesNamesOf(chart).map((name, index) => ({ name: printable(name), swatch: svgOf(swatch(index)) })),
  });
}
