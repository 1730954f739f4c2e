import { z } from 'zod';

const written = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** A date or a time in ISO 8601, as the ledger writes it. Without a zone it is UTC, on every machine. */
export const timeSchema = z
  .preprocess((cell) => String(cell).trim().replace(' ', 'T'), z.string())
  .refine((text) => written.safeParse(text).success, 'expected a date such as 2026-03-31, or 2026-03-31T14:00Z.')
  .transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text).toISOString());
