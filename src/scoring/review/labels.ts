import { errorAt } from '../../core/errors.js';
import { at, groupBy } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import { counted, listOf } from '../../core/text.js';
import type { Slot } from '../../runs/run.js';
import { isLabel, nameOf, type Row, readLabelRows, subjectOf } from './label-rows.js';

/** A sample of any rubric, with all the ways in which a row may point to it. */
export interface Target {
  /** As on the review page. */
  id: string;
  /** The names that its case goes by. */
  items: string[];
  slot: Slot;
  model: string;
  /** The `textDigest` of its reply. */
  digest?: string;
  /** Those open to it. One with no whole reply has none. */
  outcomes: readonly string[];
}

/** A row that gave no label. */
export interface LeftOut {
  why: 'unknown' | 'ambiguous' | 'repeated' | 'impossible';
  line?: number;
  cause: string;
}

export interface Labels {
  labels: Map<Target, string>;
  leftOut: LeftOut[];
}

/** Spreadsheets change line breaks and trim cells, so spacing does not count, nor does a formula's guard. */
export function textDigest(text: string): string {
  return derive(
    text
      .replace(/^['\s]+/, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}

/** Matches a labels file to samples, and never by a guess. `outcomes` are all that the rubric has. */
export async function readLabels(file: string, targets: Target[], outcomes: readonly string[]): Promise<Labels> {
  const rows = await readLabelRows(file, outcomes);
  const leftOut: LeftOut[] = [];
  const leaveOut = (row: Row, why: LeftOut['why'], cause: string) => {
    if (isLabel(row)) leftOut.push({ why, line: row.place.line, cause });
  };
  const labels = new Map<Target, string>();
  for (const [target, matched] of groupBy(match(rows, targets, leaveOut), ([, target]) => target)) {
    const given = matched.map(([row]) => row).filter(isLabel);
    const possible = given.filter((row) => target.outcomes.includes(row.outcome));
    for (const row of given) if (!possible.includes(row)) leaveOut(row, 'impossible', whyImpossible(row, target));
    const different = outcomes.filter((outcome) => possible.some((row) => row.outcome === outcome));
    if (different.length === 1) labels.set(target, at(different, 0));
    const cause = different.length === 1 ? 'has this label already' : `is labelled both ${listOf(different)}`;
    for (const row of possible.slice(labels.has(target) ? 1 : 0)) leaveOut(row, 'repeated', `${nameOf(row)} ${cause}.`);
  }
  leftOut.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const [first] = leftOut;
  if (first && labels.size === 0) throw errorAt({ file, line: first.line }, `${first.cause} No row could be used.`);
  return { labels, leftOut };
}

/**
 * Rows that fit the same several samples take them in the order of their runs, provided that there is one row for
 * each and the order means something: the samples are one arm's, or their replies are the same.
 */
function match(
  rows: Row[],
  targets: Target[],
  leaveOut: (row: Row, why: LeftOut['why'], cause: string) => void,
): [Row, Target][] {
  const named = targets.flatMap((target) =>
    [...new Set([target.id, ...target.items])].map((name) => ({ name, target })),
  );
  const byName = groupBy(named, ({ name }) => name);
  const fitted = rows.map((row) => {
    const ofItem = (byName.get(subjectOf(row)) ?? []).map(({ target }) => target);
    return {
      row,
      fitting: narrow(ofItem, row).sort((a, b) => a.slot.repeat - b.slot.repeat),
      known: ofItem.length > 0,
    };
  });
  const taken = new Set(fitted.flatMap(({ fitting }) => (fitting.length === 1 ? fitting : [])));
  return [...groupBy(fitted, ({ fitting }) => fitting.map(({ id }) => id).join()).values()].flatMap((group) => {
    const { fitting } = at(group, 0);
    const free = fitting.filter((target) => !taken.has(target));
    const alike = (field: (target: Target) => unknown) => new Set(free.map(field)).size <= 1;
    const inOrder = alike(({ digest }) => digest)
      ? group.length <= free.length
      : alike(({ slot }) => slot.arm) && group.length === free.length;
    return group.flatMap(({ row, known }, index): [Row, Target][] => {
      if (fitting.length === 1) return [[row, at(fitting, 0)]];
      if (inOrder) {
        taken.add(at(free, index));
        return [[row, at(free, index)]];
      }
      if (fitting.length > 1) {
        leaveOut(row, 'ambiguous', `${nameOf(row)} fits ${counted(fitting.length, 'sample')}. Add its model and run.`);
      } else {
        const cause = known
          ? `no sample of ${nameOf(row)} has this model, run and response`
          : `${nameOf(row)} is not among the replies`;
        leaveOut(row, 'unknown', `${cause}.`);
      }
      return [];
    });
  });
}

function narrow(targets: Target[], { arm, model, run, response }: Row): Target[] {
  const digest =
    response == null ? undefined : textDigest(typeof response === 'string' ? response : JSON.stringify(response));
  const author = arm ?? model;
  // An arm's own name outranks its model's, which other arms may share.
  const byAuthor = [
    targets.filter((target) => author == null || target.slot.arm === author),
    targets.filter((target) => [target.model, target.model.replace(/^[^:]*:/, '')].some((name) => name === author)),
  ].find(({ length }) => length > 0);
  return (byAuthor ?? []).filter(
    (target) => target.slot.repeat === (run ?? target.slot.repeat) && target.digest === (digest ?? target.digest),
  );
}

function whyImpossible(row: Row, { outcomes }: Target): string {
  return outcomes.length === 0
    ? `${nameOf(row)} has no whole reply to label.`
    : `${nameOf(row)} cannot be ${row.outcome}, only ${listOf(outcomes, 'or')}.`;
}
