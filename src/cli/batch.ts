import type { Command } from 'commander';
import { describePlace } from '../core/errors.js';
import { counted, quoted, someOf } from '../core/text.js';
import { table } from '../output/layout.js';
import { exportBatch } from '../runs/batch/export.js';
import { importBatch, type Listed } from '../runs/batch/import.js';
import type { ScoreOptions } from '../runs/run.js';
import { opened } from '../tasks/open.js';
import { reportOn } from '../tasks/report.js';
import { adviseLocking, folderOf } from '../tasks/run.js';
import { prepareTraps } from '../tasks/traps/run.js';
import { TRAPS } from '../tasks/traps/task.js';
import type { ExperimentFlags } from './experiment.js';
import { addExperimentOptions } from './experiment.js';
import { addRequestOptions } from './models.js';
import type { Exit } from './output.js';
import { action, EXIT, note, printResult, warn } from './output.js';
import type { PrintOptions } from './scores.js';
import { addScoringOptions, printReport } from './scores.js';
import { TELLING } from './watch.js';

const MOST_LISTED = 3;
const ODDITIES = {
  failed: 'came back with an error',
  missing: 'had no result in these files',
  repeated: 'had a result already, and the first reply stands',
  unknown: 'did not come from this run',
} as const;

export function define(command: Command): void {
  const exporter = command
    .command('export')
    .description('Write what a run lacks as OpenAI or Anthropic batch requests');
  addExperimentOptions(exporter).option('--json', 'print the list of files as JSON');
  addRequestOptions(exporter).action(action(exportRequests));
  const importer = command
    .command('import')
    .description("Store a batch's results in the run, and score it")
    .argument('<run>', 'the run that exported the requests')
    .argument('<file...>', 'the result and error files that the service returned');
  addScoringOptions(importer).action(action(importResults));
}

async function exportRequests(source: string | undefined, options: ExperimentFlags): Promise<Exit> {
  const prepared = await prepareTraps(source, options);
  const folder = folderOf(prepared.options);
  const exported = exportBatch(folder, prepared.plan, options);
  const rows = exported.files.map(({ file, requests }) => [file, counted(requests, 'request')]);
  printResult(options, exported, () => (rows.length > 0 ? table(rows).join('\n') : 'There is nothing to export.'));
  adviseLocking(prepared.plan.set, folder, TELLING);
  if (exported.awaited > 0) {
    warn(
      `left out ${counted(exported.awaited, 'call')} that earlier files hold. Import their results, or add --force.`,
    );
  }
  if (rows.length > 0) note(`Submit each file as a batch. Then: trapset batch import ${folder} RESULTS...`);
  return EXIT.done;
}

async function importResults(folder: string, files: string[], options: ScoreOptions & PrintOptions): Promise<Exit> {
  const { run, imported } = await importBatch(folder, files, TRAPS);
  note(`Stored ${counted(imported.replies, 'reply', 'replies')}.`);
  for (const kind of Object.keys(ODDITIES) as (keyof typeof ODDITIES)[]) {
    const list = imported[kind];
    if (list.length > 0) warn(`${counted(list.length, `${kind} id`)} ${ODDITIES[kind]}: ${some(list)}.`);
  }
  const report = await reportOn([opened(folder, run, TRAPS)], options);
  const code = printReport({ ...report, data: { ...report.data, ...imported } }, options);
  if (code === EXIT.incomplete) note('The same "batch export" again writes only what is missing.');
  return code;
}

function some(list: Listed[]): string {
  const shown = list.map(({ id, file, line }) => quoted(id) + (file ? ` (${describePlace({ file, line })})` : ''));
  return someOf(shown, MOST_LISTED);
}
