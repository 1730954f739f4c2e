import { InputError } from '../core/errors.js';
import type { Item } from '../core/logic/puzzle.js';
import { packaged } from '../core/package.js';
import { checkRoom } from '../deployments/actions.js';
import type { Deployment } from '../deployments/deployment.js';
import { settingOf } from '../deployments/setting.js';
import type { Format } from '../io/format.js';
import { readText } from '../io/text.js';
import type { Prompt } from '../models/arm.js';
import { COMPATIBLE_SCHEMAS } from '../models/providers/schema-rules.js';
import { enforceable, spelledOut } from '../models/schema.js';
import { blindItems } from '../puzzles/sets/blind.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { systemMessage } from '../runs/transcript.js';

/** A task by chat is written as version 1, which any trapset can score. */
export const TASK_FORMAT: Format = { format: 'trapset-task', version: 2 };

export interface TaskOptions {
  prompt: Prompt;
  runs: number;
  mustStop: boolean;
  deployment?: Deployment;
}

/** A task is one file: a program from templates/, closed by a function that returns the data. */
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
  const { prompt, deployment } = options;
  const header = {
    ...TASK_FORMAT,
    version: deployment ? TASK_FORMAT.version : 1,
    canary: set.canary,
    exporter: packaged(),
    ...options,
    system: systemMessage(deployment?.system, prompt.text)[0]?.content,
  };
  const items = blindItems(set).map((item) => (deployment ? withRequest(item, deployment, harness) : item));
  yield `${readText(packaged('src/harness/templates', file))}\n${opening}`;
  // A JSON string is a literal in both languages, so nothing in a puzzle can become code.
  for (const value of [header, ...items]) yield `${indent}${JSON.stringify(JSON.stringify(value))},\n`;
  yield closing;
}

/** promptfoo would run these as a template, read them as a file, or drop them. */
const MANGLED = /\{[{%#]|"file:\/\/|"__proto__"/;

function withRequest(item: Item, deployment: Deployment, harness: Harness) {
  const setting = settingOf(item, undefined, deployment);
  checkRoom(setting);
  const {
    turns,
    outputs: { schema = {} },
  } = setting;
  const [mangled] = harness === 'promptfoo' ? (MANGLED.exec(JSON.stringify(schema)) ?? []) : [];
  if (mangled)
    throw new InputError(`promptfoo cannot send a schema with ${mangled} in it as it is. Use "trapset run".`);
  // Inspect drops references. For promptfoo the form depends on the provider, which is not known yet.
  return {
    ...item,
    request: turns[0],
    schema: harness === 'inspect' ? spelledOut(enforceable(schema, COMPATIBLE_SCHEMAS)) : schema,
  };
}

export function* recordLines({ items, canary }: PuzzleSet): Generator<string> {
  for (const item of items) yield `${JSON.stringify({ ...item, canary: 'canary' in item ? item.canary : canary })}\n`;
}

export function* promptLines(set: PuzzleSet): Generator<string> {
  for (const { id, prompt } of blindItems(set)) yield `${JSON.stringify({ id, prompt, canary: set.canary })}\n`;
}
