/** Remembers the result for the latest argument alone, which suits work that comes in runs and is large to keep. */
export function keepingLatest<Given, Made>(make: (given: Given) => Made): (given: Given) => Made {
  let latest: { given: Given; made: Made } | undefined;
  return (given) => {
    if (!latest || latest.given !== given) latest = { given, made: make(given) };
    return latest.made;
  };
}

/** Remembers the result for every key. */
export function cached<Key extends string, T>(make: (key: Key) => T): (key: Key) => T {
  const made = new Map<Key, T>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}
