import { bisect } from './bisect.js';

/** The chance that a standard normal variable lies further than z from 0: erfc(z / sqrt 2). */
export function twoTails(z: number): number {
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z > 3) {
    // Laplace's continued fraction keeps its precision far out, where the series would cancel.
    let fraction = z;
    for (let depth = 100; depth > 0; depth--) fraction = z + depth / fraction;
    return (2 * density) / fraction;
  }
  let series = 0;
  for (let term = z, odd = 3; term > 1e-17; term *= (z * z) / odd, odd += 2) series += term;
  return 1 - 2 * density * series;
}

const known = new Map<number, number>();

/** The z of a two-sided interval: 1.96 for a level of 0.95. */
export function criticalValue(level: number): number {
  const z = known.get(level) ?? bisect(0, 40, (point) => twoTails(point) > 1 - level);
  known.set(level, z);
  return z;
}
