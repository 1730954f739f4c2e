const NUMBERED =
  /^[ \t]*(#+ *|\*\*)?((?:section|rule|article|clause) |§ ?)?([A-Z]{0,2}\d+(?:\.\d+)*)([.):]?)\**[ \t]+(.)/i;

/**
 * What a reply would call the rules at these offsets: the number of the clause or the section in which each stands.
 * Beside those, a rule with no number needs a label too, or its position could be taken for a section.
 */
export function labelsFor(document: string, offsets: number[]): (string | undefined)[] {
  const marks = marksIn(document);
  const labels = offsets.map((offset) =>
    offset < document.length ? marks.findLast(({ start }) => start <= offset)?.label : undefined,
  );
  if (labels.every((label) => label === undefined)) return labels;
  const stem = labels.some((label) => label?.startsWith('R')) ? 'U' : 'R';
  let unnumbered = 0;
  return labels.map((label) => label ?? `${stem}${++unnumbered}`);
}

/** Each place where a numbered part starts, or where a heading without a number ends one. */
function marksIn(document: string): { start: number; label?: string }[] {
  let numberedDepth = Number.POSITIVE_INFINITY;
  const marks = Array.from(document.matchAll(/^.+/gm)).flatMap(({ 0: line, index: start }) => {
    const [, heading, word, label = '', stop, next = ''] = NUMBERED.exec(line) ?? [];
    const depth = /^#+/.exec(line)?.[0].length;
    // A wrapped line may open with "14 days" or "7.5 hours".
    const isNumber = label !== '' && (stop || heading || ((word || /\D/.test(label)) && !/\p{Ll}/u.test(next)));
    if (isNumber) {
      numberedDepth = depth ?? numberedDepth;
      return { start, label: label as string | undefined, isListItem: !heading && !word && /^\d+$/.test(label) };
    }
    return depth && depth <= numberedDepth ? { start, label: undefined, isListItem: false } : [];
  });
  // Lists that each start again at 1 give no rule a name of its own.
  const labels = marks.flatMap(({ label }) => label ?? []);
  return new Set(labels).size === labels.length ? marks : marks.filter(({ isListItem }) => !isListItem);
}
