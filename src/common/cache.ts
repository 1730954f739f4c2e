/** Remembers the result for the latest argument alone, which suits work that comes in runs and is large to keep. */
export function keepingLatest<Given, Made>(make: (given: Given) => Made): (given: Given) => Made {
  let latest: { given: Given; made: Made } | undefined;
  return (given) => {
    if (!latest || latest.given !== given) latest = { given, made: make(given) };
    return latest.made;
  };
}
