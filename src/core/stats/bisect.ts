const STEPS = 48;

/** The edge between `inside`, where the test holds, and `outside`, where it does not. */
export function bisect(inside: number, outside: number, holds: (point: number) => boolean): number {
  for (let step = 0; step < STEPS; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}
