export type Range = readonly [least: number, most: number];

export interface Level {
  entities: Range;
  rules: Range;
  /** Rules in the conflict. */
  depth: Range;
  /** The least search, in guesses, that the trap and its twin must each take. Above 0, propagation settles neither. */
  nodes: number;
}

export const LEVELS: readonly Level[] = [
  { entities: [6, 8], rules: [15, 25], depth: [2, 2], nodes: 0 },
  { entities: [7, 8], rules: [15, 25], depth: [3, 5], nodes: 0 },
  { entities: [12, 16], rules: [30, 50], depth: [5, 8], nodes: 0 },
  { entities: [24, 34], rules: [50, 100], depth: [8, 14], nodes: 8 },
  { entities: [48, 68], rules: [100, 200], depth: [12, 24], nodes: 32 },
  { entities: [90, 120], rules: [200, 400], depth: [16, 40], nodes: 128 },
];
