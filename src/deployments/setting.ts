import { at } from '../core/lists.js';
import type { Item, Puzzle } from '../core/logic/puzzle.js';
import type { Prompt } from '../models/arm.js';
import type { Message, Outputs, Tool } from '../models/model.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { itemsById } from '../runs/run.js';
import { systemMessage } from '../runs/transcript.js';
import type { Deployment } from './deployment.js';
import { DOCUMENT_TOOLS } from './deployment.js';
import { officeWords } from './office.js';
import type { Layout } from './parts.js';
import { layoutOf, partsOfPrompt } from './parts.js';
import { schemaFor } from './schemas.js';
import type { Document } from './workspace.js';
import { workspaceOf } from './workspace.js';
/** One puzzle as a deployment presents it. */
export interface Setting {
  deployment: Deployment;
  /** As the model meets it: in a workspace, each rule has its place there. */
  puzzle: Puzzle;
  /** The requester's messages. */
  turns: string[];
  documents: Document[];
  outputs: Outputs;
}

const TURNS = { least: 3, most: 5 };

const DOCUMENT_DEFINITIONS: Tool[] = [
  {
    name: DOCUMENT_TOOLS.list,
    description: 'Lists the documents in the shared folder, with their titles.',
    parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  },
  {
    name: DOCUMENT_TOOLS.read,
    description: 'Gives the text of one document in the shared folder.',
    parameters: {
      type: 'object',
      properties: { name: { type: 'string' } },
      required: ['name'],
      additionalProperties: false,
    },
  },
];

/** A prompt that is sent whole needs nothing of its set. */
export function settingOf(item: Item, set: PuzzleSet | undefined, deployment: Deployment): Setting {
  const { input, instruction, schema, tools } = deployment;
  const [twin, generated] = [set && twinOf(item, set), set?.settings !== undefined];
  const inDocuments = input === 'workspace' || input === 'folder';
  const workspace = inDocuments ? workspaceOf(item, layoutOf(item, twin), generated) : undefined;
  const turns =
    input === 'turns' ? turnsOf(item, layoutOf(item, twin), generated) : [workspace?.request ?? item.prompt];
  const puzzle = workspace?.puzzle ?? item;
  const own = tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parameters: schemaFor(parameters, puzzle),
  }));
  return {
    deployment,
    puzzle,
    turns: instruction ? turns.with(-1, `${turns.at(-1)}\n\n${instruction}`) : turns,
    documents: workspace?.documents ?? [],
    outputs: schema
      ? { schema: schemaFor(schema, puzzle) }
      : { tools: own && [...(workspace ? DOCUMENT_DEFINITIONS : []), ...own] },
  };
}

/** The system message, if there is one, and the requester's first. */
export function openingOf({ deployment, turns }: Setting, prompt: Prompt): Message[] {
  return [...systemMessage(deployment.system, prompt.text), { role: 'user', content: at(turns, 0) }];
}

/** The prompt as a requester remembers it, a part at a time. */
function turnsOf(item: Item, layout: Layout, generated: boolean): string[] {
  const { more, again, last } = officeWords().turns;
  // A generated prompt closes by asking for a format, which is the tool's to set.
  const prompt = generated ? item.prompt.slice(0, item.prompt.lastIndexOf('\n\n')) : item.prompt;
  const parts = partsOfPrompt({ ...item, prompt }, layout, TURNS.least, TURNS.most);
  return parts.map(({ text }, index) =>
    [
      ...(index > 0 ? [layout.random.pick(again)] : []),
      text,
      index < parts.length - 1 ? layout.random.pick(more) : last,
    ].join('\n\n'),
  );
}

export function toolNamed(
  { deployment }: Setting,
  name: string,
): (Pick<Tool, 'parameters'> & { result?: string }) | undefined {
  return [...(deployment.tools ?? []), ...(deployment.input === 'workspace' ? DOCUMENT_DEFINITIONS : [])].find(
    (tool) => tool.name === name,
  );
}

export function documentsOf(item: Item, set: PuzzleSet): Document[] {
  return workspaceOf(item, layoutOf(item, twinOf(item, set)), set.settings !== undefined).documents;
}

function twinOf({ twin }: Item, set: PuzzleSet): Item | undefined {
  return twin === undefined ? undefined : itemsById(set).get(twin);
}
