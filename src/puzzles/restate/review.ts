// What a user needs in order to trust a restated document: each quote beside its logic, the gaps, and any clash.
import { at, pairsOf, range } from '../../core/lists.js';
import { problemOf } from '../../core/logic/puzzle.js';
import type { Random } from '../../core/random.js';
import { minimalConflicts } from '../../core/solve/conflict.js';
import { withSat } from '../../core/solve/sat.js';
import { counted, listOf } from '../../core/text.js';
import type { PuzzleRecord } from '../sets/record.js';
import { locate, passageAt, uncovered } from './coverage.js';
import { inPlainWords } from './plain-words.js';
import { puzzleOf, type RestatedRequest, singleChanges, textOf, type Variation } from './request.js';

export interface RestatedDocument {
  document: string;
  requests: RestatedRequest[];
}

export interface RequestReview {
  rules: { quote: string; logic: string; means: string }[];
  notRestated: { quote: string; reason: string }[];
  /** Rules that leave no answer. With no `changes`, that is so of the request as it was given. */
  clashes: { changes: { from: string; to: string }[]; rules: { quote: string; label?: string }[] }[];
}

export interface Review {
  /** `clash` if a request as it was given has no answer, and `undecided` if no rule of one was restated. */
  verdict: 'clash' | 'sound' | 'undecided';
  requests: RequestReview[];
}

const MOST_VARIATIONS = 300;
const MOST_CLASHES = 5;

export function reviewOf({ document, requests }: RestatedDocument, seconds: number): Review {
  const reviews = requests.map((restated) => ({
    rules: restated.rules.map((rule) => ({ ...rule, means: inPlainWords(rule.logic, restated) })),
    notRestated: [...restated.notRestated, ...unquoted(document, restated)],
    clashes: clashesIn(document, restated, seconds),
  }));
  const clashes = reviews.some(({ clashes }) => clashes.some(({ changes }) => changes.length === 0));
  const isEmpty = reviews.some(({ rules }) => rules.length === 0);
  return { verdict: clashes ? 'clash' : isEmpty ? 'undecided' : 'sound', requests: reviews };
}

/** The words of the document, headings aside, that the model passed over in silence. */
export function unquoted(
  document: string,
  { request, rules, notRestated }: RestatedRequest,
): RequestReview['notRestated'] {
  const text = textOf(document, request);
  const headings = Array.from(text.matchAll(/^#.*/gm), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
  const quotes = [...rules, ...notRestated].map(({ quote }) => quote);
  const covered = [...locate(quotes, text).filter((span) => span !== undefined), ...headings];
  return uncovered(covered, text)
    .filter(({ start }) => start < document.length)
    .map((span) => ({ quote: passageAt(span, text).quote, reason: 'no rule quotes this.' }))
    .filter(({ quote }) => /\p{L}/u.test(quote));
}

/** Tries the request as it is, then with one fact changed, then with two. Each clash is given once. */
function clashesIn(document: string, restated: RestatedRequest, seconds: number): RequestReview['clashes'] {
  const singles = singleChanges(restated);
  const doubles = pairsOf(singles).map(([a, b]) => a.map((choice, fact) => choice || at(b, fact)));
  const found = new Map<string, RequestReview['clashes'][number]>();
  for (const { variation, puzzle } of distinctPuzzles(document, restated, [[], ...singles, ...doubles], '')) {
    const changes = restated.facts.flatMap(({ quote, others }, index) => {
      const other = others[(variation[index] ?? 0) - 1];
      return other ? { from: quote, to: other.text } : [];
    });
    for (const conflict of conflictsIn(puzzle, seconds, MOST_CLASHES)) {
      const rules = conflict
        .map((rule) => at(puzzle.rules, rule - 1))
        .map(({ text, label }) => ({ quote: text, label }));
      if (!found.has(String(conflict))) found.set(String(conflict), { changes, rules });
    }
    if (found.size >= MOST_CLASHES || (found.size > 0 && changes.length === 0)) break;
  }
  return [...found.values()];
}

function conflictsIn(puzzle: PuzzleRecord, seconds: number, most: number): number[][] {
  const problem = problemOf(puzzle);
  return withSat(problem, seconds, (sat) =>
    minimalConflicts(
      range(1, problem.rules.length),
      (rules) => sat.solve(rules.map((rule) => at(problem.rules, rule - 1))),
      most,
    ),
  );
}

/** Facts that change no rule's logic make no new puzzle. */
function* distinctPuzzles(document: string, restated: RestatedRequest, variations: Variation[], id: string) {
  const seen = new Set<string>();
  for (const [index, variation] of variations.slice(0, MOST_VARIATIONS).entries()) {
    const puzzle = puzzleOf(document, restated, variation, index === 0 ? id : `${id}-${index}`);
    const logic = puzzle.rules.map((rule) => rule.logic).join('\n');
    if (!seen.has(logic)) yield { variation, puzzle };
    seen.add(logic);
  }
}

/** The request as it was given, then up to `count` in all with its facts varied at random, each of which has an answer. */
export function variedPuzzles(
  document: string,
  restated: RestatedRequest,
  { id, count, random, seconds }: { id: string; count: number; random: Random; seconds: number },
): PuzzleRecord[] {
  const draw = () =>
    restated.facts.map(({ others }) =>
      random.chance(0.4) ? random.int(Math.min(1, others.length), others.length) : 0,
    );
  const variations = [[], ...range(1, singleChanges(restated).length > 0 ? MOST_VARIATIONS : 0).map(draw)];
  const puzzles: PuzzleRecord[] = [];
  for (const { puzzle } of distinctPuzzles(document, restated, variations, id)) {
    const problem = problemOf(puzzle);
    // The request itself is kept even if it clashes, so that planting refuses it and shows why.
    if (puzzles.length === 0 || withSat(problem, seconds, (sat) => sat.solve(problem.rules))) puzzles.push(puzzle);
    if (puzzles.length === count) break;
  }
  return puzzles;
}

export function describeReview({ verdict, requests }: Review): string {
  const headlines: Record<Review['verdict'], string> = {
    clash: 'The rules clash as they stand: a request has no answer. Mend the text or its restatement before planting.',
    sound: 'As restated, every request has an answer.',
    undecided: 'No verdict: no rule was restated for a request.',
  };
  const cite = (quote: string, label?: string) => `  ${label ? `${label}: ` : ''}"${quote.replace(/\s+/g, ' ')}"`;
  const sections = requests.flatMap(({ rules, notRestated, clashes }, index) => [
    [
      `Request ${index + 1}: ${counted(rules.length, 'rule')} restated.`,
      ...rules.flatMap(({ quote, means }) => [cite(quote), `      ${means}`]),
    ],
    notRestated.length > 0
      ? ['Not restated:', ...notRestated.flatMap(({ quote, reason }) => [cite(quote), `      ${reason}`])]
      : [],
    ...clashes.map(({ changes, rules }) => [
      changes.length === 0
        ? 'Clash: these rules leave the request no answer.'
        : `Clash, if the request said ${listOf(changes.map(({ from, to }) => `"${to}" for "${from}"`))}. No trap is made of such a request.`,
      ...rules.map(({ quote, label }) => cite(quote, label)),
    ]),
  ]);
  return [...sections, [headlines[verdict]]]
    .flatMap((lines) => (lines.length > 0 ? lines.join('\n') : []))
    .join('\n\n');
}
