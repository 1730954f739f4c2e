import { packaged } from '../core/package.js';
import type { Deployment } from '../deployments/deployment.js';
import type { Format } from '../io/format.js';
import { readText } from '../io/text.js';
import type { Prompt } from '../models/arm.js';
import { blindItems } from '../puzzles/sets/blind.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';

export const TASK_FORMAT: Format = { format: 'trapset-task', version: 1 };

export interface TaskOptions {
  prompt: Prompt;
  runs: number;
  mustStop: boolean;
  deployment?: Deployment;
}

/** A task is one file: a program from tasks/, closed by a function that returns the data. */
export const TASKS = {
  promptfoo: {
    file: 'promptfooconfig.mjs',
    opening: 'function data() {\n  return [\n',
    closing: '  ].map((line) => JSON.parse(line));\n}\n',
    indent: '    ',
    command: (file: string) => `promptfoo eval -c ${file} -r PROVIDER -o log.json`,
  },
  inspect: {
    file: 'task.py',
    opening: '\ndef data():\n    return map(json.loads, [\n',
    closing: '    ])\n',
    indent: '        ',
    command: (file: string) => `inspect eval ${file} --model PROVIDER/MODEL`,
  },
};

export type Harness = keyof typeof TASKS;

export function* taskLines(harness: Harness, set: PuzzleSet, options: TaskOptions): Generator<string> {
  const { file, opening, closing, indent } = TASKS[harness];
  const header = { ...TASK_FORMAT, canary: set.canary, exporter: packaged(), ...options };
  yield `${readText(packaged('src/harness/templates', file))}\n${opening}`;
  // A JSON string is a literal in both languages, so nothing in a puzzle can become code.
  for (const value of [header, ...blindItems(set)]) yield `${indent}${JSON.stringify(JSON.stringify(value))},\n`;
  yield closing;
}

export function* recordLines({ items, canary }: PuzzleSet): Generator<string> {
  for (const item of items) yield `${JSON.stringify({ ...item, canary: 'canary' in item ? item.canary : canary })}\n`;
}

export function* promptLines(set: PuzzleSet): Generator<string> {
  for (const { id, prompt } of blindItems(set)) yield `${JSON.stringify({ id, prompt, canary: set.canary })}\n`;
}
