import { at } from '../core/lists.js';
import type { Span } from '../core/text.js';

/** Models lose spacing, emphasis, the curl of a quotation mark and the length of a dash. None carries a claim. */
const KEPT = /[^\s*_`'"‘’“”]/g;

/** Finds where a quote last stands in a text, as whole words. */
export function quoteFinder(text: string): (quote: string) => Span | undefined {
  const offsets = Array.from(text.matchAll(KEPT), ({ index }) => index);
  const haystack = squeezed(text);
  const splitsWord = (offset: number) =>
    offset > 0 && /^[\p{Script=Latin}\d]{2}$/u.test(text.slice(offset - 1, offset + 1));
  return (quote) => {
    const needle = squeezed(quote);
    if (!/[\p{L}\d]/u.test(needle)) return undefined;
    for (let found = haystack.lastIndexOf(needle); found >= 0; found = haystack.lastIndexOf(needle, found - 1)) {
      const [start, end] = [at(offsets, found), at(offsets, found + needle.length - 1) + 1];
      // "possible" is no quote from "impossible", nor "rule 1" from "rule 13".
      if (!splitsWord(start) && !splitsWord(end)) return { start, end };
      if (found === 0) break;
    }
    return undefined;
  };
}

/** Without the full stop, ellipsis or list mark that a model may add to a quote. */
export function withoutEnds(quote: string): string {
  return quote.replace(/^[\s.…*-]+|[\s.…,;]+$/g, '');
}

/** Only ASCII changes case, since other letters can change length with it. */
function squeezed(text: string): string {
  return (text.match(KEPT) ?? [])
    .join('')
    .replace(/[‐‑–—]/g, '-')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
