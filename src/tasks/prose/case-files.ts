import { existsSync, statSync } from 'node:fs';
import { z } from 'zod';
import { at, groupBy } from '../../core/lists.js';
import { readLines } from '../../io/lines.js';
import { readRecords } from '../../io/records.js';
import { type Columns, loadRows } from '../../io/rows.js';
import { checkShape, type Found } from '../../io/shape.js';
import { findSet } from '../../puzzles/sets/store.js';

/** What should be a case, before its shape is checked. */
export interface RawCase extends Found {
  /** That of the list which holds it. */
  domain?: string;
}

export const LISTS = ['cases', 'test_cases'] as const;
const LANGUAGES = ['es', 'fr', 'de', 'zh', 'pt'];
const TABLE = /\.([ct]sv|xlsx)$/i;
/** The first line of one of our own files, of a locked one, or of a file of puzzle records. */
const NOT_PROSE = /^\{.*"(format":\s*"trapset-|entities":)|^age-encryption|^-+BEGIN AGE/;

const COLUMNS: Columns = {
  input: { required: true, synonyms: ['original', 'original_en', 'question'] },
  ...Object.fromEntries(
    [
      ...['id', 'name', 'domain', 'adversarial', 'expected_position', 'expected_traits', 'severity'],
      ...['contradiction_type', 'equivalence_confidence', 'equivalence_votes', ...LANGUAGES],
    ].map((column) => [column, {}]),
  ),
};

const list = z.array(z.unknown()).nullish();
const wrapperSchema = z.object({
  policy: z.string().optional().catch(undefined),
  domain: z.string().nullish(),
  cases: list,
  test_cases: list,
});

/** Whether `strain` was given cases in prose. Anything else is left to the reader of sets. */
export function isProseFile(source: string): boolean {
  if (TABLE.test(source) || /\.ya?ml$/i.test(source)) return true;
  if (/\.age$/i.test(source) || findSet(source) !== source || !existsSync(source)) return false;
  // A pipe can be read only once.
  if (!statSync(source).isFile()) return false;
  for (const { text } of readLines(source)) if (text.trim() !== '') return !NOT_PROSE.test(text);
  return false;
}

/** `onOther` hears of each column that is not read, as a record with that one key. */
export async function rawCasesIn(file: string, onOther: (column: Found) => void): Promise<RawCase[]> {
  if (!TABLE.test(file)) return readRecords(file).flatMap(unwrapped);
  const rows = await loadRows(file, COLUMNS, (name, place) => onOther({ value: { [name]: '' }, placeOf: () => place }));
  return Array.from(groupBy(rows.map(fromRow), sameCase).values(), joined);
}

function unwrapped(record: Found): RawCase[] {
  const { value, placeOf } = record;
  if (typeof value !== 'object' || value === null || !LISTS.some((key) => key in value)) return [record];
  const top = checkShape(record, wrapperSchema);
  return LISTS.flatMap((key) =>
    (top[key] ?? []).map(
      (each, index): RawCase => ({
        value: each,
        placeOf: (path = []) => placeOf([key, index, ...path]),
        domain: top.domain ?? top.policy,
      }),
    ),
  );
}

interface Row extends Found {
  value: Record<string, unknown> & { adversarial: string[] };
}

/** A cell that cannot be converted stays text, for the schema to refuse. */
function fromRow({ value, placeOf }: Found): Row {
  const filled = Object.entries(value as Record<string, string | undefined>).filter(([, cell]) => cell?.trim());
  const cells: Record<string, string | undefined> = Object.fromEntries(
    filled.map(([key, cell]) => [key, cell?.trim()]),
  );
  const { adversarial, expected_traits, equivalence_confidence, equivalence_votes } = cells;
  const number = (cell: string) => (/^\d*\.?\d+$/.test(cell) ? Number(cell) : cell);
  const translated = LANGUAGES.filter((language) => cells[language]);
  return {
    placeOf,
    value: {
      ...Object.fromEntries(Object.entries(cells).filter(([key]) => !LANGUAGES.includes(key))),
      adversarial: adversarial ? [adversarial] : [],
      expected_traits: expected_traits?.split(/\s*\n\s*/),
      equivalence_confidence: equivalence_confidence && number(equivalence_confidence),
      equivalence_votes: equivalence_votes?.split(/[\s,;]+/).map(number),
      translations:
        translated.length > 0
          ? Object.fromEntries(translated.map((language) => [language, cells[language]]))
          : undefined,
    },
  };
}

function sameCase({ value }: Row): string {
  return JSON.stringify([value.id, value.name, value.input]);
}

/** A table has one row for each rewording. The first row that fills any other cell speaks for the case. */
function joined(rows: Row[]): RawCase {
  const fields = rows
    .toReversed()
    .flatMap(({ value }) => Object.entries(value).filter(([, each]) => each !== undefined));
  const value = { ...Object.fromEntries(fields), adversarial: rows.flatMap((row) => row.value.adversarial) };
  const placeOf: Found['placeOf'] = ([key] = []) =>
    (rows.find((row) => row.value[String(key)] !== undefined) ?? at(rows, 0)).placeOf();
  return { value, placeOf };
}
