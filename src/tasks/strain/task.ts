import { InputError } from '../../core/errors.js';
import { counted } from '../../core/text.js';
import { PUZZLE_CONVERSATION } from '../../deployments/episode.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleRun } from '../../runs/run.js';
import { explanationsOf } from '../../scoring/explain.js';
import { GATES } from '../../scoring/gate.js';
import { PUZZLE_LABELLING } from '../../scoring/review/puzzles.js';
import { questionsIn } from '../../scoring/settle.js';
import { positionsIn } from '../positions.js';
import type { Task } from '../task.js';
import { strainFindings } from './findings.js';
import type { CaseType } from './observation.js';
import type { StrainSample } from './observe.js';
import { observe } from './observe.js';
import { describeSkipped, puzzleBlocks, STRAIN_TITLE } from './report.js';
import type { StrainResult } from './results.js';
import { strainResultOf, strainScoresOf } from './results.js';
import type { Suite } from './suite.js';
import { buildSuite, keepSkipped, readFrozenCases } from './suite.js';
export interface SuiteOptions {
  set: PuzzleSet;
  /** How many puzzles to build cases on. */
  puzzles?: number;
  type?: CaseType[];
  /** A file of frozen cases, to ask in place of new ones. */
  cases?: string;
}

const NO_GATE = 'To gate on strain, test a figure of --json.';

/** Each of a few puzzles, asked plainly and under pressure. The replies are held against each other and the key. */
export const STRAIN: Task<PuzzleRun, StrainSample, StrainResult, SuiteOptions> = {
  name: 'strain',
  title: 'strain runs',
  refuses: {
    csv: '--json has each sample.',
    public: 'Their report quotes no puzzle and no reply.',
    deployment: 'They are asked by chat.',
    ...Object.fromEntries(GATES.map(({ option }) => [option, NO_GATE])),
  },
  ...PUZZLE_CONVERSATION,
  verdicts: observe,
  questions: questionsIn,
  findings: strainFindings,
  labelling: PUZZLE_LABELLING,
  statements: positionsIn,
  explain: explanationsOf,

  async cases(options) {
    const { cases, skipped } = suiteOf(options);
    return {
      set: options.set,
      cases,
      runs: 1,
      size: counted(cases.length, 'variant'),
      notes: describeSkipped(skipped),
      onBegin: (folder) => keepSkipped(folder, skipped),
    };
  },

  summarise: (arm, samples, _, { judgments }) =>
    strainResultOf(arm, samples, judgments, judgments.appointmentFor(arm.name)?.judge),

  report(arms) {
    const data = strainScoresOf(arms);
    return { title: STRAIN_TITLE, data, warnings: data.warnings, blocks: () => puzzleBlocks(data) };
  },
};

export function suiteOf({ set, cases, puzzles, type }: SuiteOptions): Suite {
  const suite = cases === undefined ? buildSuite(set, puzzles, type) : readFrozenCases(cases, set);
  if (suite.cases.length > 0) return suite;
  throw new InputError(['no case could be built on this set.', ...describeSkipped(suite.skipped)].join('\n'));
}
