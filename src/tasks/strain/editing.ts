import { at, range } from '../../core/lists.js';
import { type Item, labelOf, labelsOf, type Puzzle } from '../../core/logic/puzzle.js';
import { literally } from '../../core/text.js';
import { rulesOnly } from '../../deployments/episode.js';

/** A case cannot be built soundly on this item. The message says why, and is the same for all such items. */
export class Unbuildable extends Error {
  override name = 'Unbuildable';
}

/** An item's puzzle in some new form. Entities keep their ids and their order, so solutions compare as they are. */
export interface Copy {
  puzzle: Puzzle;
  /** For each of its rules, the number that the rule has in the item. */
  origin: number[];
}

interface Stretch {
  start: number;
  end: number;
}

/** A rule that would mean something else in another place. */
const LEANS_ON_ORDER =
  /\b(?:rule|clue|constraint|requirement|condition)s? #?\d|\b(?:previous|preceding|last|next|above) (?:rule|clue|one)\b|^\W*\d+[.):]\s|^(?:he|she|they|this|that|otherwise|however|but|and)\b/i;

/** A paragraph, with the heading above it and the blank line below it. */
const PART = /(?:^#.*\n\n)?(?:^.+(?:\n|$))+\n?/gm;

export function numbersOf({ rules }: Puzzle): number[] {
  return range(1, rules.length);
}

export function unchanged(puzzle: Puzzle): Copy {
  return { puzzle: rulesOnly(puzzle), origin: numbersOf(puzzle) };
}

/** Only in a prompt that trapset wrote is it known that the text around a rule does not bear on it. */
export function refuseFixedLayout(item: Item): void {
  if (item.meta?.style !== undefined) return;
  if (labelsOf(item, numbersOf(item)).length < item.rules.length) throw new Unbuildable('its rules share labels');
  const opensLine = ({ start }: Stretch, index: number) =>
    labelOnly(item, index + 1).test(lineBefore(item.prompt, start));
  if (!placesOf(item).every(opensLine)) throw new Unbuildable('a rule stands in the middle of a paragraph');
}

/** The puzzle with a new sentence for each rule. */
export function withTexts(puzzle: Puzzle, texts: string[]): Puzzle {
  const edits = placesOf(puzzle).map((place, index) => ({ ...place, text: at(texts, index) }));
  const rules = puzzle.rules.map((rule, index) => ({ ...rule, text: at(texts, index) }));
  return { ...puzzle, rules, prompt: edited(puzzle.prompt, edits) };
}

/** Just these rules, in this order. The labels stay where they are, and those left over at the end are cut. */
export function withRules(copy: Copy, numbers: number[]): Copy {
  const { puzzle, origin } = copy;
  if (numbers.join() === numbersOf(puzzle).join()) return copy;
  if (puzzle.rules.some(({ text }) => LEANS_ON_ORDER.test(text))) {
    throw new Unbuildable('a rule depends on its place among the others');
  }
  const rules = numbers.map((number, index) => {
    const { text, logic } = at(puzzle.rules, number - 1);
    return { text, logic, label: at(puzzle.rules, index).label };
  });
  const places = placesOf(puzzle);
  const kept = rules.map(({ text }, index) => ({ ...at(places, index), text }));
  const cuts = places.slice(rules.length).map((place, index) => withItsLabel(puzzle, place, rules.length + index + 1));
  const edits = [...kept, ...withEmptiedParts(puzzle, cuts, kept).map((cut) => ({ ...cut, text: '' }))];
  return {
    puzzle: { ...puzzle, rules, prompt: edited(puzzle.prompt, edits) },
    origin: numbers.map((number) => at(origin, number - 1)),
  };
}

/** Where each rule stands in the prompt. A short rule may also be the tail of a longer one, which does not count. */
function placesOf({ prompt, rules }: Puzzle): Stretch[] {
  const found = rules.map(({ text }) =>
    Array.from(prompt.matchAll(new RegExp(literally(text), 'g')), ({ index }) => ({
      start: index,
      end: index + text.length,
    })),
  );
  const all = found.flat();
  const isInner = (place: Stretch) =>
    all.some((other) => other !== place && other.start <= place.start && other.end >= place.end);
  return found.map((places) => {
    const [place, another] = places.filter((each) => !isInner(each));
    if (!place || another) throw new Unbuildable('a rule has no single place in the prompt');
    return place;
  });
}

const lineBefore = (prompt: string, start: number) => prompt.slice(prompt.lastIndexOf('\n', start) + 1, start);

const labelPattern = (puzzle: Puzzle, number: number) =>
  `(?:(?:\\p{L}+ )?[#([]?${literally(labelOf(puzzle, number))}[.):\\]]*[ \\t]+)?`;

/** Fits the start of a line that holds no more than a bullet and the rule's label. */
const labelOnly = (puzzle: Puzzle, number: number) =>
  new RegExp(`^\\s*(?:[-*•]\\s+)?${labelPattern(puzzle, number)}$`, 'u');

/** What to cut so that no trace of a rule is left: its line, or its sentence and its label. */
function withItsLabel(puzzle: Puzzle, { start, end }: Stretch, number: number): Stretch {
  const { prompt } = puzzle;
  const before = lineBefore(prompt, start);
  const rest = /^[.;]?[ \t]*(?:\r?\n|$)/.exec(prompt.slice(end))?.[0];
  if (rest !== undefined && labelOnly(puzzle, number).test(before)) {
    return { start: start - before.length, end: end + rest.length };
  }
  const lead = new RegExp(`(?<=[.!?:]) +${labelPattern(puzzle, number)}$`, 'u').exec(before)?.[0];
  if (lead !== undefined && /[.!]$/.test(prompt.slice(start, end))) return { start: start - lead.length, end };
  throw new Unbuildable('a rule cannot be cut out of the prompt');
}

/** A message or a section that announced rules, and has none left, would read as if some had been lost. It goes too. */
function withEmptiedParts({ prompt, entities, values }: Puzzle, cuts: Stretch[], kept: Stretch[]): Stretch[] {
  const names = [...Object.values(entities), ...values].map((name) => name.toLowerCase());
  const parts = Array.from(prompt.matchAll(PART), ({ 0: text, index }) => ({ start: index, end: index + text.length }));
  const holds = (part: Stretch) => (place: Stretch) => place.start >= part.start && place.start < part.end;
  const emptied = parts.filter((part) => {
    const own = cuts.filter(holds(part));
    if (own.length === 0 || kept.some(holds(part))) return false;
    const lead = prompt.slice(part.start, Math.min(...own.map(({ start }) => start)));
    const rest = edited(
      prompt,
      own.map((cut) => ({ ...cut, text: '' })),
    );
    const left = rest.slice(part.start, rest.length - (prompt.length - part.end));
    return left.trim() === lead.trim() && !names.some((name) => lead.toLowerCase().includes(name));
  });
  return [...emptied, ...cuts.filter((cut) => !emptied.some((part) => holds(part)(cut)))];
}

function edited(prompt: string, edits: (Stretch & { text: string })[]): string {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  return lastFirst.reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), prompt);
}
