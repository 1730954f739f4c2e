import type { Place } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { problemOf } from '../core/logic/puzzle.js';
import { type Proof, prove } from '../core/solve/prove.js';
import { decrypt, gather, isLocked } from '../io/age.js';
import { inMemory } from '../io/text.js';
import { isRestatedDocument, readRestatedDocument } from './restate/document-file.js';
import { isRestatement, readRestatement } from './restate/file.js';
import { type Findings, findingsOn } from './restate/findings.js';
import { type Review, reviewOf } from './restate/review.js';
import { MOST_CLASHES } from './restate/workflows.js';
import { readPuzzles } from './sets/puzzle-file.js';
import type { PuzzleRecord } from './sets/record.js';

export interface CheckedPuzzle {
  record: PuzzleRecord;
  place: Place;
  proof: Proof;
}

export type Checked =
  | { kind: 'puzzles'; puzzles: CheckedPuzzle[] }
  | { kind: 'prompt'; findings: Findings }
  | { kind: 'document'; review: Review };

/** Solves whatever logic a file holds, with no model. `cap` is the most solutions to count and conflicts to find. */
export async function checkFile(file: string, options: { solveSeconds?: number; cap?: number } = {}): Promise<Checked> {
  const { solveSeconds: seconds = LIMITS.solveSeconds, cap = MOST_CLASHES } = options;
  const stored = inMemory(file);
  const source = isLocked(stored) ? { file, bytes: await gather(decrypt(stored)) } : stored;
  if (isRestatedDocument(source)) return { kind: 'document', review: reviewOf(readRestatedDocument(source), seconds) };
  if (isRestatement(source)) return { kind: 'prompt', findings: findingsOn(readRestatement(source), { seconds, cap }) };
  const puzzles = readPuzzles(source).map((each) => ({
    ...each,
    proof: prove(problemOf(each.record), { seconds, cap }),
  }));
  return { kind: 'puzzles', puzzles };
}
