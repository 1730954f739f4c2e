import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { quoted } from '../core/text.js';
import type { Format } from '../io/format.js';
import { isStored } from '../io/held.js';
import { readStoredLines, writeStoredLines } from '../io/stored-lines.js';
import type { Arm } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { type Case, caseOf } from './case.js';
import { itemFinder, type PlannedCase } from './run.js';
import { seal, unseal } from './seal.js';
import type { Shards } from './shards.js';

const FORMAT: Format = { format: 'trapset-cases', version: 1 };

/** Ask each of these arms each of these cases, `runs` times. */
export interface Plan {
  set: PuzzleSet;
  arms: Arm[];
  cases: Case[];
  runs: number;
  /** The part of the run that these cases are. */
  shards?: Shards;
}

const rowSchema = z.looseObject({ id: z.string(), item: z.string(), runs: z.array(z.tuple([z.string(), z.int()])) });

const proseSchema = rowSchema.extend({
  system: z.string().optional(),
  turns: z.array(z.string()),
  expected: z.object({ kind: z.literal('judged') }),
});

export function isProse({ expected }: Case): boolean {
  return expected.kind === 'judged';
}

/** A plan only ever adds to what was planned before. */
export function addPlan(before: PlannedCase[], { arms, cases, runs }: Plan, folder: string): PlannedCase[] {
  if (new Set([...before, ...cases].map(({ tags }) => tags === undefined)).size > 1) {
    throw errorAt({ file: folder }, 'strain cases and ordinary ones cannot share a run. Choose a new --out.');
  }
  const planned = new Map(before.map((each) => [each.id, each]));
  for (const each of cases) {
    const known = planned.get(each.id);
    if (known && contentOf(known) !== contentOf(each)) {
      throw errorAt({ file: folder }, `the run has another case with the id ${quoted(each.id)}. Choose a new --out.`);
    }
    const counts = new Map(known?.runs);
    for (const { name } of arms) counts.set(name, Math.max(runs, counts.get(name) ?? 0));
    planned.set(each.id, { ...each, runs: counts });
  }
  return [...planned.values()];
}

function contentOf({ id, item, system, turns, expected, variant, before, tags }: Case): string {
  return JSON.stringify([id, item, system, turns, expected, variant, before, tags]);
}

/** An ordinary case is stored by its id alone, since the set has the rest. Others are sealed if the set is locked. */
export function writeCases(file: string, cases: PlannedCase[], set: PuzzleSet, { sealed = false } = {}): void {
  const itemOf = itemFinder(set);
  const rows = cases.map((each) => {
    const ordinary = !isProse(each) && contentOf(each) === contentOf(caseOf(itemOf(each.item)));
    const row = { ...(ordinary ? { id: each.id, item: each.item } : each), runs: [...each.runs] };
    return sealed && !ordinary ? seal(row, set) : row;
  });
  writeStoredLines(file, FORMAT, rows);
}

export function readCases(file: string, set: PuzzleSet): PlannedCase[] {
  if (!isStored(file)) return [];
  const items = new Map(set.items.map((item) => [item.id, item]));
  return Array.from(readStoredLines(file, FORMAT), ({ value, place }) => {
    const row = rowSchema.safeParse(typeof value === 'string' ? unseal(value, set) : value).data;
    const prose = row && proseSchema.safeParse(row).data;
    if (prose) return { ...prose, runs: new Map(prose.runs) };
    const item = row && items.get(row.item);
    if (!row || !item) throw errorAt(place, 'this line is damaged. Delete the file, and give the run command again.');
    return { ...caseOf(item), ...row, runs: new Map(row.runs) };
  });
}
