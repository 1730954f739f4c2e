import type { Command } from 'commander';
import { describePlace } from '../core/errors.js';
import { counted, quoted, someOf } from '../core/text.js';
import { table } from '../output/layout.js';
import { exportBatch } from '../runs/batch/export.js';
import { importBatch, type Listed } from '../runs/batch/import.js';
import { scoreRun } from '../scoring/scores.js';
import { addExperimentOptions, type ExperimentOptions, experimentOf, folderOf } from './experiment.js';
import { adviseLocking } from './locked.js';
import { addRequestOptions } from './models.js';
import { note, printResult, warn } from './output.js';
import { addScoringOptions, printScores, type ScoringOptions } from './scores.js';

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
  addRequestOptions(exporter).action(exportRequests);
  const importer = command
    .command('import')
    .description("Store a batch's results in the run, and score it")
    .argument('<run>', 'the run that exported the requests')
    .argument('<file...>', 'the result and error files that the service returned');
  addScoringOptions(importer).action(importResults);
}

async function exportRequests(
  source: string | undefined,
  options: ExperimentOptions & { json?: boolean },
): Promise<void> {
  const experiment = await experimentOf(source, options);
  const folder = folderOf(experiment);
  const exported = exportBatch(folder, experiment.plan, options);
  const rows = exported.files.map(({ file, requests }) => [file, counted(requests, 'request')]);
  printResult(options, exported, () => (rows.length > 0 ? table(rows).join('\n') : 'There is nothing to export.'));
  adviseLocking({ set: experiment.plan.set, folder });
  if (exported.awaited > 0) {
    warn(
      `left out ${counted(exported.awaited, 'call')} that earlier files hold. Import their results, or add --force.`,
    );
  }
  if (rows.length > 0) note(`Submit each file as a batch. Then: trapset batch import ${folder} RESULTS...`);
}

async function importResults(folder: string, files: string[], options: ScoringOptions): Promise<void> {
  const { run, imported } = await importBatch(folder, files);
  note(`Stored ${counted(imported.replies, 'reply', 'replies')}.`);
  for (const kind of Object.keys(ODDITIES) as (keyof typeof ODDITIES)[]) {
    const list = imported[kind];
    if (list.length > 0) warn(`${counted(list.length, `${kind} id`)} ${ODDITIES[kind]}: ${some(list)}.`);
  }
  const scores = { ...scoreRun(run, options), ...imported };
  printScores(scores, options);
  if (scores.results.some(({ missing }) => missing > 0))
    note('The same "batch export" again writes only what is missing.');
}

function some(list: Listed[]): string {
  const shown = list.map(({ id, file, line }) => quoted(id) + (file ? ` (${describePlace({ file, line })})` : ''));
  return someOf(shown, MOST_LISTED);
}
