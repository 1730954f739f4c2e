import { z } from 'zod';
import type { Item } from '../../core/logic/puzzle.js';
import type { PuzzleCase } from '../../runs/case.js';
import { CASE_TYPES, PROBES, SEVERITIES } from './observation.js';

const tagsSchema = z.object({
  /** Shared by all variants of one question. */
  question: z.string(),
  type: z.enum(CASE_TYPES),
  severity: z.enum(SEVERITIES),
  probe: z.enum(PROBES),
  name: z.string().optional(),
  anchor: z.string().optional(),
  /** For each rule, its number in the item: "3,1,2". */
  origin: z.string(),
});

/** What a run keeps with each case that strain has built on a puzzle. */
export type Tags = z.infer<typeof tagsSchema>;

export function tagsOf({ tags }: PuzzleCase): Tags | undefined {
  return tags && tagsSchema.safeParse(tags).data;
}

export function domainOf({ meta, family }: Item): string {
  return meta?.domain ?? family;
}

/** The numbers that these rules of a variant have in its item. */
export function inItem(rules: number[], origin: readonly number[]): number[] {
  return origin.filter((_, index) => rules.includes(index + 1)).sort((a, b) => a - b);
}
