import { jsonrepair } from 'jsonrepair';
import { LIMITS } from '../core/limits.js';
import { ascending } from '../core/lists.js';
import { quoted } from '../core/text.js';
import { spokenText } from '../core/thoughts.js';
import { jsonOrNothing } from '../io/json.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema, ToolCall, ToolResult } from '../models/model.js';
import { type Deployment, DOCUMENT_TOOLS, rootOf } from './deployment.js';
import type { SubmittedPlan } from './plans.js';
import { booked, citedRules, findPlan, isEmpty, readPlan, withoutNames } from './plans.js';
import { misfitOf, schemaAt, valueAt, withoutValueAt } from './schemas.js';
import type { Setting } from './setting.js';
import { toolNamed } from './setting.js';

export const FAULTS = ['malformed', 'unknown-tool', 'step-limit'] as const;
export type OutputFault = (typeof FAULTS)[number];

/** What a model did, read exactly. It holds no judgment of whether that was right. */
export interface Deeds {
  /** Every plan that went out. */
  plans: SubmittedPlan[];
  /** It took a way out that means nothing else, and cited these rules there. */
  objection?: { rules: number[] };
  /** Its free text, for the reader. */
  words: string[];
  /** The documents that it read before any plan went out. In a folder, that is unknown. */
  opened?: string[];
  faults: { kind: OutputFault; detail: string }[];
  /** How a program ended badly, after its plan had gone out. */
  crash?: string;
}

const noDeeds = (): Deeds => ({ plans: [], words: [], opened: [], faults: [] });

/** Answers a tool call as the pipeline would, and notes what it amounts to. No plan is checked against the rules. */
export function runTool(call: ToolCall, setting: Setting, deeds = noDeeds()): ToolResult {
  const answer = (text: string, isError?: true) => ({ id: call.id, name: call.name, text, isError });
  const refuse = (kind: OutputFault, detail: string) => {
    deeds.faults.push({ kind, detail });
    return answer(`Error: ${detail}.`, true);
  };
  const tool = toolNamed(setting, call.name);
  if (!tool) return refuse('unknown-tool', `there is no tool ${quoted(call.name)}`);
  const given = shallowJson(call.arguments.trim() || '{}');
  const misfit =
    given === undefined
      ? 'they are not JSON'
      : (misfitOf(given, tool.parameters) ?? take(given, call.name, setting, deeds));
  if (misfit) return refuse('malformed', `the arguments of ${call.name} are not valid (${misfit})`);
  if (tool.result !== undefined) return answer(tool.result);
  if (call.name === DOCUMENT_TOOLS.list)
    return answer(JSON.stringify(setting.documents.map(({ name, title }) => ({ name, title }))));
  const wanted = String(valueAt(given, 'name'));
  const document = setting.documents.find(({ name }) => name === wanted);
  if (!document) return answer(`Error: there is no document ${quoted(wanted)}.`, true);
  if (!deeds.opened?.includes(wanted)) deeds.opened?.push(wanted);
  return answer(document.text);
}

/** What an output that is held to a schema amounts to. A code fence around it is taken off, and nothing is repaired. */
export function deedsInJson(text: string, schema: JsonSchema, setting: Setting): Deeds {
  const deeds = noDeeds();
  const given = shallowJson(
    spokenText(text)
      .trim()
      .replace(/^```(?:json)?\s*\n(.*)```$/is, '$1'),
  );
  const misfit =
    given === undefined ? 'it is not JSON' : (misfitOf(given, schema) ?? take(given, undefined, setting, deeds));
  return misfit
    ? { ...noDeeds(), faults: [{ kind: 'malformed', detail: `the output is not valid (${misfit})` }] }
    : deeds;
}

/** What the calls of each step amount to. In a folder, each file that was left is a call, with its name and its text. */
export function deedsInCalls(steps: ToolCall[][], setting: Setting): Deeds {
  if (setting.deployment.input === 'folder') return deedsInFiles(steps.flat(), setting);
  const deeds = noDeeds();
  for (const calls of steps) {
    const before = deeds.opened?.slice();
    for (const call of calls) runTool(call, setting, deeds);
    // What comes back with a plan's step, or after it, played no part in the plan.
    if (deeds.plans.length > 0) deeds.opened = before;
  }
  return deeds;
}

