import { z } from 'zod';
import type { Format } from '../io/format.js';
import { writeStoredLines } from '../io/stored-lines.js';
import type { RunFolder } from '../runs/folder.js';
import { pathIn, rowsIn } from '../runs/folder.js';
import type { Run } from '../runs/run.js';
import { slotKey } from '../runs/run.js';
import type { Label } from './decision.js';
import { copyJudgments, Judgments } from './judge/judgments.js';
import { MEANING, type Outcome } from './outcome.js';

const FORMAT: Format = { format: 'trapset-applied-labels', version: 1 };
const FILE = 'applied-labels.jsonl';

const labelSchema = z.object({
  arm: z.string(),
  case: z.string(),
  repeat: z.int(),
  outcome: z.enum(Object.keys(MEANING) as Outcome[]),
  by: z.literal('judge').optional(),
});

const STORED = { name: FILE, format: FORMAT, row: labelSchema, advice: 'Delete it, and apply the labels again.' };

/** Whatever outranks the reader on a run. */
export interface Rulings {
  judgments: Judgments;
  /** By `slotKey`. */
  labels: Map<string, Label>;
}

type Stored = Pick<Run, 'folders'>;

/** Those stored with a run. One with no folder starts with none. */
export function rulingsOf({ folders = [] }: Stored): Rulings {
  return { judgments: new Judgments(folders), labels: labelsIn(folders) };
}

/** Adds labels to those that the run has. Returns how many of them replaced a different one. */
export function applyLabels({ folders }: Stored, { labels }: Rulings, added: Label[]): number {
  const replacing = added.filter((label) => (labels.get(slotKey(label)) ?? label).outcome !== label.outcome);
  for (const label of added) labels.set(slotKey(label), label);
  const folder = folders?.at(-1);
  if (folder) writeStoredLines(pathIn(folder, FILE), FORMAT, labels.values());
  return replacing.length;
}

/** Takes a run's rulings along to the new folder that it has been saved in. */
export function copyRulings({ folders = [] }: Stored, to: RunFolder): void {
  copyJudgments(folders, to);
  const labels = labelsIn(folders);
  if (labels.size > 0) writeStoredLines(pathIn(to, FILE), FORMAT, labels.values());
}

function labelsIn(folders: readonly RunFolder[]): Rulings['labels'] {
  return new Map(Array.from(rowsIn(folders, STORED), (label) => [slotKey(label), label]));
}
