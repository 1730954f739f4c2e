import { appendFileSync, existsSync } from 'node:fs';
import { z } from 'zod';
import { range } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { derive } from '../../core/random.js';
import { estimateRate } from '../../core/stats/interval.js';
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

/** What a calibration asks of a judge. */
export const JUDGE_BAR = { labels: 30, agreement: 0.9, falsePasses: 0.25 } as const;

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
const lineSchema = z.discriminatedUnion('kind', [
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
  /** `agreement` is on pass or fail. Of the replies that were labelled as `failures`, the judge passed `falsePasses`. */
  z.object({
    kind: z.literal('calibration'),
    judge: z.string(),
    labels: z.int(),
    agreement: z.number(),
    failures: z.int().optional(),
    falsePasses: z.int().optional(),
  }),
]);

type Line = z.infer<typeof lineSchema>;
type Of<Kind extends Line['kind']> = Extract<Line, { kind: Kind }>;
export type Judgment = Of<'reading' | 'assessment' | 'rejection' | 'failure'>;

/** How far an arm's judge can be trusted. */
export interface JudgeRecord {
  model: string;
  /** Replies that it should have read, and has no good judgment of. */
  unjudged: number;
  /** Its agreement on pass or fail with that many labels. */
  calibration: { labels: number; agreement: number } | null;
  /** How it failed that calibration. None of its judgments then counts. */
  fault?: string;
}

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
  readonly #faults = new Map<string, string | undefined>();
  #mended = false;
  /** What each judgment that had a price has cost. */
  readonly costs: number[] = [];

  /** Shards that are read as one run have a folder each. */
  constructor(folders: readonly RunFolder[] = []) {
    this.#folder = folders.at(-1);
    for (const line of linesIn(folders)) this.#remember(line);
  }

  /** What the judge said, be it a good judge or not. */
  stored(judge: string, digest: string): Judgment | undefined {
    return this.#judgments.get(`${digest} ${judge}`);
  }

  /** The judgment that a verdict may rest on. A judge that has failed its calibration decides nothing. */
  find(judge: string, digest: string): Judgment | undefined {
    const fault = this.faultOf(judge);
    if (!fault) return this.stored(judge, digest);
    return { kind: 'failure', judge, reply: digest, cause: `the judge ${fault}. Name another with --judge.` };
  }

  faultOf(judge: string): string | undefined {
    return this.#faults.get(judge);
  }

  appointmentFor(arm: string): Of<'appointment'> | undefined {
    return this.#appointments.get(arm);
  }

  recordOf(judge: string, unjudged: number): JudgeRecord {
    const found = this.#calibrations.get(judge);
    const calibration = found ? { labels: found.labels, agreement: found.agreement } : null;
    return { model: judge, unjudged, calibration, fault: this.faultOf(judge) };
  }

  /** Stores the line at once, so that an interrupted command loses nothing that was paid for. */
  add(line: Line): void {
    this.#remember(line);
    if (!this.#folder) return;
    const file = pathIn(this.#folder, FILE);
    if (!existsSync(file)) writeStoredLines(file, FORMAT, []);
    withFile(file, () => {
      if (!this.#mended) mend(file);
      this.#mended = true;
      appendFileSync(file, `${JSON.stringify(line)}\n`);
    });
  }

  #remember(line: Line): void {
    if (line.kind === 'appointment') this.#appointments.set(line.arm, line);
    else if (line.kind === 'dismissal') this.#appointments.delete(line.arm);
    else if (line.kind === 'calibration') {
      this.#calibrations.set(line.judge, line);
      this.#faults.set(line.judge, faultIn(line));
    } else {
      if (line.cost !== undefined) this.costs.push(line.cost);
      const known = this.stored(line.judge, line.reply);
      if (!known || hasFailed(known)) this.#judgments.set(`${line.reply} ${line.judge}`, line);
    }
  }
}

/** How a calibration shows a judge to be bad. Where few replies fail, one that passes them all still agrees well. */
function faultIn({ labels, agreement, failures = 0, falsePasses = 0 }: Of<'calibration'>): string | undefined {
  const share = (hits: number, total: number) => estimateRate(range(1, total).map((each) => Number(each <= hits)));
  const agreed = Math.round(agreement * labels);
  const atBest = labels >= JUDGE_BAR.labels ? agreement : (share(agreed, labels)?.high ?? 1);
  if (atBest < JUDGE_BAR.agreement) return `agreed with only ${agreed} of ${labels} labels on pass or fail`;
  if ((share(falsePasses, failures)?.low ?? 0) <= JUDGE_BAR.falsePasses) return undefined;
  return `passed ${falsePasses} of the ${failures} replies that were labelled as failing`;
}

export function copyJudgments(from: readonly RunFolder[], to: RunFolder): void {
  const lines = [...linesIn(from)];
  if (lines.length > 0) writeStoredLines(pathIn(to, FILE), FORMAT, lines);
}

function linesIn(folders: readonly RunFolder[]): Iterable<Line> {
  return rowsIn(folders, {
    name: FILE,
    format: FORMAT,
    row: lineSchema,
    advice: 'Delete it, and --judge asks again for what it held.',
  });
}
