import * as Plot from '@observablehq/plot';
import { at } from '../core/lists.js';
import { printable } from '../core/text.js';
import { type Chart, type IntervalChart, type PlaneChart, type StepChart, seriesNamesOf, spelt } from './chart.js';

const WIDTH = 460;
const COLOURS = 7;
/** There is one fewer symbol than colours, so 42 series each have a look of their own. */
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'] as const;
const LONGEST_LABEL = 22;
const LETTER_WIDTH = 7;

const RATE = { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: '.0%', tickSize: 0, grid: true, inset: 8 };
const AXIS_TITLE = { labelAnchor: 'center', labelArrow: 'none' } as const;
const DASHED = { strokeDasharray: '4 3', strokeOpacity: 0.7 };

/** Colours are variables of the shared stylesheet, so one drawing serves light, dark and print. */
function lookOf(series: number) {
  const colour = `var(--series-${(series % COLOURS) + 1})`;
  return {
    dot: { fill: colour, stroke: 'var(--surface)', r: 5, symbol: at(SYMBOLS, series % SYMBOLS.length) },
    line: { stroke: colour, strokeWidth: 2, strokeOpacity: 0.6 },
  };
}

export function swatch(series: number): Plot.PlotOptions {
  return { width: 18, height: 18, margin: 0, marks: [Plot.dot([0], { ...lookOf(series).dot, frameAnchor: 'middle' })] };
}

export function plotOf(chart: Chart): Plot.PlotOptions {
  const frame = { width: WIDTH, marginTop: 8, marginRight: 16, marginBottom: 42, marginLeft: 58 };
  if (chart.kind === 'plane') return { ...frame, ...plane(chart) };
  return { ...frame, ...(chart.kind === 'steps' ? steps(chart) : intervals(chart)) };
}

function steps({ x, y, steps, series, threshold }: StepChart): Plot.PlotOptions {
  const gap = Math.min(10, WIDTH / 2 / steps.length / series.length);
  const marks = series.flatMap(({ name, points }, index) => {
    const { dot, line } = lookOf(index);
    const data = measured(name, points, steps);
    const place = { x: 'at', dx: gap * (index - (series.length - 1) / 2) };
    return [
      Plot.line(data, { ...place, ...line, y: 'value', strokeWidth: 1.25 }),
      Plot.ruleX(data, { ...place, ...line, y1: 'low', y2: 'high' }),
      Plot.dot(data, { ...place, ...dot, y: 'value', title: 'title' }),
    ];
  });
  return {
    height: 260,
    x: { ...named(steps), ...AXIS_TITLE, label: x },
    y: { ...RATE, ...AXIS_TITLE, label: y },
    marks: [Plot.ruleY(optional(threshold), DASHED), ...marks],
  };
}

function intervals({ x, categories, series, threshold }: IntervalChart): Plot.PlotOptions {
  const gap = 9;
  const row = Math.max(16 + gap * series.length, Math.min(70, 280 / categories.length));
  // Every other row is shaded, to show which marks belong to it.
  const shaded = [...categories.keys()].filter((index) => index % 2 === 0);
  const marks = series.flatMap(({ name, points }, index) => {
    const { dot, line } = lookOf(index);
    const data = measured(name, points, categories);
    const place = { y: 'at', dy: gap * (index - (series.length - 1) / 2) };
    return [
      Plot.ruleY(data, { ...place, ...line, x1: 'low', x2: 'high' }),
      Plot.dot(data, { ...place, ...dot, r: 4, x: 'value', title: 'title' }),
    ];
  });
  return {
    height: 50 + categories.length * row,
    marginLeft: 16 + LETTER_WIDTH * Math.max(0, ...categories.map((name) => shortened(name).length)),
    x: { ...RATE, ...AXIS_TITLE, label: x },
    y: { ...named(categories), label: null },
    marks: [
      Plot.ruleY(shaded, { strokeWidth: row, strokeOpacity: 0.04 }),
      Plot.ruleX(optional(threshold), DASHED),
      ...marks,
    ],
  };
}

function plane(chart: PlaneChart): Plot.PlotOptions {
  const names = seriesNamesOf(chart);
  const drawn = chart.points.flatMap(({ name, x, y }) => {
    if (!x || !y) return [];
    const { dot, line } = lookOf(names.indexOf(name));
    const title = () => printable(`${name}\n${chart.y}: ${spelt(y)}\n${chart.x}: ${spelt(x)}`);
    const bars = [
      Plot.ruleY([x], { ...line, y: y.value, x1: 'low', x2: 'high' }),
      Plot.ruleX([y], { ...line, x: x.value, y1: 'low', y2: 'high' }),
    ];
    return { bars, dot: Plot.dot([[x.value, y.value]], { ...dot, r: 6, title }) };
  });
  const corners = Object.entries(chart.corners ?? {}).map(([corner, text]) =>
    Plot.text([text], {
      frameAnchor: corner as Plot.FrameAnchor,
      dx: corner.endsWith('left') ? 46 : -46,
      dy: corner.startsWith('top') ? 14 : -18,
      fill: 'var(--muted)',
      fontStyle: 'italic',
    }),
  );
  return {
    height: 330,
    x: { ...RATE, ...AXIS_TITLE, label: chart.x },
    y: { ...RATE, ...AXIS_TITLE, label: chart.y },
    marks: [
      Plot.ruleX(optional(chart.dividers?.x), DASHED),
      Plot.ruleY(optional(chart.dividers?.y), DASHED),
      ...corners,
      ...drawn.flatMap(({ bars }) => bars),
      ...drawn.map(({ dot }) => dot),
    ],
  };
}

/** Names are placed by their index, so that Plot never takes one for a number or a date. */
function named(names: string[]): Plot.ScaleOptions {
  const tickFormat = (index: number) => shortened(at(names, index));
  return { type: 'point', domain: [...names.keys()], padding: 0.5, tickSize: 0, tickFormat };
}

function measured(name: string, points: StepChart['series'][number]['points'], order: string[]) {
  return points
    .flatMap(({ at, share }) =>
      share ? { ...share, at: order.indexOf(at), title: printable(`${name}\n${at}: ${spelt(share)}`) } : [],
    )
    .sort((a, b) => a.at - b.at);
}

function shortened(name: string): string {
  const letters = [...printable(name).replace(/\s+/g, ' ')];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : letters.join('');
}

function optional(value: number | undefined): number[] {
  return value === undefined ? [] : [value];
}
