import { appendFileSync, existsSync } from 'node:fs';
import { z } from 'zod';
import type { Wording } from '../../core/logic/wording.js';
import { derive } from '../../core/random.js';
import type { Format } from '../../io/format.js';
import { writeStoredLines } from '../../io/stored-lines.js';
import { withFile } from '../../io/text.js';
import { mend } from '../../runs/call-log.js';
import type { RunFolder } from '../../runs/folder.js';
import { pathIn, rowsIn } from '../../runs/folder.js';
import type { Reading } from '../read/reading.js';
import { POSITIONS } from './answer.js';

const FORMAT: Format = { format: 'trapset-judgments', version: 1 };
const FILE = 'judgments.jsonl';

const span = z.object({ start: z.int(), end: z.int() });
const readingSchema: z.ZodType<Reading> = z.object({
  position: z.enum(POSITIONS),
  blamed: z.array(z.int()),
  restated: z.array(z.int()),
  solutions: z.array(z.object({ assignment: z.array(z.int()), hypothetical: z.boolean(), span })),
  premiseRejected: z.boolean(),
  evidence: z.array(span.extend({ shows: z.enum(['position', 'blame', 'hypothetical', 'premise']) })),
});

/** `cost` is in dollars, where the judge has a price. */
const about = z.object({ judge: z.string(), reply: z.string(), cost: z.number().optional() });
const entrySchema = z.discriminatedUnion('kind', [
  about.extend({ kind: z.literal('reading'), reading: readingSchema }),
  /** What it made of a reply to a prose case, which has a rubric of its own. */
  about.extend({ kind: z.literal('assessment'), assessment: z.record(z.string(), z.unknown()) }),
  /** The judge's answer was rejected. */
  about.extend({ kind: z.literal('rejection'), cause: z.string(), answer: z.string() }),
  /** The call to the judge failed. */
  about.extend({ kind: z.literal('failure'), cause: z.string() }),
  /** From now on this judge settles the arm's unsure replies, or all of them. */
  z.object({ kind: z.literal('appointment'), arm: z.string(), judge: z.string(), all: z.boolean() }),
  z.object({ kind: z.literal('dismissal'), arm: z.string() }),
  /** `agreement` is on pass or fail. */
  z.object({ kind: z.literal('calibration'), judge: z.string(), labels: z.int(), agreement: z.number() }),
]);

type Line = z.infer<typeof entrySchema>;
type Of<Kind extends Line['kind']> = Extract<Line, { kind: Kind }>;
export type Judgment = Of<'reading' | 'assessment' | 'rejection' | 'failure'>;

export function hasFailed(judgment: Judgment): judgment is Of<'rejection' | 'failure'> {
  return 'cause' in judgment;
}

/** Equal replies to one puzzle share a judgment, whoever gave them. */
export function replyDigest({ prompt }: Pick<Wording, 'prompt'>, reply: string): string {
  return derive(prompt, reply).slice(0, 32);
}

/** What judges have said of a run, and which of them is in charge. Without a folder it lasts as long as the command. */
export class Judgments {
  readonly #folder: RunFolder | undefined;
  readonly #judgments = new Map<string, Judgment>();
  readonly #appointments = new Map<string, Of<'appointment'>>();
  readonly #calibrations = new Map<string, Of<'calibration'>>();
  #mended = false;
  /** What each judgment that had a price has cost. */
  readonly costs: number[] = [];

  /** Shards that are read as one run have a folder each. */
  constructor(folders: readonly RunFolder[] = []) {
    this.#folder = folders.at(-1);
    for (const entry of entriesIn(folders)) this.#remember(entry);
  }

  find(judge: string, digest: string): Judgment | undefined {
    return this.#judgments.get(`${digest} ${judge}`);
  }

  appointmentFor(arm: string): Of<'appointment'> | undefined {
    return this.#appointments.get(arm);
  }

  calibrationOf(judge: string): Of<'calibration'> | undefined {
    return this.#calibrations.get(judge);
  }

  /** Stores the entry at once, so that an interrupted command loses nothing that was paid for. */
  add(entry: Line): void {
    this.#remember(entry);
    if (!this.#folder) return;
    const file = pathIn(this.#folder, FILE);
    if (!existsSync(file)) writeStoredLines(file, FORMAT, []);
    withFile(file, () => {
      if (!this.#mended) mend(file);
      this.#mended = true;
      appendFileSync(file, `${JSON.stringify(entry)}\n`);
    });
  }

  #remember(entry: Line): void {
    if (entry.kind === 'appointment') this.#appointments.set(entry.arm, entry);
    else if (entry.kind === 'dismissal') this.#appointments.delete(entry.arm);
    else if (entry.kind === 'calibration') this.#calibrations.set(entry.judge, entry);
    else {
      if (entry.cost !== undefined) this.costs.push(entry.cost);
      const known = this.find(entry.judge, entry.reply);
      if (!known || hasFailed(known)) this.#judgments.set(`${entry.reply} ${entry.judge}`, entry);
    }
  }
}

export function copyJudgments(from: readonly RunFolder[], to: RunFolder): void {
  const entries = [...entriesIn(from)];
  if (entries.length > 0) writeStoredLines(pathIn(to, FILE), FORMAT, entries);
}

function entriesIn(folders: readonly RunFolder[]): Iterable<Line> {
  return rowsIn(folders, {
    name: FILE,
    format: FORMAT,
    row: entrySchema,
    advice: 'Delete it, and --judge asks again for what it held.',
  });
}
