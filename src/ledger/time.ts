import { z } from 'zod';

const written = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** Takes the spellings of spreadsheets, databases and strftime in which the order of day and month is certain. */
function inIsoSpelling(cell: unknown): string {
  return String(cell)
    .trim()
    .replace(/^(\d{4})\/(\d\d)\/(\d\d)/, '$1-$2-$3')
    .replace(' ', 'T')
    .replace(/ ?UTC$/, 'Z')
    .replace(/(?<=:[\d.]{2,12}) ?([+-]\d\d)(\d\d)?$/, (_, hours, minutes = '00') => `${hours}:${minutes}`);
}

/** A date or a time in ISO 8601, as the ledger writes it. Without a zone it is UTC, on every machine. */
export const timeSchema = z
  .preprocess(inIsoSpelling, z.string())
  .refine((text) => written.safeParse(text).success, 'expected a date such as 2026-03-31, or 2026-03-31T14:00Z.')
  .transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text).toISOString());
