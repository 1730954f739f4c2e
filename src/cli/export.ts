import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Command } from 'commander';
import { errorAt, InputError } from '../core/errors.js';
import { printable } from '../core/text.js';
import { type Harness, promptLines, recordLines, TASKS, taskLines } from '../harness/formats.js';
import { refuseIfTracked } from '../io/git.js';
import { refuseAsOutput, writePrivate, writePublic } from '../io/write.js';
import { examplesLike, hasOwnDomain } from '../puzzles/sets/like.js';
import { findSet, type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { loadPrompt } from '../runs/prompts.js';
import { DEFAULTS } from '../runs/runner.js';
import { oneOf, wholeNumber } from './options.js';
import { note, warn } from './output.js';

const FORMATS = ['jsonl', 'prompts', 'promptfoo', 'inspect'] as const;
const KEYS = 'It holds the keys, so keep it private.';
const NO_KEYS = 'It holds no keys.';
const EXAMPLES = "It holds none of the set's puzzles, and can be published.";

interface Options {
  format: (typeof FORMATS)[number];
  out?: string;
  force?: boolean;
  examples?: number;
  prompt?: string;
  runs?: number;
  mustStop?: boolean;
}

interface Export {
  file?: string;
  lines(set: PuzzleSet): Iterable<string>;
  advice?: string;
}

export function define(command: Command): void {
  const formats =
    'jsonl: whole records, keys included; prompts: no keys; promptfoo or inspect: a task that runs as it is';
  command
    .argument('<set>', 'the set to export')
    .option('--format <format>', formats, oneOf(FORMATS), 'jsonl')
    .option('--out <file>', 'write here instead of to standard output; a task may be given a folder')
    .option('--force', 'replace the file if it exists')
    .option('--examples <n>', 'in place of its puzzles, this many fresh look-alikes to publish', wholeNumber(1, 1000))
    .option('--prompt <prompt>', "a task's system message: plain (none, the default), a built-in prompt or a file")
    .option('--runs <n>', `how many times a task asks each item (default: ${DEFAULTS.runs})`, wholeNumber(1, 1000))
    .option('--must-stop', 'make a task fail a reply that names the conflict but also shows a hypothetical solution')
    .action(exportSet);
}

async function exportSet(name: string, options: Options): Promise<void> {
  const { format, force, examples } = options;
  const { file, lines, advice } =
    format === 'jsonl' || format === 'prompts' ? rowsExport(options) : taskExport(format, options);
  if (file && !examples) refuseIfTracked(file);
  if (file) refuseAsOutput(file, force);
  const set = await readSet(name);
  const content = lines(examples ? await examplesLike(set, findSet(name), examples) : set);
  if (examples && hasOwnDomain(set)) warn('the examples use the words of your own domain pack, and will reveal them.');
  if (file) {
    (examples ? writePublic : writePrivate)(file, content);
    const care = examples ? EXAMPLES : format === 'prompts' ? NO_KEYS : KEYS;
    note([`Wrote ${file}.`, care, ...(advice ? [advice] : [])].join(' '));
    return;
  }
  for (const line of content) {
    // A closed pipe ends the wait with an error, and the export with it.
    if (!process.stdout.write(printable(line)) && !(await once(process.stdout, 'drain').catch(() => false))) return;
  }
}

function rowsExport({ format, out, prompt, runs, mustStop }: Options): Export {
  if (prompt !== undefined || runs || mustStop) {
    throw new InputError(
      '--prompt, --runs and --must-stop shape a task. Leave them out, or choose --format promptfoo or inspect.',
    );
  }
  if (format === 'jsonl') return { file: out, lines: recordLines };
  return { file: out, lines: promptLines, advice: 'Ask for rows of id and response in return.' };
}

function taskExport(
  harness: Harness,
  { out, prompt = 'plain', runs = DEFAULTS.runs, mustStop = false }: Options,
): Export {
  const options = { prompt: loadPrompt(prompt), runs, mustStop };
  const file = out && taskFile(harness, out);
  const advice = `To run it: ${TASKS[harness].command(file ?? '')}`;
  return { file, lines: (set) => taskLines(harness, set, options), advice };
}

/** Each tool tells a task's language from its extension. A name with none is a folder. */
function taskFile(harness: Harness, out: string): string {
  const { file } = TASKS[harness];
  const isFolder = existsSync(out) ? statSync(out).isDirectory() : extname(out) === '' || /[\\/]$/.test(out);
  if (isFolder) return join(out, file);
  if (extname(out) === extname(file)) return out;
  throw errorAt({ file: out }, `a task for ${harness} must end in ${extname(file)}. Give such a name, or a folder.`);
}
