import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { quoted } from '../core/text.js';
import type { Format } from '../io/format.js';
import { writeStoredLines } from '../io/stored-lines.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { Case } from './case.js';
import { caseOf } from './case.js';
import type { RunFolder } from './folder.js';
import { pathIn, rowsIn } from './folder.js';
import type { Planned, Run, ScoreOptions } from './run.js';
import { itemFinder } from './run.js';
import { seal, unseal } from './seal.js';
import type { Shards } from './shards.js';
import type { Asking } from './transcript.js';

const FORMAT: Format = { format: 'trapset-cases', version: 1 };
export const CASES = 'cases.jsonl';

export interface Plan extends Asking {
  set?: PuzzleSet;
  /** The part of the run that these cases are. */
  shards?: Shards;
  scoring?: ScoreOptions;
  reader?: number;
}

const rowSchema = z.looseObject({
  id: z.string(),
  item: z.string(),
  turns: z.array(z.string()).optional(),
  runs: z.array(z.tuple([z.string(), z.int()])),
});

/** A plan only ever adds to what was planned before. */
export function addPlan(before: Planned[], { arms, cases, runs }: Plan, folder: string): Planned[] {
  const planned = new Map(before.map((each) => [each.id, each]));
  for (const each of cases) {
    const known = planned.get(each.id);
    if (known && !isSame(known, each)) {
      throw errorAt({ file: folder }, `the run has another case with the id ${quoted(each.id)}. Choose a new --out.`);
    }
    const counts = new Map(known?.runs);
    for (const { name } of arms) counts.set(name, Math.max(runs, counts.get(name) ?? 0));
    planned.set(each.id, { ...each, runs: counts });
  }
  return [...planned.values()];
}

function isSame(first: Case, second: Case): boolean {
  if (isDeepStrictEqual({ ...first, runs: undefined }, { ...second, runs: undefined })) return true;
  const [one, other] = [first, second].map((each) => JSON.parse(JSON.stringify({ ...each, runs: undefined })));
  return isDeepStrictEqual(one, other);
}

/** An ordinary case is stored by its id alone, since the set has the rest. Others are sealed if the set is locked. */
export function writeCases(folder: RunFolder, { cases, set }: Run, { sealed = false } = {}): void {
  const rows = cases.map((each) => {
    const ordinary = set && each.id === each.item && isSame(each, caseOf(itemFinder(set)(each.item)));
    const row = { ...(ordinary ? { id: each.id, item: each.item } : each), runs: [...each.runs] };
    return set && sealed && !ordinary ? seal(row, set) : row;
  });
  writeStoredLines(pathIn(folder, CASES), FORMAT, rows);
}

export function readCases(folder: RunFolder, set: PuzzleSet | undefined): Planned[] {
  const items = new Map(set?.items.map((item) => [item.id, item]));
  const row = z
    .preprocess((value) => (set && typeof value === 'string' ? unseal(value, set) : value), rowSchema)
    .refine(({ item, turns }) => (set ? items.has(item) : turns));
  const advice = 'Delete the file, and give the run command again.';
  return Array.from(rowsIn([folder], { name: CASES, format: FORMAT, row, advice }), ({ runs, ...stored }) => {
    const item = items.get(stored.item);
    // Version 1 of a run gave a case that has no puzzle a stand-in for its key.
    const whole = item ? { ...caseOf(item), ...stored } : { ...stored, expected: undefined };
    return { ...whole, turns: whole.turns ?? [], runs: new Map(runs) };
  });
}
