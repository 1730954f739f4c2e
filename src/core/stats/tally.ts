/** Values by how often they occur. Puzzles' rates take few values, so a test costs the same at any size. */
export class Tally {
  size = 0;
  total = 0;
  private readonly bins = new Map<number, { value: number; count: number }>();

  static of(values: Iterable<number>): Tally {
    const tally = new Tally();
    for (const value of values) tally.add(value);
    return tally;
  }

  add(value: number, count = 1): void {
    const bin = this.bins.get(value);
    if (bin) bin.count += count;
    else this.bins.set(value, { value, count });
    this.size += count;
    this.total += value * count;
  }

  mirrored(): Tally {
    const mirror = new Tally();
    for (const { value, count } of this.bins.values()) mirror.add(-value, count);
    mirror.total = -this.total;
    return mirror;
  }

  /** Zero when weighting the values by this tilt moves their mean to `centre`. */
  tiltedSum(centre: number, tilt: number): number {
    let sum = 0;
    for (const { value, count } of this.bins.values())
      sum += (count * (value - centre)) / (1 + tilt * (value - centre));
    return sum;
  }
}