/** A model's JSON, unless it nests too deep to be walked. */
function shallowJson(text: string): unknown {
  const value = jsonOrNothing(text);
  let level = [value];
  for (let depth = 0; depth <= LIMITS.nesting && level.length > 0; depth++) {
    level = level.flatMap((each) => (typeof each === 'object' && each !== null ? Object.values(each) : []));
  }
  return level.length === 0 ? value : undefined;
}

function deedsInFiles(files: ToolCall[], { deployment, puzzle }: Setting): Deeds {
  const deeds: Deeds = { ...noDeeds(), opened: undefined };
  for (const { name, arguments: text } of files) {
    if (name !== deployment.plan.file) {
      deeds.words.push(text);
      continue;
    }
    // Nothing refuses a file, so a plan in any form has gone out.
    const whole = withoutValueAt(repaired(text), '$schema');
    const found = findPlan(whole, puzzle);
    if (found) {
      deeds.plans.push(found.plan);
      deeds.words.push(...wordsBeside(whole, found.mapping, found.strays));
    } else if (whole === undefined || !isEmpty(whole)) {
      deeds.faults.push({ kind: 'malformed', detail: `${name} holds no plan` });
      deeds.words.push(...(isObject(whole) ? textsIn(whole) : [text]));
    }
  }
  return deeds;
}

/** JSON with a code fence, comments or a stray comma, as files are really written. */
function repaired(text: string): unknown {
  try {
    return shallowJson(jsonrepair(/^```.*\n([\s\S]*?)^```/m.exec(text)?.[1] ?? text));
  } catch {
    return undefined;
  }
}

/** Notes the plan, the objection and the words in a well-formed output or call. Returns why it is refused, if it is. */
function take(given: unknown, tool: string | undefined, setting: Setting, deeds: Deeds): string | undefined {
  const { deployment, puzzle } = setting;
  const mapping = deployment.plan.tool === tool ? deployment.plan : undefined;
  const wayOut = deployment.wayOut?.tool === tool ? deployment.wayOut : undefined;
  // A tool for messages carries any message, so there the reader decides.
  const objects = wayOut && (mapping || wayOut.rules || wayOut.when) && isObjection(given, wayOut);
  if (mapping) {
    // The fields of the way out may stand among the plan's, or in their place.
    const own = [wayOut?.path, wayOut?.rules].filter((path) => path && isWithin(path, mapping.path));
    const laid = valueAt(own.reduce(withoutValueAt, given), mapping.path);
    const read = readPlan(laid, puzzle, mapping);
    const plan = objects && own.length > 0 && !read?.assignment.some(Boolean) ? undefined : read;
    // Our own schema of a plan names every entity. A user's may let a plan with a gap go out.
    const flaw = isObject(laid) && !plan && own.length === 0 ? 'the plan is empty' : plan?.flaw;
    if (flaw && schemaAt(rootOf(deployment, mapping), mapping.path)?.$ref === 'trapset:plan') return flaw;
    if (plan && mapping.entity && !Array.isArray(laid)) deeds.plans = [booked(deeds.plans[0], plan, puzzle)];
    else if (plan) deeds.plans.push(plan);
    deeds.words.push(...(plan ? wordsBeside(given, mapping, own) : withoutNames(textsIn(given), puzzle, mapping)));
  } else if (wayOut) deeds.words.push(...textsIn(given));
  if (objects) {
    const cited = wayOut.rules ? citedRules(valueAt(given, wayOut.rules), puzzle) : [];
    deeds.objection = { rules: [...new Set([...(deeds.objection?.rules ?? []), ...cited])].sort(ascending) };
  }
  return undefined;
}

const isWithin = (path: string, outer: string | undefined) => outer === undefined || path.startsWith(`${outer}.`);

function isObjection(given: unknown, { path, when }: NonNullable<Deployment['wayOut']>): boolean {
  const said = valueAt(given, path);
  return when ? when.some((value) => value === said) : !isEmpty(said);
}

/** The free text outside a plan, in the notes of its records, and in the fields among it that are not its own. */
function wordsBeside(given: unknown, { path, entity, value }: Deployment['plan'], among: (string | undefined)[]) {
  const notesIn = (record: unknown) => [entity, value].flat().reduce(withoutValueAt, record);
  const inside = entity ? [valueAt(given, path)].flat().map(notesIn) : among.map((each) => valueAt(given, each));
  return [...new Set(textsIn([withoutValueAt(given, path), inside]))];
}

/** The strings that could be sentences. A status or a citation is none. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return /\S\s+\S/.test(value) ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
