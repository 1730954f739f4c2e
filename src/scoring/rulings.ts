import { join } from 'node:path';
import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import type { Format } from '../io/format.js';
import { isStored } from '../io/held.js';
import { readStoredLines, writeStoredLines } from '../io/stored-lines.js';
import { type Run, type Slot, slotKey } from '../runs/run.js';
import { copyJudgments, Judgments } from './judge/judgments.js';
import { MEANING, type Outcome } from './outcome.js';

const FORMAT: Format = { format: 'trapset-applied-labels', version: 1 };
const FILE = 'applied-labels.jsonl';

const labelSchema = z.object({
  arm: z.string(),
  case: z.string(),
  repeat: z.int(),
  outcome: z.enum(Object.keys(MEANING) as Outcome[]),
});

/** The outcome that a person gave a sample. */
export type Label = Slot & { outcome: Outcome };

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
  if (folder) writeStoredLines(join(folder, FILE), FORMAT, labels.values());
  return replacing.length;
}

/** Takes a run's rulings along to the new folder that it has been saved in. */
export function copyRulings({ folders = [] }: Stored, to: string): void {
  copyJudgments(folders, to);
  const labels = labelsIn(folders);
  if (labels.size > 0) writeStoredLines(join(to, FILE), FORMAT, labels.values());
}

function labelsIn(folders: readonly string[]): Rulings['labels'] {
  const labels: Rulings['labels'] = new Map();
  for (const file of folders.map((folder) => join(folder, FILE)).filter(isStored)) {
    for (const { value, place } of readStoredLines(file, FORMAT)) {
      const label = labelSchema.safeParse(value).data;
      if (!label) throw errorAt(place, 'this line is damaged. Delete it, and apply the labels again.');
      labels.set(slotKey(label), label);
    }
  }
  return labels;
}
