import type { Command } from 'commander';
import type { Hooks } from '../core/hooks.js';
import type { JudgeOptions } from '../tasks/judging.js';
import { report } from '../tasks/report.js';
import type { FileOptions } from '../tasks/report-files.js';
import type { ReportOptions } from '../tasks/task.js';
import { addGateOptions } from './gate.js';
import { addJudgeOptions } from './judge.js';
import type { Exit } from './output.js';
import { action, note } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, printReport } from './scores.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<run...>', 'runs, or single arms as RUN:ARM')
    .option('--html <file>', 'write one self-contained page, with plots and transcripts')
    .option('--markdown <file>', 'write the finding and the figures as Markdown')
    .option('--csv <file>', 'write a row for each sample; with --public, for each figure')
    .option('--public', "only figures, settings and the set's fingerprint, in every format")
    .option('--force', 'overwrite a file that is not an earlier report, or a public report with a private one');
  addScoringOptions(addGateOptions(addJudgeOptions(command))).action(action(reportRuns));
}

async function reportRuns(
  addresses: string[],
  flags: ReportOptions & FileOptions & JudgeOptions & PrintOptions,
): Promise<Exit> {
  const work = (hooks: Hooks) => report(addresses, { ...flags, ...hooks });
  const made = await (flags.judge ? resumable(work) : work(TELLING));
  const code = printReport(made, flags);
  if (made.files.length > 0 && made.csv && !flags.public) note('For a report that is safe to publish, add --public.');
  return code;
}
