import type { Command } from 'commander';
import { sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import { wrap } from '../output/layout.js';
import { isProse } from '../runs/plan.js';
import { openAnyRun } from '../runs/store.js';
import { isStrainRun } from '../tasks/strain/tags.js';
import { type FileOptions, targetsOf, writeReport } from '../tasks/traps/report/files.js';
import { type Overview, overviewOf } from '../tasks/traps/report/overview.js';
import { publicOverviewOf } from '../tasks/traps/report/public.js';
import { reportOf } from '../tasks/traps/report/report.js';
import { describeArms, describeSets } from '../tasks/traps/report/settings.js';
import { terminalReport } from '../tasks/traps/report/terminal.js';
import { addGateOptions, enforceGate } from './gate.js';
import { addJudgeOptions, type JudgeOptions, judging } from './judge.js';
import { EXIT, exitWith, note, printResult, warn } from './output.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';
import { reportProse } from './strain-prose.js';
import { reportStrain } from './strain-report.js';

interface Options extends ScoringOptions, JudgeOptions, FileOptions {}

export function define(command: Command): void {
  command
    .argument('<run...>', 'runs, or single arms as RUN:ARM')
    .option('--html <file>', 'write one self-contained page, with plots and transcripts')
    .option('--markdown <file>', 'write the finding and the figures as Markdown')
    .option('--csv <file>', 'write a row for each sample; with --public, for each figure')
    .option('--public', "only figures, settings and the set's fingerprint, in every format")
    .option('--force', 'overwrite a file that is not an earlier report, or a public report with a private one');
  addScoringOptions(addGateOptions(addJudgeOptions(command))).action(report);
}

async function report(addresses: string[], options: Options): Promise<void> {
  const targets = targetsOf(options);
  const judge = await judging(options);
  const runs = [];
  for (const name of new Set(addresses)) runs.push({ name, run: await openAnyRun(name) });
  if (runs.some(({ run }) => run.cases.some(isProse))) return reportProse(runs, options);
  for (const { run } of runs) await judge(run);
  if (runs.some(({ run }) => isStrainRun(run))) return reportStrain(runs, options);
  const whole = reportOf(runs, options);
  const overview = (options.public ? publicOverviewOf : overviewOf)(whole, options);
  for (const target of targets) await writeReport(target, overview, options.public ? undefined : whole);
  if (options.public) printPublic(overview, options);
  else printScores(whole.scores, options, () => describe(overview));
  for (const { file } of targets) note(`Wrote ${file}`);
  if (targets.length > 0 && !options.public) note('For a report that is safe to publish, add --public.');
}

/** Standard error may end up in a public log too, so it does not say why calls failed. */
function printPublic(overview: Overview, options: Options): void {
  printResult(options, overview, () =>
    [
      describe(overview),
      ...describeArms(overview),
      ...describeSets(overview.sets).map((text) => wrap(text).join('\n')),
    ].join('\n\n'),
  );
  enforceGate(overview.gate, options);
  for (const warning of overview.warnings) warn(warning);
  const missing = sum(overview.results.map((result) => result.missing));
  if (missing === 0) return;
  warn(`the run is incomplete: it lacks ${counted(missing, 'reply', 'replies')}.`);
  exitWith(EXIT.incomplete);
}

function describe(overview: Overview): string {
  const { lead, limits } = overview.finding;
  return [[lead, ...limits].flatMap((text) => wrap(text)).join('\n'), terminalReport(overview)].join('\n\n');
}
