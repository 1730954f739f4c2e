import { z } from 'zod';
import { errorAt, type Place } from '../../core/errors.js';
import { didYouMean, listOf, quoted } from '../../core/text.js';
import { optional, textCell, wholeCell } from '../../io/cells.js';
import { checkFormat, type Format, namesFormat } from '../../io/format.js';
import { type Columns, loadRows } from '../../io/rows.js';
import { checkShape, type Found } from '../../io/shape.js';
import { UNSETTLED } from '../figures.js';

export const LABELS_FORMAT: Format = { format: 'trapset-labels', version: 1 };

const COLUMNS: Columns = {
  outcome: { required: true, synonyms: ['label', 'verdict'] },
  sample: {},
  item: { synonyms: ['id', 'item id'] },
  case: {},
  arm: {},
  model: { synonyms: ['model name', 'model id'] },
  run: {},
  response: { synonyms: ['reply', 'output', 'completion'] },
  format: {},
  version: {},
};

const rowSchema = z.object({
  outcome: optional(textCell.transform((text) => text.toLowerCase().replace(/[\s_]+/g, '-'))),
  sample: optional(textCell),
  item: optional(textCell),
  case: optional(textCell),
  arm: optional(textCell),
  model: optional(textCell),
  run: optional(wholeCell),
  response: optional(z.unknown()),
});

export type Row = z.infer<typeof rowSchema> & { place: Place };

/** The rows of a labels file, as the review page writes it or as a person types it. */
export async function readLabelRows(file: string, outcomes: readonly string[]): Promise<Row[]> {
  const rows = (await loadRows(file, COLUMNS)).map((found) => rowOf(found, outcomes));
  if (!rows.some(isLabel)) throw errorAt({ file }, 'the file holds no label. Give each row an "outcome".');
  return rows;
}

function rowOf(found: Found, outcomes: readonly string[]): Row {
  if (namesFormat(found.value, LABELS_FORMAT)) {
    const { version } = found.value as { version?: unknown };
    checkFormat({ ...LABELS_FORMAT, version: Number(version) }, LABELS_FORMAT, found.placeOf());
  }
  const row = { ...checkShape(found, rowSchema), place: found.placeOf() };
  if (!isLabel(row)) return row;
  if (!outcomes.includes(row.outcome)) {
    const advice = didYouMean(row.outcome, outcomes) || ` Choose ${listOf(outcomes, 'or')}.`;
    throw errorAt(row.place, `${quoted(row.outcome)} is not an outcome.${advice}`);
  }
  if (!subjectOf(row)) throw errorAt(row.place, 'this label is of nothing. Give the row an "item" or a "sample".');
  return row;
}

/** A row with a blank outcome, or an unsettled one, holds its place in the order and says nothing. */
export function isLabel(row: Row): row is Row & { outcome: string } {
  return row.outcome != null && !UNSETTLED.some((outcome) => outcome === row.outcome);
}

export function subjectOf(row: Row): string {
  return row.sample ?? row.case ?? row.item ?? '';
}

export function nameOf(row: Row): string {
  return `${row.sample ? 'sample' : 'item'} ${quoted(subjectOf(row))}`;
}
