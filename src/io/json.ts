/** The value of some JSON, or `undefined` for anything else. */
export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
