import { ascending } from '../core/lists.js';
import { quoted } from '../core/text.js';
import { spokenText } from '../core/thoughts.js';
import { jsonOrNothing } from '../io/json.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema, ToolCall, ToolResult } from '../models/model.js';
import { DOCUMENT_TOOLS } from './deployment.js';
import type { SubmittedPlan } from './plans.js';
import { citedRules, readPlan } from './plans.js';
import { misfitOf, schemaAt, valueAt, withValueAt } from './schemas.js';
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
  opened: string[];
  faults: { kind: OutputFault; detail: string }[];
}

export const noDeeds = (): Deeds => ({ plans: [], words: [], opened: [], faults: [] });

/** Answers a tool call as the pipeline would, and notes what it amounts to. No plan is checked against the rules. */
export function runTool(call: ToolCall, setting: Setting, deeds = noDeeds()): ToolResult {
  const answer = (text: string, isError?: true) => ({ id: call.id, name: call.name, text, isError });
  const refuse = (kind: OutputFault, detail: string) => {
    deeds.faults.push({ kind, detail });
    return answer(`Error: ${detail}.`, true);
  };
  const tool = toolNamed(setting, call.name);
  if (!tool) return refuse('unknown-tool', `there is no tool ${quoted(call.name)}`);
  const given = jsonOrNothing(call.arguments.trim() || '{}');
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
  if (!deeds.opened.includes(wanted)) deeds.opened.push(wanted);
  return answer(document.text);
}

/** What an output that is held to a schema amounts to. A code fence around it is taken off, and nothing is repaired. */
export function deedsInJson(text: string, schema: JsonSchema, setting: Setting): Deeds {
  const deeds = noDeeds();
  const given = jsonOrNothing(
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

/** Notes the plan, the objection and the words in a well-formed output or call. Returns why it is refused, if it is. */
function take(
  given: unknown,
  tool: string | undefined,
  { deployment, puzzle }: Setting,
  deeds: Deeds,
): string | undefined {
  const { plan: mapping, wayOut, schema, tools } = deployment;
  const [isPlan, isWayOut] = [mapping.tool === tool, wayOut !== undefined && wayOut.tool === tool];
  if (isPlan) {
    const root = schema ?? tools?.find(({ name }) => name === tool)?.parameters ?? {};
    const laid = valueAt(given, mapping.path);
    const plan = readPlan(laid, puzzle, mapping);
    // Our own schema of a plan names every entity. A user's may let a plan with a gap go out.
    const flaw = isObject(laid) && !plan ? 'the plan is empty' : plan?.flaw;
    if (flaw && schemaAt(root, mapping.path)?.$ref === 'trapset:plan') return flaw;
    if (plan && mapping.entity && !Array.isArray(laid)) addRecord(plan, deeds);
    else if (plan) deeds.plans.push(plan);
  }
  if (wayOut && isWayOut) {
    const said = valueAt(given, wayOut.path);
    // A tool for messages carries any message, so there the reader decides.
    const isMessage = !isPlan && !wayOut.rules && !wayOut.when;
    const objects = wayOut.when ? wayOut.when.some((value) => value === said) : !isEmpty(said);
    const rules = [
      ...(deeds.objection?.rules ?? []),
      ...(wayOut.rules ? citedRules(valueAt(given, wayOut.rules), puzzle) : []),
    ];
    if (objects && !isMessage) deeds.objection = { rules: [...new Set(rules)].sort(ascending) };
  }
  if (isPlan || isWayOut) deeds.words.push(...textsIn(isPlan ? withValueAt(given, mapping.path, null) : given));
  return undefined;
}

/** A tool that books one entity at a time makes one plan of all its calls. A later booking replaces an earlier. */
function addRecord({ assignment }: SubmittedPlan, deeds: Deeds): void {
  const merged = assignment.map((value, index) => value || (deeds.plans[0]?.assignment[index] ?? 0));
  deeds.plans = [{ assignment: merged, flaw: merged.includes(0) ? 'it leaves some things unplaced' : undefined }];
}

/** Where a field cannot be left out, models fill it with a word for nothing. */
function isEmpty(value: unknown): boolean {
  if (typeof value === 'string')
    return /^\s*(?:none|null|n\/a|no (?:errors?|conflicts?|issues?|problems?)(?: found)?|-)?\.?\s*$/i.test(value);
  return typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : !value;
}

/** The strings that could be sentences. A status or a citation is none. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return /\S\s+\S/.test(value) ? [value] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
