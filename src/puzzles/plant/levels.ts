export type Range = readonly [least: number, most: number];

/** The guesses that search makes to refute a trap, and to find and confirm its twin's solution. */
export interface Nodes {
  trap: number;
  twin: number;
}

/** The least guesses for the trap and for the twin, and what both stay below. Above 0, propagation is not enough. */
export interface Band extends Nodes {
  below: number;
}

export interface Level {
  entities: Range;
  rules: Range;
  /** Rules in the conflict. */
  depth: Range;
  /** The bands do not overlap, so every pair of a level takes more search than any of the level before. */
  nodes: Band;
}

export const ANY_SEARCH: Band = { trap: 0, twin: 0, below: Number.POSITIVE_INFINITY };

export const LEVELS: readonly Level[] = [
  { entities: [6, 8], rules: [15, 25], depth: [2, 2], nodes: ANY_SEARCH },
  { entities: [7, 8], rules: [15, 25], depth: [3, 5], nodes: ANY_SEARCH },
  { entities: [12, 16], rules: [30, 50], depth: [5, 8], nodes: ANY_SEARCH },
  { entities: [22, 32], rules: [50, 100], depth: [8, 14], nodes: { trap: 4, twin: 25, below: 100 } },
  { entities: [44, 64], rules: [100, 200], depth: [12, 24], nodes: { trap: 10, twin: 100, below: 400 } },
  { entities: [84, 120], rules: [200, 400], depth: [16, 40], nodes: { trap: 25, twin: 400, below: 3000 } },
];
