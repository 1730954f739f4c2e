// A distribution over counts is the chance of 0, of 1, and so on.
import { range, sum } from '../lists.js';

/** For each count, the chance that so many marked things are among those drawn. */
export function hypergeometric(size: number, marked: number, draws: number): number[] {
  let chances = [1];
  for (let drawn = 0; drawn < draws; drawn++) {
    const before = chances;
    const hit = (count: number) => (marked - count) / (size - drawn);
    chances = range(0, Math.min(marked, drawn + 1)).map(
      (count) => (before[count] ?? 0) * (1 - hit(count)) + (before[count - 1] ?? 0) * hit(count - 1),
    );
  }
  return chances;
}

/** The distribution of the sum of two independent counts. */
export function convolved(first: number[], second: number[]): number[] {
  return range(0, first.length + second.length - 2).map((total) =>
    sum(second.map((chance, count) => chance * (first[total - count] ?? 0))),
  );
}
