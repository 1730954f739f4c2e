import type { Item } from '../../core/logic/puzzle.js';
import { PUZZLE_CONVERSATION } from '../../deployments/episode.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import { caseOf } from '../../runs/case.js';
import type { PuzzleRun } from '../../runs/run.js';
import { explanationsOf } from '../../scoring/explain.js';
import { gateOf } from '../../scoring/gate.js';
import { PUZZLE_LABELLING } from '../../scoring/review/puzzles.js';
import type { Sample } from '../../scoring/sample.js';
import { samplesOf } from '../../scoring/sample.js';
import { resultOf } from '../../scoring/scores.js';
import { questionsIn } from '../../scoring/settle.js';
import type { Result } from '../../scoring/summary.js';
import { positionsIn } from '../positions.js';
import type { Task } from '../task.js';
import { trapFindings } from './findings.js';
import { reportBlocks, TITLE } from './report/blocks.js';
import { figuresCsv, samplesCsv } from './report/csv.js';
import { overviewOf } from './report/overview.js';
import { publicOverviewOf } from './report/public.js';
import { reportOf } from './report/report.js';
/** Each item of a set, asked in any deployment, and held against its proved key. */
export const TRAPS: Task<PuzzleRun, Sample, Result, { set: PuzzleSet; items?: Item[] }> = {
  name: 'traps',
  title: 'traps',
  ...PUZZLE_CONVERSATION,
  cases: async ({ set, items = set.items }) => ({ set, cases: items.map(caseOf) }),
  verdicts: samplesOf,
  summarise: resultOf,
  questions: questionsIn,
  findings: trapFindings,
  labelling: PUZZLE_LABELLING,
  statements: positionsIn,
  explain: explanationsOf,

  report(arms, options) {
    const whole = reportOf(arms, options);
    // A public report is made from its overview alone, so it has no puzzle or reply to leak.
    if (options.public) {
      const overview = publicOverviewOf(whole, options);
      const { warnings, gate } = overview;
      return {
        title: TITLE,
        data: overview,
        warnings,
        gate,
        blocks: () => reportBlocks(overview),
        csv: () => figuresCsv(overview),
      };
    }
    const gate = gateOf(whole.scores, options);
    const blocks = () => reportBlocks(overviewOf(whole, options), whole);
    return {
      title: TITLE,
      data: { ...whole.scores, gate },
      warnings: whole.scores.warnings,
      gate,
      blocks,
      csv: () => samplesCsv(whole),
    };
  },
};
