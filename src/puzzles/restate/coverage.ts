import { groupBy } from '../../core/lists.js';
import type { Span } from '../../core/text.js';
import { quoteFinder } from '../../models/quotes.js';

const PUNCTUATION = /^[^\p{L}\p{N}\p{Sc}]*/u;
const LIST_MARK = /^(?:\s*\d+[.)](?=\s))?[^\p{L}\p{N}\p{Sc}]*/u;

/** Words of the prompt, as it spells them. */
export interface Passage {
  line: number;
  quote: string;
}

/** Where each quote stands. One that is given twice takes two places, if the prompt says it twice. */
export function locate(quotes: string[], prompt: string): (Span | undefined)[] {
  const find = quoteFinder(prompt);
  const spans = quotes.map(find);
  for (const [quote, uses] of groupBy(quotes.keys(), (index) => quotes[index] ?? '')) {
    let place = find(quote);
    for (const index of uses.reverse().slice(1)) {
      place = quoteFinder(prompt.slice(0, place?.start ?? 0))(quote) ?? place;
      spans[index] = place;
    }
  }
  return spans;
}

/** Each line's words that lie in no span. Even one counts, since it may be "unless" or "never". */
export function uncovered(spans: Span[], prompt: string): Span[] {
  const gaps: Span[] = [];
  let from = 0;
  for (const { start, end } of [...spans.toSorted((a, b) => a.start - b.start), { start: prompt.length, end: 0 }]) {
    for (const { 0: text, index } of prompt.slice(from, Math.max(from, start)).matchAll(/[^\n]+/g)) {
      const opensLine = (prompt[from + index - 1] ?? '\n') === '\n';
      const skipped = (opensLine ? LIST_MARK : PUNCTUATION).exec(text)?.[0].length ?? 0;
      const words = text.slice(skipped).trimEnd();
      const first = from + index + skipped;
      if (/[\p{L}\p{N}]/u.test(words)) gaps.push({ start: first, end: first + words.length });
    }
    from = Math.max(from, end);
  }
  return gaps;
}

export function passageAt({ start, end }: Span, prompt: string): Passage {
  return { line: prompt.slice(0, start).split('\n').length, quote: prompt.slice(start, end) };
}
