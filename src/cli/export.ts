import { once } from 'node:events';
import type { Command } from 'commander';
import { refuseToOverwrite, writePrivate } from '../files/write.js';
import { type PuzzleSet, readSet } from '../sets/store.js';
import { oneOf } from './options.js';
import { note } from './output.js';

interface Options {
  format: 'jsonl';
  out?: string;
  force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<set>', 'the set to export')
    .option('--format <format>', 'jsonl: whole records, keys included', oneOf(['jsonl']), 'jsonl')
    .option('--out <file>', 'write here instead of to standard output')
    .option('--force', 'replace the file if it exists')
    .action(exportSet);
}

function* records({ items, canary }: PuzzleSet): Generator<string> {
  for (const item of items) yield `${JSON.stringify({ ...item, canary: 'canary' in item ? item.canary : canary })}\n`;
}

async function exportSet(name: string, { out, force }: Options): Promise<void> {
  if (out) refuseToOverwrite(out, force);
  const set = await readSet(name);
  if (out) {
    writePrivate(out, records(set));
    note(`Wrote ${out}. It holds the keys, so keep it private.`);
    return;
  }
  for (const line of records(set)) {
    // A closed pipe ends the wait with an error, and the export with it.
    if (!process.stdout.write(line) && !(await once(process.stdout, 'drain').catch(() => false))) return;
  }
}
