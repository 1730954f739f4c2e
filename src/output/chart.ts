/** A share from 0 to 1. Without its ends it is drawn as a bare point. */
export interface Share {
  value: number;
  low?: number;
  high?: number;
}

/** One colour and one symbol. Series take them in order, so the same order gives the same look in every chart. */
export interface Series {
  name: string;
  /** A step or a category with nothing measured has a null share. */
  points: { at: string; share: Share | null }[];
}

/** A rate against ordered steps, joined by lines. */
export interface StepChart {
  kind: 'steps';
  /** What the steps are, such as "Level". */
  x: string;
  y: string;
  steps: string[];
  series: Series[];
  /** A dashed line at this rate. */
  threshold?: number;
}

/** A rate for each of some categories, one under another. */
export interface IntervalChart {
  kind: 'intervals';
  x: string;
  categories: string[];
  series: Series[];
  threshold?: number;
}

/** One rate against another, with both intervals: a trade-off, or a map of quadrants. */
export interface PlaneChart {
  kind: 'plane';
  x: string;
  y: string;
  /** Points of one name are one series. A point that lacks a share keeps its look and is not drawn. */
  points: { name: string; x: Share | null; y: Share | null }[];
  /** Dashed lines, such as a budget or the edges of quadrants. */
  dividers?: { x?: number; y?: number };
  corners?: Partial<Record<'top-left' | 'top-right' | 'bottom-left' | 'bottom-right', string>>;
}

/** A chart as plain data. Every rate axis runs from 0 to 100%. */
export type Chart = StepChart | IntervalChart | PlaneChart;

export function seriesNamesOf(chart: Chart): string[] {
  return [...new Set((chart.kind === 'plane' ? chart.points : chart.series).map(({ name }) => name))];
}

export function spelt({ value, low, high }: Share): string {
  const points = (share: number) => (share * 100).toFixed(1);
  return `${points(value)}%${low === undefined || high === undefined ? '' : ` (${points(low)} to ${points(high)})`}`;
}
