import { type Block, pageOf } from '../charts/blocks.js';
import { markdownOf } from '../charts/markdown.js';
import { errorAt, InputError } from '../common/errors.js';
import { textOf } from '../decide/words.js';
import { writePrivate } from '../files/write.js';
import { type FileOptions, targetsOf } from '../report/files.js';
import { TITLE } from '../report/sections.js';
import type { NamedRun } from '../run/merge.js';
import { strainBlocks } from '../strain/report.js';
import { describeSkipped, type StrainScores, scoreStrain } from '../strain/results.js';
import { isStrainRun } from '../strain/tags.js';
import { note, printResult, warn } from './output.js';
import { reportUnsettled, type ScoringOptions } from './scores.js';

export type ReportOptions = ScoringOptions & FileOptions & { public?: boolean };

const NOT_FOR_STRAIN = {
  csv: '--csv',
  public: '--public',
  minCatch: '--min-catch',
  maxFalseAlarm: '--max-false-alarm',
};

/** What `strain`, `score` and `report` print of strain runs on puzzles. */
export async function reportStrain(runs: NamedRun[], options: ReportOptions): Promise<void> {
  const ordinary = runs.find(({ run }) => !isStrainRun(run));
  if (ordinary) throw errorAt({ file: ordinary.name }, 'this is not a strain run, and another is. Report them apart.');
  const flag = Object.entries(NOT_FOR_STRAIN).find(([option]) => option in options)?.[1];
  if (flag)
    throw new InputError(`${flag} is not for strain runs. Their report quotes no puzzle, and --json has each sample.`);
  const scores = scoreStrain(runs, options);
  await printStrain(scores, (charts) => blocksOf(scores, charts), options);
  reportUnsettled(scores.samples, options);
}

/** Prints a report on strain, writes the files that the options name, and gives its warnings. */
export async function printStrain(
  scores: { warnings: string[] },
  report: (charts: boolean) => Block[],
  options: ReportOptions,
): Promise<void> {
  printResult(options, scores, () => textOf(report(false)));
  for (const { format, file } of targetsOf(options)) {
    const cautions = scores.warnings.map((text): Block => ({ kind: 'caution', text: `Warning: ${text}` }));
    const blocks = [...cautions, ...report(format === 'html')];
    writePrivate(file, format === 'html' ? await pageOf(TITLE, blocks) : markdownOf(TITLE, blocks));
    note(`Wrote ${file}`);
  }
  for (const warning of scores.warnings) warn(warning);
}

function blocksOf({ results, skipped }: StrainScores, charts: boolean): Block[] {
  const blocks = strainBlocks(results, { without: ['clStrain', 'rqs'], charts });
  const skips: Block[] = skipped.length > 0 ? [{ kind: 'list', items: describeSkipped(skipped) }] : [];
  return blocks.toSpliced(
    blocks.findIndex(({ kind }) => kind === 'heading'),
    0,
    ...skips,
  );
}
