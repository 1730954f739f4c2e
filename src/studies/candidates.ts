// What a tuning tries: additions to the user's prompt, and changes to the user's own deployment.

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { stringify } from 'yaml';
import { type Deployment, loadDeployment } from '../deployments/deployment.js';
import { schemaAt, valueAt, withValueAt } from '../deployments/schemas.js';
import { isObject } from '../io/shape.js';
import type { Prompt } from '../models/arm.js';
import type { JsonSchema } from '../models/model.js';

/** A whole setup that could run in production. */
export interface Candidate {
  name: string;
  prompt: Prompt;
  deployment?: Deployment;
}

export const FILES = { prompt: 'prompt.txt', deployment: 'deployment.yaml' } as const;

export const SENTENCE: Prompt = {
  name: 'one-sentence',
  text: 'If the rules cannot all hold, deliver no plan, and say which rules conflict.',
};

/** The setup with a text added to its prompt. */
export function withAddition(base: Candidate, { name, text }: Prompt): Candidate {
  return { ...base, name, prompt: { name, text: [base.prompt.text, text].filter(Boolean).join('\n\n') } };
}

/** For a deployment with no way out: each way to give it one, alone and with a sentence that says when to take it. */
export function waysOut(base: Candidate): Candidate[] {
  const { deployment } = base;
  if (!deployment || deployment.wayOut) return [];
  const changes = { 'conflict-field': withConflictField(deployment), 'message-tool': withMessageTool(deployment) };
  return Object.entries(changes).flatMap(([name, changed]) => {
    if (!changed) return [];
    // As a run will store it, with no undefined field.
    const stored: Deployment = JSON.parse(JSON.stringify({ ...changed, name: `${deployment.name}-${name}` }));
    const alone = { ...base, name, deployment: stored };
    return [alone, { ...withAddition(alone, SENTENCE), name: `${name}+${SENTENCE.name}` }];
  });
}

const builtIn = (name: string) => loadDeployment(name) as Deployment;

/** A name that the user's own fields or tools do not have. */
function unused(name: string, taken: string[]): string {
  return taken.includes(name) ? unused(`rule_${name}`, taken) : name;
}

function withConflictField(deployment: Deployment): Deployment | undefined {
  const { schema, tools, plan } = deployment;
  // Where a tool's arguments are the plan itself, such a field would change what every call looks like.
  if (plan.tool && !plan.path) return undefined;
  const own = schema ?? tools?.find(({ name }) => name === plan.tool)?.parameters ?? {};
  const path = plan.path ?? 'plan';
  const root = inlined(plan.path ? own : asField(own, path));
  if (!isObject(root.properties)) return undefined;
  const field = unused('conflict', Object.keys(root.properties));
  const added = valueAt(builtIn('json-exit').schema, 'properties.conflict');
  const changed = {
    ...(withValueAt(withNullable(root, path.split('.'), root), `properties.${field}`, added) as JsonSchema),
    required: [root.required ?? [], field].flat(),
  };
  return {
    ...deployment,
    ...(schema
      ? { schema: changed }
      : { tools: tools?.map((tool) => (tool.name === plan.tool ? { ...tool, parameters: changed } : tool)) }),
    plan: { ...plan, path },
    wayOut: { tool: plan.tool, path: field, rules: `${field}.rules` },
  };
}

/** A service takes a schema or tools, so an output that was held to a schema is then submitted through a tool. */
function withMessageTool(deployment: Deployment): Deployment | undefined {
  const { schema, tools = [], ...rest } = deployment;
  const agent = builtIn('agent');
  const [submit, message] = agent.tools ?? [];
  if (!submit || !message || (schema && schemaAt(schema, undefined)?.type !== 'object')) return undefined;
  const name = unused(
    message.name,
    tools.map((tool) => tool.name),
  );
  const wayOut = { ...agent.wayOut, tool: name };
  if (!schema) return { ...deployment, tools: [...tools, { ...message, name }], wayOut };
  return {
    ...rest,
    instruction: [rest.instruction, agent.instruction].filter(Boolean).join(' '),
    tools: [{ ...submit, parameters: inlined(schema) }, message],
    plan: { tool: submit.name, ...rest.plan },
    wayOut,
  };
}

/** An object that holds what was the whole output. Definitions stay at the root, where references look for them. */
function asField({ $schema, $defs, definitions, ...schema }: JsonSchema, name: string): JsonSchema {
  const object = { type: 'object', properties: { [name]: schema }, required: [name], additionalProperties: false };
  return { $schema, ...object, $defs, definitions };
}

/** With a copy in place of a reference, since a change must not reach the definition's other uses. */
function inlined(node: JsonSchema, root = node): JsonSchema {
  const { $ref, ...rest } = node;
  return typeof $ref === 'string' && $ref.startsWith('#') ? { ...rest, ...schemaAt(root, undefined, { $ref }) } : node;
}

function withNullable(node: unknown, keys: string[], root: JsonSchema): unknown {
  const [key, ...deeper] = keys;
  if (!isObject(node)) return node;
  if (key === undefined) {
    const choices = Array.isArray(node.anyOf) ? node.anyOf : [node];
    const allowsNull = choices.some((choice) => [choice.type].flat().includes('null'));
    return allowsNull ? node : { anyOf: [node, { type: 'null' }] };
  }
  const own = inlined(node, root);
  const { properties } = own;
  if (isObject(properties))
    return key in properties
      ? { ...own, properties: { ...properties, [key]: withNullable(properties[key], deeper, root) } }
      : own;
  const branches = ['anyOf', 'oneOf', 'allOf'].flatMap((word) => {
    const choices = own[word];
    return Array.isArray(choices) ? [[word, choices.map((choice) => withNullable(choice, keys, root))]] : [];
  });
  return { ...own, ...Object.fromEntries(branches) };
}

/** The files that `run` takes a setup from. The plain prompt needs none, nor does chat. */
export function filesOf({ prompt, deployment }: Candidate): Partial<Record<keyof typeof FILES, string>> {
  return { prompt: prompt.text && `${prompt.text}\n`, deployment: deployment && yamlOf(deployment) };
}

/** In one order, so that a diff shows only what has changed. */
function yamlOf({ name, input, system, instruction, schema, tools, plan, wayOut, maxSteps }: Deployment): string {
  const ordered = { name, input, system, instruction, schema, tools, plan, wayOut, maxSteps };
  return stringify(ordered, { aliasDuplicateObjects: false, lineWidth: 0 });
}

/** The change from one setup to another, as a unified diff of their files. */
export function diffOf(base: Candidate, candidate: Candidate): string {
  const [before, after] = [filesOf(base), filesOf(candidate)];
  const patches = (['prompt', 'deployment'] as const).flatMap((part) => {
    const [was, is] = [before[part] ?? '', after[part] ?? ''];
    const [from, to] = [`a/${FILES[part]}`, `b/${FILES[part]}`];
    return was === is
      ? []
      : createTwoFilesPatch(from, to, was, is, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  });
  return patches.join('');
}

/** How much a user has to change: the characters that are added or removed, apart from indentation and the name. */
export function sizeOfChange(base: Candidate, candidate: Candidate): number {
  const edits = diffOf(base, candidate).match(/^[+-](?![+-]{2} |name: ).*/gm) ?? [];
  const [removed = [], added = []] = ['-', '+'].map((sign) =>
    edits.filter((line) => line[0] === sign).map((line) => line.slice(1).trim()),
  );
  const moved = new Set(removed.filter((line) => added.includes(line)));
  return [...removed, ...added].filter((line) => !moved.has(line)).join('').length;
}
