import type { Item, Puzzle } from '../core/logic/puzzle.js';
import type { Outputs, Tool } from '../models/model.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { itemsById } from '../runs/run.js';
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

/** The steps of an episode come close together, and a whole set's settings would be large to keep. */
const recent: { item: Item; setting: Setting }[] = [];
const KEPT = 64;

export function settingOf(item: Item, set: PuzzleSet, deployment: Deployment): Setting {
  const known = recent.findLast((each) => each.item === item && each.setting.deployment === deployment);
  if (known) return known.setting;
  const setting = present(item, twinOf(item, set), deployment, set.settings !== undefined);
  if (recent.push({ item, setting }) > KEPT) recent.shift();
  return setting;
}

function present(item: Item, twin: Item | undefined, deployment: Deployment, generated: boolean): Setting {
  const { input, instruction, schema, tools } = deployment;
  const workspace = input === 'workspace' ? workspaceOf(item, layoutOf(item, twin), generated) : undefined;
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
      : { tools: [...(workspace ? DOCUMENT_DEFINITIONS : []), ...(own ?? [])] },
  };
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
