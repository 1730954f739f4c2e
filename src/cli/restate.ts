import type { Command } from 'commander';
import { describeReview } from '../puzzles/restate/review.js';
import { restateDocument } from '../puzzles/restate/workflows.js';
import { printSaved } from './check.js';
import { addModelOptions, type ModelFlags } from './models.js';
import { action } from './output.js';
import { addProofOptions, type ProofOptions } from './sets.js';
import { watching } from './watch.js';
import { connectWriter } from './writer.js';

interface Options extends ProofOptions, ModelFlags {
  request: string[];
  out?: string;
  force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<document>', 'a policy or a set of rules in prose: text, Markdown or .docx')
    .requiredOption(
      '--request <request...>',
      'sample requests, as files or as text; a line "---" parts several in one file',
    )
    .option('--out <file>', 'where to save the restatement (default: NAME.rules.yaml beside the document)')
    .option('--force', 'replace the restatement if it exists');
  addModelOptions(addProofOptions(command)).action(action(restate));
}

async function restate(source: string, options: Options) {
  const saved = await watching(async (hooks) => {
    const writer = await connectWriter(options, hooks.signal);
    return restateDocument(source, { ...options, ...hooks, writer, requests: options.request });
  });
  const next = (file: string) =>
    `Keys will only be as good as this restatement. Read ${file}, correct it, and run: trapset plant ${file} --out SET`;
  return printSaved(saved, options, describeReview, next);
}
