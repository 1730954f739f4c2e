import { errorAt, refuseOptions } from '../core/errors.js';
import { at } from '../core/lists.js';
import { writePrivate } from '../io/write.js';
import type { Block } from '../output/blocks.js';
import { pageOf } from '../output/html.js';
import { markdownOf } from '../output/markdown.js';
import { textOf } from '../output/terminal.js';
import type { NamedRun } from '../runs/merge.js';
import { compareStrain } from '../tasks/strain/compare.js';
import { comparisonBlocks } from '../tasks/strain/compare-text.js';
import { puzzleBlocks } from '../tasks/strain/report.js';
import { type StrainScores, scoreStrain } from '../tasks/strain/results.js';
import { isStrainRun } from '../tasks/strain/tags.js';
import { TITLE } from '../tasks/traps/report/blocks.js';
import type { Explanation } from '../tasks/traps/report/explain.js';
import { type FileOptions, targetsOf } from '../tasks/traps/report/files.js';
import { note, printResult, warn } from './output.js';
import { reportUnsettled, type ScoringOptions } from './scores.js';

export type ReportOptions = ScoringOptions & FileOptions & { public?: boolean };

/** What `score --explain` prints in place of the report. */
interface Explained {
  explanations: Explanation[];
  text(): string;
}

const NO_GATE = 'To gate on strain, test a figure of --json.';
const NOT_FOR_STRAIN = {
  csv: '--json has each sample.',
  public: 'Their report quotes no puzzle and no reply.',
  minCatch: NO_GATE,
  maxFalseAlarm: NO_GATE,
};

/** What `strain`, `score` and `report` print of strain runs on puzzles. */
export async function reportStrain(runs: NamedRun[], options: ReportOptions, explained?: Explained): Promise<void> {
  const scores = scoresOf(runs, options);
  if (explained) printResult(options, { ...scores, explanations: explained.explanations }, explained.text);
  else await printStrain(scores, puzzleBlocks(scores), options);
  reportUnsettled(scores.samples, options);
}

/** What `compare` prints of them. */
export function compareStrainRuns(runs: NamedRun[], options: ScoringOptions): void {
  const { samples, warnings } = scoresOf(runs, options);
  const comparisons = compareStrain(samples);
  const verdict = comparisons.length === 1 ? at(comparisons, 0).verdict : null;
  printResult(options, { verdict, comparisons, warnings }, () => textOf(comparisonBlocks(comparisons)));
  for (const warning of warnings) warn(warning);
  reportUnsettled(samples, options);
}

function scoresOf(runs: NamedRun[], options: ScoringOptions): StrainScores {
  const ordinary = runs.find(({ run }) => !isStrainRun(run));
  if (ordinary)
    throw errorAt({ file: ordinary.name }, 'this is not a strain run, and another is. Give runs of one kind.');
  refuseOptions(options, NOT_FOR_STRAIN, 'strain runs');
  return scoreStrain(runs, options);
}

/** Prints a report on strain, writes the files that the options name, and gives its warnings. */
export async function printStrain(
  scores: { warnings: string[] },
  report: Block[],
  options: ReportOptions,
): Promise<void> {
  printResult(options, scores, () => textOf(report));
  for (const { format, file } of targetsOf(options)) {
    const cautions = scores.warnings.map((text): Block => ({ kind: 'caution', text: `Warning: ${text}` }));
    const blocks = [...cautions, ...report];
    writePrivate(file, format === 'html' ? await pageOf(TITLE, blocks) : markdownOf(TITLE, blocks));
    note(`Wrote ${file}`);
  }
  for (const warning of scores.warnings) warn(warning);
}
