/** The `size` elements with the lowest ids. Ids are hashes, so that is a random sample, and a larger one contains it. */
export function lowest<T>(list: Iterable<T>, size: number, idOf: (element: T) => string): T[] {
  let kept: { id: string; element: T }[] = [];
  const trim = () => kept.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, size);
  for (const element of list) {
    // Trimming as it goes keeps a large run's replies out of memory.
    if (kept.push({ id: idOf(element), element }) > 2 * size) kept = trim();
  }
  return trim().map(({ element }) => element);
}
