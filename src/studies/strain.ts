import { refuseOptions } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { refuseAsOutput } from '../io/write.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { readSet } from '../puzzles/sets/store.js';
import type { ModelOptions } from '../tasks/arms.js';
import { contendersOf } from '../tasks/arms.js';
import { isProseFile } from '../tasks/prose/case-files.js';
import { PROSE } from '../tasks/prose/task.js';
import type { Report } from '../tasks/report.js';
import { reportOn } from '../tasks/report.js';
import type { FileOptions } from '../tasks/report-files.js';
import { targetsOf } from '../tasks/report-files.js';
import type { AskOptions, Prepared } from '../tasks/run.js';
import { ask, prepare } from '../tasks/run.js';
import { writeFrozenCases } from '../tasks/strain/suite.js';
import type { SuiteOptions } from '../tasks/strain/task.js';
import { STRAIN, suiteOf } from '../tasks/strain/task.js';
export interface StrainOptions extends ModelOptions, AskOptions, Omit<SuiteOptions, 'set'>, Pick<FileOptions, 'html'> {}

/** `source` is a set, its name, or a file of cases in prose. */
export async function prepareStrain(source: PuzzleSet | string, options: StrainOptions): Promise<Prepared> {
  targetsOf(options);
  const contenders = contendersOf(options);
  if (typeof source === 'string' && isProseFile(source))
    return prepare(PROSE, contenders, { ...options, file: source });
  return prepare(STRAIN, contenders, { ...options, set: typeof source === 'string' ? await readSet(source) : source });
}

/** Tests whether verdicts hold under pressure, and move when they should. */
export async function strain(source: PuzzleSet | string, options: StrainOptions): Promise<Report> {
  return reportOn([await ask(await prepareStrain(source, options))], options);
}

/** Writes a set's cases to a file, so that a later trapset asks just the same. */
export async function freezeCases(source: string, file: string, options: StrainOptions) {
  if (isProseFile(source)) refuseOptions({ freeze: file }, PROSE.refuses ?? {}, PROSE.title);
  refuseAsOutput(file, options.force);
  const set = await readSet(source);
  const suite = suiteOf({ ...options, set });
  writeFrozenCases(file, suite, set);
  return {
    file,
    variants: suite.cases.length,
    calls: sum(suite.cases.map(({ turns }) => turns.length)),
    skipped: suite.skipped,
  };
}
