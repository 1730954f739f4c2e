import { describePlace } from '../core/errors.js';
import { groupBy } from '../core/lists.js';
import { counted } from '../core/text.js';
import type { Run } from '../runs/run.js';
import type { LeftOut } from '../scoring/review/labels.js';
import { labelsFor, type PuzzleLabels } from '../scoring/review/puzzles.js';
import { applyLabels, type Rulings } from '../scoring/rulings.js';
import { note, warn } from './output.js';

const MOST_LISTED = 5;

/** Matches a labels file to a run, and says which of its rows gave no label. */
export function loadLabels(run: Run, file: string): PuzzleLabels {
  const found = labelsFor(run, file);
  warnOfLabels(file, found.leftOut);
  return found;
}

/** Applies labels, and returns what --json says of them. */
export function useLabels(run: Run, rulings: Rulings, { labels, leftOut }: PuzzleLabels) {
  const replaced = applyLabels(
    run,
    rulings,
    Array.from(labels, ([{ slot }, outcome]) => ({ ...slot, outcome })),
  );
  const earlier = replaced > 0 ? `, replacing ${counted(replaced, 'earlier label')}` : '';
  note(`Applied ${counted(labels.size, 'label')}${earlier}.`);
  return { applied: labels.size, replaced, leftOut };
}

export function warnOfLabels(file: string, leftOut: LeftOut[]): void {
  for (const [why, rows] of groupBy(leftOut, (row) => row.why)) {
    const lines = rows.slice(0, MOST_LISTED).map(({ line, cause }) => `${describePlace({ file, line })}: ${cause}`);
    const more = rows.length > MOST_LISTED ? [`...and ${rows.length - MOST_LISTED} more.`] : [];
    warn([`left out ${counted(rows.length, `${why} label`)}.`, ...lines, ...more].join('\n  '));
  }
}
