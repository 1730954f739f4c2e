import { createHash, randomBytes } from 'node:crypto';
import seedrandom from 'seedrandom';
import { at, sum } from './lists.js';

/** 128 random bits, as text. */
export function freshSeed(): string {
  return randomBytes(16).toString('hex');
}

/** 64 hex digits that depend on every part and reveal none of them. */
export function derive(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** A repeatable stream of choices. */
export class Random {
  /** A number in [0, 1). */
  readonly next: () => number;

  /** The parts are hashed because seedrandom gives the seeds "1" and "11" the same stream. */
  constructor(...seed: (string | number)[]) {
    this.next = seedrandom.xor128(derive(...seed));
  }

  /** A whole number from `low` to `high`, both included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(list: readonly T[]): T {
    return at(list, this.int(0, list.length - 1));
  }

  weighted<T>(list: readonly T[], weightOf: (element: T) => number): T {
    let left = this.next() * sum(list.map(weightOf));
    for (const element of list) {
      left -= weightOf(element);
      if (left < 0) return element;
    }
    return at(list, list.length - 1);
  }

  /** Up to `count` different elements, in random order. */
  sample<T>(list: readonly T[], count: number): T[] {
    const pool = [...list];
    const size = Math.min(count, pool.length);
    for (let index = 0; index < size; index++) {
      const other = this.int(index, pool.length - 1);
      [pool[index], pool[other]] = [at(pool, other), at(pool, index)];
    }
    return pool.slice(0, size);
  }

  shuffle<T>(list: readonly T[]): T[] {
    return this.sample(list, list.length);
  }
}
