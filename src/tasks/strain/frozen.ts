import { z } from 'zod';
import { errorAt } from '../../core/errors.js';
import { derive } from '../../core/random.js';
import type { Format } from '../../io/format.js';
import { readStoredLines, writeStoredLines } from '../../io/stored-lines.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import type { RunFolder } from '../../runs/folder.js';
import { pathIn, rowsIn } from '../../runs/folder.js';
import { digestOf } from '../../runs/manifest.js';
import type { PuzzleRun } from '../../runs/run.js';
import type { Skip, Suite } from './suite.js';

const FROZEN: Format = { format: 'trapset-frozen-cases', version: 1 };
const SKIPPED: Format = { format: 'trapset-skipped-cases', version: 1 };
const SKIPPED_FILE = 'skipped.jsonl';

const skipSchema = z.object({ item: z.string(), what: z.string(), reason: z.string() });
const headSchema = z.object({ canary: z.string(), set: z.string(), cases: z.string(), skipped: z.array(skipSchema) });

const digestOfCases = (cases: unknown[]) => derive(...cases.map((each) => derive(JSON.stringify(each))));

/** The file holds puzzles and keys, so only its owner can read it. */
export function freeze(file: string, { cases, skipped }: Suite, set: PuzzleSet): void {
  const head = { canary: set.canary, set: digestOf(set), cases: digestOfCases(cases), skipped };
  writeStoredLines(file, FROZEN, [head, ...cases]);
}

export function thaw(file: string, set: PuzzleSet): Suite {
  const [first, ...cases] = Array.from(readStoredLines(file, FROZEN), ({ value }) => value);
  const head = headSchema.safeParse(first).data;
  if (head?.cases !== digestOfCases(cases)) {
    throw errorAt({ file }, 'these cases were cut short or edited. Restore the file, or make another with --freeze.');
  }
  if (head.set !== digestOf(set))
    throw errorAt({ file }, 'these cases are of another set. Name the set that they are of.');
  return { cases: cases as PuzzleCase[], skipped: head.skipped };
}

/** A run's own cases cannot show what is not among them. */
export function keepSkipped(folder: RunFolder, skipped: Skip[]): void {
  const all = distinct([...skippedIn({ folders: [folder] }), ...skipped]);
  writeStoredLines(pathIn(folder, SKIPPED_FILE), SKIPPED, all);
}

export function skippedIn({ folders = [] }: Pick<PuzzleRun, 'folders'>): Skip[] {
  const advice = 'Delete the file, and give the strain command again.';
  return distinct([...rowsIn(folders, { name: SKIPPED_FILE, format: SKIPPED, row: skipSchema, advice })]);
}

function distinct(skips: Skip[]): Skip[] {
  return [...new Map(skips.map((skip) => [JSON.stringify(skip), skip])).values()];
}
