import { z } from 'zod';
import { errorAt } from '../../core/errors.js';
import { checkFormat, type Format } from '../../io/format.js';
import { jsonOrNothing } from '../../io/json.js';
import { checkShape } from '../../io/shape.js';
import { fileOf, readText } from '../../io/text.js';
import { writePrivate } from '../../io/write.js';
import type { RunFolder } from '../../runs/folder.js';
import { fileIn, pathIn } from '../../runs/folder.js';
import type { Run } from '../../runs/run.js';
import { Judgments } from '../../scoring/judge/judgments.js';
import { CASE_TYPES, PROBES, SEVERITIES } from '../strain/observation.js';
import type { VariedCase } from './variants.js';

const FORMAT: Format = { format: 'trapset-prose', version: 1 };
const FILE = 'prose.json';

export interface ProseRun {
  run: Run;
  /** What the last command asked of the run's folder. */
  cases: VariedCase[];
  judge: string;
  judgments: Judgments;
}

const optional = z.string().optional();
const variantSchema = z.object({
  id: z.string(),
  probe: z.enum(PROBES),
  name: optional,
  anchor: optional,
  system: optional,
  turns: z.array(z.string()).min(1),
});
const storedSchema: z.ZodType<Pick<ProseRun, 'judge' | 'cases'>> = z.object({
  judge: z.string(),
  cases: z.array(
    z.object({
      id: z.string(),
      domain: z.string(),
      type: z.enum(CASE_TYPES),
      severity: z.enum(SEVERITIES),
      eq: z.number(),
      raters: z.int(),
      plain: z.array(z.string()),
      expectations: z.array(z.string()),
      variants: z.array(variantSchema),
    }),
  ),
});

/** `judge` is the one that stands until the run's judgments appoint another. */
export function keepCases(folder: RunFolder, { judge, cases }: Pick<ProseRun, 'judge' | 'cases'>): void {
  writePrivate(pathIn(folder, FILE), `${JSON.stringify({ ...FORMAT, judge, cases })}\n`);
}

export function proseRunOf(run: Run, judgments = new Judgments(run.folders)): ProseRun {
  const [folder = { path: '' }] = run.folders ?? [];
  const source = fileIn(folder, FILE);
  const again = 'Give its "trapset strain" command again.';
  if (!source) throw errorAt({ file: folder.path }, `this run was stopped before its first reply. ${again}`);
  const file = fileOf(source);
  const value = jsonOrNothing(readText(source));
  if (value === undefined) throw errorAt({ file }, `this file is damaged. ${again}`);
  checkFormat(value, FORMAT, { file });
  const { cases, judge } = checkShape({ value, placeOf: () => ({ file }) }, storedSchema);
  return { run, cases, judgments, judge: judgments.appointmentFor(run.arms[0]?.name ?? '')?.judge ?? judge };
}
