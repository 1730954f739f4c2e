import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Command } from 'commander';
import { errorAt, InputError } from '../core/errors.js';
import { counted, printable } from '../core/text.js';
import { CHAT, loadDeployment, refuseSteps } from '../deployments/deployment.js';
import { writeFolders } from '../harness/folders.js';
import { type Harness, promptLines, recordLines, TASKS, taskLines } from '../harness/formats.js';
import { refuseIfTracked } from '../io/git.js';
import { refuseAsOutput, writePrivate, writePublic } from '../io/write.js';
import { examplesLike, hasOwnDomain } from '../puzzles/sets/like.js';
import { findSet, type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { loadPrompt } from '../runs/prompts.js';
import { DEFAULTS } from '../runs/runner.js';
import { oneOf, wholeNumber } from './options.js';
import { note, warn } from './output.js';

const FORMATS = ['jsonl', 'prompts', 'promptfoo', 'inspect', 'folders'] as const;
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
  deployment?: string;
}

interface Export {
  file?: string;
  lines(set: PuzzleSet): Iterable<string>;
  advice?: string;
}

export function define(command: Command): void {
  const formats =
    'jsonl: whole records, keys included; prompts: no keys; promptfoo or inspect: a task that runs as it is; folders: a job a folder, for any agent';
  command
    .argument('<set>', 'the set to export')
    .option('--format <format>', formats, oneOf(FORMATS), 'jsonl')
    .option('--out <file>', 'write here instead of to standard output; a task may be given a folder')
    .option('--force', 'replace the file if it exists')
    .option('--examples <n>', 'in place of its puzzles, this many fresh look-alikes to publish', wholeNumber(1, 1000))
    .option('--prompt <prompt>', "a task's system message: plain (none, the default), a built-in prompt or a file")
    .option(
      '--runs <n>',
      `how many times a task asks each item (default: ${DEFAULTS.runs}, and 1 for folders)`,
      wholeNumber(1, 1000),
    )
    .option('--deployment <name>', "how a task's answer leaves: chat (the default), json, json-exit or a file")
    .option('--must-stop', 'make a task fail a reply that names the conflict but also shows a hypothetical solution')
    .action(exportSet);
}

async function exportSet(name: string, options: Options): Promise<void> {
  const { format, force, examples } = options;
  if (format === 'folders') return exportFolders(name, options);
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

async function exportFolders(name: string, options: Options): Promise<void> {
  const { out, examples, force } = options;
  if (out === undefined) throw new InputError('folders cannot go to standard output. Add --out FOLDER.');
  if (examples)
    throw new InputError('folders are scored against their set, and examples have none. Leave out --examples.');
  if (options.deployment === CHAT) throw new InputError('chat is not worked in folders. Leave out --deployment.');
  const { jobs, rounds } = writeFolders(out, await readSet(name), taskOptions(options, 1), force);
  note(
    `Wrote ${counted(jobs, 'job')} in ${counted(rounds, 'round')} to ${out}, with no keys. No round holds two versions of a puzzle, ` +
      `so hand over one round at a time, and start an agent afresh in each job. Then: trapset score ${name} --responses ${out}`,
  );
}

function taskOptions({ prompt = 'plain', runs, mustStop = false, deployment = CHAT }: Options, usualRuns: number) {
  return { prompt: loadPrompt(prompt), runs: runs ?? usualRuns, mustStop, deployment: loadDeployment(deployment) };
}

function rowsExport({ format, out, prompt, runs, mustStop, deployment }: Options): Export {
  if (prompt !== undefined || runs || mustStop || deployment !== undefined) {
    throw new InputError(
      '--prompt, --runs, --deployment and --must-stop shape a task. Leave them out, or choose --format promptfoo, inspect or folders.',
    );
  }
  if (format === 'jsonl') return { file: out, lines: recordLines };
  return { file: out, lines: promptLines, advice: 'Ask for rows of id and response in return.' };
}

function taskExport(harness: Harness, given: Options): Export {
  const options = taskOptions(given, DEFAULTS.runs);
  refuseSteps(options.deployment, `a task for ${harness}`);
  const file = given.out && taskFile(harness, given.out);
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
