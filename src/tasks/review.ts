import { join } from 'node:path';
import { describePlace, errorAt, InputError } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { groupBy } from '../core/lists.js';
import { counted } from '../core/text.js';
import { refuseAsOutput, writePrivate } from '../io/write.js';
import type { Label } from '../scoring/decision.js';
import type { Labelling, Subject } from '../scoring/review/labelling.js';
import { randomSample } from '../scoring/review/labelling.js';
import { type Labels, readLabels } from '../scoring/review/labels.js';
import { applyLabels } from '../scoring/rulings.js';
import { open } from './open.js';
import type { OpenedRun } from './task.js';

export interface ReviewOptions {
  /** Only the replies that are still unsure. */
  unsure?: boolean;
  /** The size of a random sample, which is the same each time. */
  sample?: number;
  /** Where to write the page. By default, in the run. */
  out?: string;
  force?: boolean;
}

/** A browser opens a page of this many with ease, and nobody labels more. */
export const MOST_REPLIES = 10_000;
const MOST_LISTED = 5;

/** Writes a page on which a person labels a run's replies blind. With no reply to label, it writes none. */
export async function review(address: string, options: ReviewOptions) {
  const { unsure, sample = MOST_REPLIES + 1, out, force } = options;
  if (out !== undefined) refuseAsOutput(out, force);
  const opened = await open(address);
  const { run, task, rulings } = opened;
  const labelling = labellingOf(opened);
  if (out === undefined && run.folders?.[0]?.files) {
    throw new InputError('the run is locked, so the page cannot go in it. Add --out, as in --out review.html.');
  }
  function* candidates(): Generator<Subject> {
    for (const subject of labelling.subjects(run, {}, rulings))
      if (subject.target.outcomes.length > 0 && (subject.unsure || !unsure)) yield subject;
  }
  const chosen = randomSample(candidates(), sample);
  if (chosen.length > MOST_REPLIES) {
    throw new InputError(`a page holds at most ${counted(MOST_REPLIES, 'reply', 'replies')}. Add --sample N.`);
  }
  const file = chosen.length === 0 ? null : (out ?? join(run.folders?.[0]?.path ?? '', 'review.html'));
  if (file !== null) {
    const { reviewPage } = await import('../scoring/review/page.js');
    writePrivate(file, reviewPage(labelling.cards(run, chosen), run.set ? [run.set.canary] : []));
  }
  return { file, replies: chosen.length, takesLabels: !task.refuses?.labels };
}

export function labellingOf({ name, task }: OpenedRun): Labelling {
  if (task.labelling) return task.labelling;
  throw errorAt({ file: name }, `${task.title} have nothing that a person can label.`);
}

/** Matches a labels file to a run, and says which of its rows gave no label. */
export async function loadLabels(opened: OpenedRun, file: string, { onWarning }: Hooks): Promise<Labels> {
  const labelling = labellingOf(opened);
  const targets = Array.from(labelling.subjects(opened.run, {}, opened.rulings), ({ target }) => target);
  const found = await readLabels(file, targets, labelling.outcomes);
  for (const [why, rows] of groupBy(found.leftOut, (row) => row.why)) {
    const lines = rows.slice(0, MOST_LISTED).map(({ line, cause }) => `${describePlace({ file, line })}: ${cause}`);
    const more = rows.length > MOST_LISTED ? [`...and ${rows.length - MOST_LISTED} more.`] : [];
    onWarning?.([`left out ${counted(rows.length, `${why} label`)}.`, ...lines, ...more].join('\n  '));
  }
  return found;
}

/** Applies labels, and returns what --json says of them. */
export function useLabels({ run, rulings }: OpenedRun, { labels, leftOut }: Labels, { onNote }: Hooks) {
  const added = Array.from(labels, ([{ slot }, outcome]) => ({ ...slot, outcome }) as Label);
  const replaced = applyLabels(run, rulings, added);
  const earlier = replaced > 0 ? `, replacing ${counted(replaced, 'earlier label')}` : '';
  onNote?.(`Applied ${counted(labels.size, 'label')}${earlier}.`);
  return { applied: labels.size, replaced, leftOut };
}
