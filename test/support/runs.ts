import { textOf } from '../../src/output/terminal.js';
import { caseOf } from '../../src/runs/case.js';
import { runJob } from '../../src/runs/runner.js';
import { opened } from '../../src/tasks/open.js';
import { scoredArms } from '../../src/tasks/report.js';
import { reportBlocks } from '../../src/tasks/traps/report/blocks.js';
import { overviewOf } from '../../src/tasks/traps/report/overview.js';
import { reportOf } from '../../src/tasks/traps/report/report.js';
import { TRAPS } from '../../src/tasks/traps/task.js';

export const runTraps = (job) => runJob({ task: TRAPS, cases: job.set.items.map(caseOf), ...job });

/** The report on runs of traps, which need not be stored. */
export function reportOn(...runs) {
  const named = runs.map((run, index) => opened(`run${index}`, run, TRAPS));
  return reportOf(scoredArms(named, {}), {});
}

export const scoresOf = (...runs) => reportOn(...runs).scores;
export const textOfReport = (report) => textOf(reportBlocks(overviewOf(report, {})));
