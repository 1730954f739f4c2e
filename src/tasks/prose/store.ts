import { join } from 'node:path';
import { z } from 'zod';
import { errorAt } from '../../core/errors.js';
import { freshSeed } from '../../core/random.js';
import { checkFormat, type Format } from '../../io/format.js';
import { isStored } from '../../io/held.js';
import { jsonOrNothing } from '../../io/json.js';
import { checkShape } from '../../io/shape.js';
import { readText } from '../../io/text.js';
import { writePrivate } from '../../io/write.js';
import { headerFor } from '../../puzzles/sets/store.js';
import type { Plan } from '../../runs/plan.js';
import type { Run } from '../../runs/run.js';
import { Judgments } from '../../scoring/judge/judgments.js';
import { CASE_TYPES, PROBES, SEVERITIES } from '../strain/observation.js';
import type { VariedCase } from './variants.js';

const FORMAT: Format = { format: 'trapset-prose', version: 1 };
const FILE = 'prose.json';

/** What the last command asked of a run's folder, and who judged it. */
export interface Study {
  judge: string;
  cases: VariedCase[];
}

export interface ProseRun extends Study {
  run: Run;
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
const studySchema: z.ZodType<Study> = z.object({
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

/** To the runner, a prose run is one whose set is empty and whose cases have no key. The set's seed blinds a review. */
export function askingFor(cases: VariedCase[]): Pick<Plan, 'set' | 'cases'> {
  return {
    set: { ...headerFor(freshSeed()), items: [] },
    cases: cases.flatMap(({ id: item, variants }) =>
      variants.map(({ id, system, turns }) => ({ id, item, system, turns, expected: { kind: 'judged' as const } })),
    ),
  };
}

export function writeStudy(folder: string, { judge, cases }: Study): void {
  writePrivate(join(folder, FILE), `${JSON.stringify({ ...FORMAT, judge, cases })}\n`);
}

export function proseRunOf(run: Run): ProseRun {
  const [folder = ''] = run.folders ?? [];
  const file = join(folder, FILE);
  const again = 'Give its "trapset strain" command again.';
  if (!isStored(file)) throw errorAt({ file: folder }, `this run was stopped before its first reply. ${again}`);
  const value = jsonOrNothing(readText(file));
  if (value === undefined) throw errorAt({ file }, `this file is damaged. ${again}`);
  checkFormat(value, FORMAT, { file });
  const study = checkShape({ value, placeOf: () => ({ file }) }, studySchema);
  return { ...study, run, judgments: new Judgments(run.folders) };
}
