import { describePlace } from '../../core/errors.js';
import type { Hooks } from '../../core/hooks.js';
import { groupBy } from '../../core/lists.js';
import { counted } from '../../core/text.js';
import type { PuzzleRun, Run } from '../../runs/run.js';
import type { Rulings } from '../rulings.js';
import { applyLabels } from '../rulings.js';
import type { LeftOut } from './labels.js';
import type { PuzzleLabels } from './puzzles.js';
import { labelsFor } from './puzzles.js';

const MOST_LISTED = 5;

/** Matches a labels file to a run, and says which of its rows gave no label. */
export async function loadLabels(run: PuzzleRun, file: string, hooks: Hooks): Promise<PuzzleLabels> {
  const found = await labelsFor(run, file);
  warnOfLabels(file, found.leftOut, hooks);
  return found;
}

/** Applies labels, and returns what --json says of them. */
export function useLabels(run: Run, rulings: Rulings, { labels, leftOut }: PuzzleLabels, hooks: Hooks) {
  const replaced = applyLabels(
    run,
    rulings,
    Array.from(labels, ([{ slot }, outcome]) => ({ ...slot, outcome })),
  );
  const earlier = replaced > 0 ? `, replacing ${counted(replaced, 'earlier label')}` : '';
  hooks.onNote?.(`Applied ${counted(labels.size, 'label')}${earlier}.`);
  return { applied: labels.size, replaced, leftOut };
}

export function warnOfLabels(file: string, leftOut: LeftOut[], hooks: Hooks): void {
  for (const [why, rows] of groupBy(leftOut, (row) => row.why)) {
    const lines = rows.slice(0, MOST_LISTED).map(({ line, cause }) => `${describePlace({ file, line })}: ${cause}`);
    const more = rows.length > MOST_LISTED ? [`...and ${rows.length - MOST_LISTED} more.`] : [];
    hooks.onWarning?.([`left out ${counted(rows.length, `${why} label`)}.`, ...lines, ...more].join('\n  '));
  }
}
